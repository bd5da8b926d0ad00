// Added tokens, such as "<|endoftext|>", which are cut out of a text before the rest of it is split into words.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace everygrad::io {

struct AddedToken {
  std::string content;
  int32_t id = 0;
  /// It matches only where no character of a word touches it.
  bool single_word = false;
  /// It takes the white space before it.
  bool lstrip = false;
  /// It takes the white space after it.
  bool rstrip = false;
};

/// Finds any of several added tokens, as Hugging Face's tokenizers do: the leftmost, and of those the longest.
class AddedTokens {
 public:
  /// A token, and the bytes of the text that it stands for.
  struct Match {
    int32_t id = 0;
    size_t begin = 0;
    size_t end = 0;
    /// Where its content ends, which is before `end` if it took white space.
    size_t content_end = 0;
  };

  void add(AddedToken token);
  /// The match that follows `previous` in a text of valid UTF-8. An empty Match stands for the start of the text.
  std::optional<Match> next(std::string_view text, const Match& previous) const;

 private:
  const AddedToken* longest_at_start(std::string_view text) const;

  std::bitset<256> first_bytes_;
  /// A trie of the contents, whose root is node 0. A node's child has the key 256 * node + byte.
  std::unordered_map<uint64_t, uint32_t> children_;
  /// The token that ends at a node.
  std::unordered_map<uint32_t, AddedToken> tokens_;
};

}  // namespace everygrad::io
