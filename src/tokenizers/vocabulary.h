// The table from token ids to their text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace everygrad::io::tokenizers {

struct Token {
  /// The token as tokenizer.json spells it, such as "Ġthe".
  std::string text = {};
  /// True for an added token (added_tokens.h), whose text is literal.
  bool is_added = false;
  /// True for an added token that controls the model, and is not part of a text.
  bool is_special = false;
};

class Vocabulary {
 public:
  /// `file_size` limits the largest id, so that a small damaged file cannot allocate a huge table.
  explicit Vocabulary(size_t file_size);

  /// Defines or redefines a token, and returns its id. Throws a format Error if the id is negative or too large.
  int32_t define(int64_t id, Token token);
  /// Returns an id that the file refers to. Throws a format Error if it is out of range.
  int32_t checked(int64_t id) const;

  bool contains(int64_t id) const { return id >= 0 && id < size(); }
  /// One more than the largest id. An id that the file skips has an empty text.
  int64_t size() const { return static_cast<int64_t>(tokens_.size()); }
  const Token& operator[](int64_t id) const { return tokens_[id]; }

 private:
  int64_t max_size_;
  std::vector<Token> tokens_;
};

}  // namespace everygrad::io::tokenizers
