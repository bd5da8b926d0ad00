#include "tokenizers/added_tokens.h"

#include <algorithm>
#include <utility>

#include "io/text/unicode.h"

namespace everygrad::io {
namespace {

uint64_t child_key(uint32_t node, char byte) { return uint64_t{node} << 8 | static_cast<uint8_t>(byte); }

bool touches_word(std::string_view before, std::string_view after) {
  return (!before.empty() && is_word_character(take_last_character(before))) ||
         (!after.empty() && is_word_character(take_character(after)));
}

/// The bytes of white space that `take` removes from one end of `text`.
size_t space_length(std::string_view text, char32_t (*take)(std::string_view&)) {
  size_t length = 0;
  for (std::string_view rest = text; !rest.empty() && category_of(take(rest)) == Category::space;) {
    length = text.size() - rest.size();
  }
  return length;
}

}  // namespace

void AddedTokens::add(AddedToken token) {
  first_bytes_.set(static_cast<uint8_t>(token.content[0]));
  uint32_t node = 0;
  for (const char byte : token.content) {
    const auto unused = static_cast<uint32_t>(children_.size() + 1);
    node = children_.try_emplace(child_key(node, byte), unused).first->second;
  }
  tokens_.insert_or_assign(node, std::move(token));
}

const AddedToken* AddedTokens::longest_at_start(std::string_view text) const {
  const AddedToken* longest = nullptr;
  uint32_t node = 0;
  for (const char byte : text) {
    const auto child = children_.find(child_key(node, byte));
    if (child == children_.end()) break;
    node = child->second;
    if (const auto token = tokens_.find(node); token != tokens_.end()) longest = &token->second;
  }
  return longest;
}

std::optional<AddedTokens::Match> AddedTokens::next(std::string_view text, const Match& previous) const {
  if (tokens_.empty()) return std::nullopt;
  for (size_t at = previous.content_end; at < text.size();) {
    const AddedToken* token =
        first_bytes_[static_cast<uint8_t>(text[at])] ? longest_at_start(text.substr(at)) : nullptr;
    if (token == nullptr) {
      ++at;
      continue;
    }
    const size_t content_end = at + token->content.size();
    // A token of white space with `lstrip` stands for nothing if the previous one has taken all of that space.
    const bool is_taken = token->lstrip && content_end <= previous.end;
    if (is_taken || (token->single_word && touches_word(text.substr(0, at), text.substr(content_end)))) {
      at = content_end;
      continue;
    }
    // The previous token may have taken white space that this one begins with.
    Match match{token->id, std::max(at, previous.end), content_end, content_end};
    if (token->lstrip) {
      match.begin -= space_length(text.substr(previous.end, match.begin - previous.end), take_last_character);
    }
    if (token->rstrip) {
      match.end = std::max(match.end, previous.end);
      match.end += space_length(text.substr(match.end), take_character);
    }
    return match;
  }
  return std::nullopt;
}

}  // namespace everygrad::io
