// The parts of Regex that are the same for both engines.
#include "io/text/regex.h"

#include "io/text/unicode.h"

namespace everygrad::io {
namespace {

/// Replaces `\s` and `\S` with the White_Space property, as Hugging Face's tokenizers define them. The engines' own
/// definitions differ: PCRE2 adds U+180E, and JavaScript adds U+FEFF and leaves out U+0085.
std::string with_unicode_spaces(std::string_view pattern) {
  std::string result;
  while (!pattern.empty()) {
    const std::string_view item = pattern.substr(0, pattern[0] == '\\' ? 2 : 1);
    pattern.remove_prefix(item.size());
    if (item == "\\s") {
      result += "\\p{White_Space}";
    } else if (item == "\\S") {
      result += "\\P{White_Space}";
    } else {
      result += item;
    }
  }
  return result;
}

}  // namespace

Regex::Regex(std::string_view pattern) : compiled_(compile(with_unicode_spaces(pattern))) {}

bool Regex::matches(char32_t character) const {
  bool found = false;
  for_each_match(to_utf8({&character, 1}), [&](std::string_view /*match*/) { found = true; });
  return found;
}

}  // namespace everygrad::io
