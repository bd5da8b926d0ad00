// The third stage of a tokenizer, which turns one word into token ids.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace everygrad::io::tokenizers {

class Model {
 public:
  virtual ~Model() = default;

  /// Appends the ids of `word` to `ids`.
  virtual void encode(std::string_view word, std::vector<int32_t>& ids) const = 0;
  /// Returns the id of the token with exactly this text, if the model has one.
  virtual std::optional<int32_t> find(const std::string& token) const = 0;
};

}  // namespace everygrad::io::tokenizers
