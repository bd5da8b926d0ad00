// Added tokens, such as "<|endoftext|>", which are matched literally before the text is split into words.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace everygrad::io::tokenizers {

struct AddedToken {
  std::string content;
  int32_t id = 0;
  /// If set, the token matches only where no word character is next to it.
  bool single_word = false;
  /// If set, a match also consumes the white space before the token.
  bool lstrip = false;
  /// If set, a match also consumes the white space after the token.
  bool rstrip = false;
};

/// A set of added tokens. As in Hugging Face's tokenizers, the leftmost match wins, and among those the longest.
class AddedTokens {
 public:
  /// A token's id, and the range of bytes in the text that it replaces.
  struct Match {
    int32_t id = 0;
    size_t begin = 0;
    size_t end = 0;
    /// The end of the token's own content. It is less than `end` if `rstrip` consumed white space.
    size_t content_end = 0;
  };

  void add(AddedToken token);
  /// Returns the match after `previous` in `text`, which must be valid UTF-8. Pass a default Match to get the first.
  std::optional<Match> next(std::string_view text, const Match& previous) const;

 private:
  const AddedToken* longest_at_start(std::string_view text) const;

  std::bitset<256> first_bytes_;
  /// A trie of the contents, whose root is node 0. A node's child has the key 256 * node + byte.
  std::unordered_map<uint64_t, uint32_t> children_;
  /// The token that ends at a node.
  std::unordered_map<uint32_t, AddedToken> tokens_;
};

}  // namespace everygrad::io::tokenizers
