// What a stage of a tokenizer searches for: a fixed text, or a regular expression.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/json_fwd.h"
#include "io/text/regex.h"

namespace everygrad::io::tokenizers {

class Pattern {
 public:
  static Pattern text(std::string literal) { return {std::move(literal), std::nullopt}; }
  static Pattern regex(std::string_view source) { return {"", Regex(source)}; }
  /// Reads {"String": text} or {"Regex": source}.
  static Pattern read(const Json& json);

  /// Calls `on_piece(piece, is_match)` for each match and for the text between the matches. No piece is empty.
  void for_each_piece(std::string_view text, const std::function<void(std::string_view, bool)>& on_piece) const;
  std::string replace_all(std::string_view text, std::string_view replacement) const;

 private:
  Pattern(std::string literal, std::optional<Regex> regex) : literal_(std::move(literal)), regex_(std::move(regex)) {}

  std::string literal_;
  std::optional<Regex> regex_;
};

}  // namespace everygrad::io::tokenizers
