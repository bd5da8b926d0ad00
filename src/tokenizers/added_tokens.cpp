#include "tokenizers/added_tokens.h"

#include <algorithm>
#include <utility>

#include "io/text/regex.h"
#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

uint64_t child_key(uint32_t node, char byte) { return uint64_t{node} << 8 | static_cast<uint8_t>(byte); }

bool is_space(char32_t character) {
  static const Regex pattern(R"(\s)");
  return pattern.matches(character);
}

bool is_word_character(char32_t character) {
  static const Regex pattern(R"(\w)");
  return pattern.matches(character);
}

bool touches_word(std::string_view before, std::string_view after) {
  return (!before.empty() && is_word_character(take_last_character(before))) ||
         (!after.empty() && is_word_character(take_character(after)));
}

/// Returns the length in bytes of the white space at the end of `text` that `take` removes characters from.
size_t space_length(std::string_view text, char32_t (*take)(std::string_view&)) {
  size_t length = 0;
  for (std::string_view rest = text; !rest.empty() && is_space(take(rest));) {
    length = text.size() - rest.size();
  }
  return length;
}

}  // namespace

void AddedTokens::add(AddedToken token) {
  // A normalizer may have removed all of the content.
  if (token.content.empty()) return;
  first_bytes_.set(static_cast<uint8_t>(token.content[0]));
  uint32_t node = 0;
  for (const char byte : token.content) {
    const auto new_node = static_cast<uint32_t>(children_.size() + 1);
    node = children_.try_emplace(child_key(node, byte), new_node).first->second;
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
    // A token that is itself white space and has `lstrip` is skipped if the previous match consumed all of it.
    const bool is_consumed = token->lstrip && content_end <= previous.end;
    if (is_consumed || (token->single_word && touches_word(text.substr(0, at), text.substr(content_end)))) {
      at = content_end;
      continue;
    }
    // The previous match may have consumed white space that this token begins with.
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

}  // namespace everygrad::io::tokenizers
