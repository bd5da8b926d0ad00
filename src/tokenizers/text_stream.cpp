#include "tokenizers/text_stream.h"

#include <algorithm>

#include "base/check.h"

namespace everygrad::io {
namespace {

/// A character may take this many tokens. Until it is whole, it decodes as U+FFFD.
constexpr size_t kMaxTokensPerCharacter = 4;

}  // namespace

TextStream::TextStream(Tokenizer tokenizer, std::span<const int32_t> prompt, std::vector<int64_t> end_tokens,
                       std::vector<std::string> stop_strings)
    : tokenizer_(std::move(tokenizer)), end_tokens_(std::move(end_tokens)), stop_strings_(std::move(stop_strings)) {
  check(std::ranges::count(stop_strings_, "") == 0, "generate: a stop string must not be empty");
  // The window must begin with a whole character.
  for (size_t count = 1; count <= std::min(prompt.size(), kMaxTokensPerCharacter); ++count) {
    window_.assign(prompt.end() - static_cast<ptrdiff_t>(count), prompt.end());
    if (!tokenizer_.decode(window_).starts_with("\ufffd")) break;
  }
  decoded_count_ = window_.size();
}

std::string TextStream::push(int64_t token) {
  if (has_ended_) return "";
  // A model may have more outputs than its tokenizer has tokens.
  if (std::ranges::count(end_tokens_, token) > 0 || token >= tokenizer_.vocab_size()) return finish();
  window_.push_back(token);
  const std::string all = tokenizer_.decode(window_);
  // One token may end a character and begin the next, so the wait is longer than one character needs.
  if (all.ends_with("\ufffd") && window_.size() - decoded_count_ < 4 * kMaxTokensPerCharacter) return "";
  const auto first_new = window_.begin() + static_cast<ptrdiff_t>(decoded_count_);
  const std::string old = tokenizer_.decode({window_.begin(), first_new});
  window_.erase(window_.begin(), first_new);
  decoded_count_ = window_.size();
  text_ += all.starts_with(old) ? all.substr(old.size()) : tokenizer_.decode(window_);
  return take_certain_text();
}

std::string TextStream::finish() {
  has_ended_ = true;
  return text_.substr(std::exchange(given_, text_.size()));
}

std::string TextStream::take_certain_text() {
  size_t end = given_;
  for (; end < text_.size(); ++end) {
    const std::string_view rest = std::string_view(text_).substr(end);
    if (std::ranges::any_of(stop_strings_, [&](const std::string& stop) { return stop.starts_with(rest); })) break;
  }
  size_t stop_at = text_.npos;
  for (const std::string& stop : stop_strings_) stop_at = std::min(stop_at, text_.find(stop, given_));
  if (stop_at != text_.npos) {
    text_.resize(stop_at);
    return finish();
  }
  const size_t start = std::exchange(given_, end);
  return text_.substr(start, end - start);
}

}  // namespace everygrad::io
