#include "tokenizers/pattern.h"

#include "io/json.h"

namespace everygrad::io::tokenizers {

Pattern Pattern::read(const Json& json) {
  return json.contains("Regex") ? regex(json.at("Regex").get<std::string>())
                                : text(json.at("String").get<std::string>());
}

void Pattern::for_each_piece(std::string_view text, const std::function<void(std::string_view, bool)>& on_piece) const {
  size_t end = 0;
  const auto on_match = [&](std::string_view match) {
    const size_t start = match.data() - text.data();
    if (start > end) on_piece(text.substr(end, start - end), false);
    on_piece(match, true);
    end = start + match.size();
  };
  if (regex_) {
    regex_->for_each_match(text, on_match);
  } else if (!literal_.empty()) {
    for (size_t at = text.find(literal_); at != text.npos; at = text.find(literal_, end)) {
      on_match(text.substr(at, literal_.size()));
    }
  }
  if (end < text.size()) on_piece(text.substr(end), false);
}

std::string Pattern::replace_all(std::string_view text, std::string_view replacement) const {
  std::string result;
  for_each_piece(text, [&](std::string_view piece, bool is_match) { result += is_match ? replacement : piece; });
  return result;
}

}  // namespace everygrad::io::tokenizers
