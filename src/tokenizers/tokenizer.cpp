// Byte-pair encoding, as in GPT-2: a text is cut into words, each byte of a word is a token, and then the neighbours
// whose merge was learnt earliest are joined, again and again. A tokenizer of characters is the same with no merges.
#include "tokenizers/tokenizer.h"

#include <algorithm>
#include <queue>

#include "base/check.h"
#include "io/text/unicode.h"
#include "tokenizers/vocabulary.h"

namespace everygrad::io {
namespace {

using Vocabulary = Tokenizer::Vocabulary;

/// The bytes in the first word: an English ending, or one kind of character after at most one space, or spaces.
size_t word_length(std::string_view text) {
  for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  std::string_view rest = text.substr(text[0] == ' ' && text.size() > 1 ? 1 : 0);
  size_t last_start = text.size() - rest.size();
  const Category kind = category_of(take_character(rest));
  while (!rest.empty()) {
    const size_t end = text.size() - rest.size();
    if (category_of(take_character(rest)) != kind) {
      // The last of several spaces goes with what follows.
      return kind == Category::space && last_start > 0 ? last_start : end;
    }
    last_start = end;
  }
  return text.size();
}

/// Joins the best pair first, and of equal ones the leftmost, in n log n steps.
void apply_merges(const Vocabulary& vocabulary, std::vector<int32_t>& word) {
  constexpr int32_t kGone = -1;
  check(word.size() < INT32_MAX, "encode: the text has a word of ", word.size(), " symbols");
  const auto size = static_cast<int32_t>(word.size());
  struct Link {
    int32_t previous, next;
  };
  std::vector<Link> links(size);
  for (int32_t i = 0; i < size; ++i) links[i] = {i - 1, i + 1};
  const auto merge_at = [&](int32_t at) -> const Vocabulary::Merge* {
    if (at < 0 || links[at].next == size) return nullptr;
    const auto found = vocabulary.merges.find(Vocabulary::pair_key(word[at], word[links[at].next]));
    return found != vocabulary.merges.end() ? &found->second : nullptr;
  };
  // Ranks and places are negated, since the queue gives its largest entry first.
  std::priority_queue<std::pair<int32_t, int32_t>> candidates;
  const auto offer = [&](int32_t at) {
    if (const Vocabulary::Merge* found = merge_at(at)) candidates.emplace(-found->rank, -at);
  };
  for (int32_t i = 0; i < size; ++i) offer(i);
  while (!candidates.empty()) {
    const int32_t rank = -candidates.top().first;
    const int32_t at = -candidates.top().second;
    candidates.pop();
    const Vocabulary::Merge* found = merge_at(at);
    if (found == nullptr || found->rank != rank) continue;
    const int32_t right = links[at].next;
    const int32_t after = links[right].next;
    word[at] = found->token;
    word[right] = kGone;
    links[at].next = after;
    if (after < size) links[after].previous = at;
    offer(links[at].previous);
    offer(at);
  }
  std::erase(word, kGone);
}

/// Appends the token of each byte of a word, or of each character.
template <class Token>
void append_symbols(const Vocabulary& vocabulary, std::string_view word, std::vector<Token>& tokens) {
  bool follows_unknown = false;
  while (!word.empty()) {
    const char32_t symbol = vocabulary.is_of_bytes ? static_cast<uint8_t>(word[0]) : take_character(word);
    if (vocabulary.is_of_bytes) word.remove_prefix(1);
    const auto found = vocabulary.symbols.find(symbol);
    const bool is_unknown = found == vocabulary.symbols.end();
    if (!is_unknown) {
      tokens.push_back(found->second);
    } else if (!vocabulary.unknown) {
      fail(ErrorKind::invalid_argument, "the tokenizer has no token for ",
           vocabulary.is_of_bytes ? concat("the byte ", uint32_t{symbol}) : concat("\"", to_utf8({&symbol, 1}), "\""));
    } else if (!follows_unknown || !vocabulary.fuses_unknown) {
      tokens.push_back(*vocabulary.unknown);
    }
    follows_unknown = is_unknown;
  }
}

/// Appends the tokens of a text that holds no added token.
template <class Token>
void append_words(const Vocabulary& vocabulary, std::string_view text, std::vector<Token>& tokens) {
  std::vector<int32_t> symbols;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, vocabulary.splits_words ? word_length(text) : text.size());
    text.remove_prefix(word.size());
    const auto& whole_words = vocabulary.whole_words;
    const auto whole = whole_words.empty() ? whole_words.end() : whole_words.find(std::string(word));
    if (whole != whole_words.end()) {
      tokens.push_back(whole->second);
    } else if (vocabulary.merges.empty()) {
      append_symbols(vocabulary, word, tokens);
    } else {
      symbols.clear();
      append_symbols(vocabulary, word, symbols);
      apply_merges(vocabulary, symbols);
      tokens.insert(tokens.end(), symbols.begin(), symbols.end());
    }
  }
}

/// Appends the tokens of a text that has been cut at the sets of added tokens before `set`.
template <class Token>
void append_text(const Vocabulary& vocabulary, std::string_view text, size_t set, std::vector<Token>& tokens) {
  for (; set < vocabulary.added.size(); ++set) {
    AddedTokens::Match previous;
    while (const auto match = vocabulary.added[set].next(text, previous)) {
      append_text(vocabulary, text.substr(previous.end, match->begin - previous.end), set + 1, tokens);
      tokens.push_back(match->id);
      previous = *match;
    }
    text.remove_prefix(previous.end);
  }
  append_words(vocabulary, text, tokens);
}

template <class Token>
std::vector<Token> encode_as(const Vocabulary& vocabulary, std::string_view text) {
  size_t characters = 0;
  for (std::string_view rest = text; !rest.empty(); ++characters) {
    check(take_character(rest) != kInvalid, "encode: the text is not UTF-8");
  }
  std::vector<Token> tokens;
  // With no merges the count is known, which saves the copies that a growing vector makes.
  if (vocabulary.merges.empty()) {
    tokens.reserve((vocabulary.is_of_bytes ? text.size() : characters) + vocabulary.prefix.size() +
                   vocabulary.suffix.size());
  }
  tokens.insert(tokens.end(), vocabulary.prefix.begin(), vocabulary.prefix.end());
  append_text(vocabulary, text, 0, tokens);
  tokens.insert(tokens.end(), vocabulary.suffix.begin(), vocabulary.suffix.end());
  return tokens;
}

}  // namespace

std::vector<int64_t> Tokenizer::encode(std::string_view text) const { return encode_as<int64_t>(*vocabulary_, text); }

std::vector<int32_t> encode_int32(const Tokenizer& tokenizer, std::string_view text) {
  return encode_as<int32_t>(tokenizer.vocabulary(), text);
}

std::string Tokenizer::decode(const std::vector<int64_t>& tokens) const {
  std::string bytes;
  for (const int64_t token : tokens) {
    if (token < 0 || token >= vocab_size()) {
      fail(ErrorKind::out_of_range, "decode: there is no token ", token, " among ", vocab_size());
    }
    bytes += vocabulary_->texts[token];
  }
  std::u32string text = decode_utf8(bytes);
  std::ranges::replace(text, kInvalid, U'\ufffd');
  return to_utf8(text);
}

int64_t Tokenizer::vocab_size() const { return std::ssize(vocabulary_->texts); }
std::string Tokenizer::to_json() const { return vocabulary_->source; }
std::vector<int64_t> Tokenizer::eos_token_ids() const { return vocabulary_->end_tokens; }

std::optional<int64_t> Tokenizer::eos_token_id() const {
  if (vocabulary_->end_tokens.empty()) return std::nullopt;
  return vocabulary_->end_tokens.front();
}

}  // namespace everygrad::io
