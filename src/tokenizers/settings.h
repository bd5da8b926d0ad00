// What transformers keeps beside a tokenizer's stages, in tokenizer_config.json.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "everygrad/io/files.h"
#include "io/json_fwd.h"

namespace everygrad::io::tokenizers {

struct Settings {
  /// The text of each special token that has a name, such as "eos_token".
  Metadata special_tokens;
  /// The chat templates by name. A model with one calls it "default".
  Metadata chat_templates;
  std::optional<int64_t> model_max_length;
  bool pads_left = false;
  bool truncates_left = false;
};

/// Reads the content of tokenizer_config.json, which may be null.
Settings read_settings(const Json& config);

}  // namespace everygrad::io::tokenizers
