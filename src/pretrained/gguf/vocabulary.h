#pragma once

#include "everygrad/io/text.h"
#include "pretrained/gguf/format.h"

namespace everygrad::pretrained::gguf {

/// Describes a tokenizer, for a model that has `size` tokens. llama.cpp knows each way of splitting a text only by a
/// name, so this throws for a tokenizer that has none.
Metadata describe_tokenizer(const io::Tokenizer& tokenizer, int64_t size);

}  // namespace everygrad::pretrained::gguf
