// Byte-pair encoding (BPE). A word starts as one token per character. Adjacent tokens are then merged repeatedly, and
// the pair that is earliest in the list of merges always goes first. A character tokenizer is BPE with no merges.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "tokenizers/stage_readers.h"

namespace everygrad::io::tokenizers {

std::unique_ptr<const Model> read_bpe(const Json& json, ReadContext& context);

/// Returns the two tokens of an entry of `merges`, which is either "left right" or ["left", "right"].
std::pair<std::string, std::string> read_merge(const Json& merge);

}  // namespace everygrad::io::tokenizers
