// The third stage of a tokenizer, which turns one word into token ids.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tokenizers/vocabulary.h"

namespace everygrad::io::tokenizers {

class Model {
 public:
  virtual ~Model() = default;

  /// Appends the ids of `word` to `ids`.
  virtual void encode(std::string_view word, std::vector<int32_t>& ids) const = 0;
  /// Returns the id of the token with exactly this text, if the model has one.
  std::optional<int32_t> find(std::string_view token) const;

 protected:
  /// Adds a token to the model and to the `vocabulary`, and returns its id.
  int32_t define(Vocabulary& vocabulary, int64_t id, const std::string& text);
  /// Byte fallback: appends a token such as "<0xC3>" for each byte of `text`. If one is missing, it appends none, and
  /// returns false.
  bool append_bytes(std::string_view text, std::vector<int32_t>& ids) const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name.
  };

  std::unordered_map<std::string, int32_t, Hash, std::equal_to<>> token_ids_;
};

}  // namespace everygrad::io::tokenizers
