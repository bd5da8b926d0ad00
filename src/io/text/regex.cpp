// The parts of Regex that are the same for both engines.
#include "io/text/regex.h"

#include <cctype>
#include <utility>

#include "base/check.h"
#include "io/text/unicode.h"

namespace everygrad::io {
namespace {

/// Rewrites a pattern in terms that PCRE2 and JavaScript read alike.
class Translator {
 public:
  explicit Translator(std::string_view pattern) : pattern_(pattern), rest_(pattern) {}

  std::string run() {
    std::string result;
    while (!rest_.empty()) result += take_item();
    return result;
  }

 private:
  bool accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  char take() {
    require(!rest_.empty());
    return std::exchange(rest_, rest_.substr(1))[0];
  }

  void require(bool is_supported) const {
    if (!is_supported) fail(ErrorKind::format, "the regular expression ", pattern_, " is invalid, or is not supported");
  }

  std::string take_item() {
    if (accept("\\")) return escape(take());
    if (!is_in_class_ && accept("(?i:")) return take_caseless_group();
    if (!is_in_class_ && accept("^")) return "(?<![^\\n])";
    if (!is_in_class_ && accept("$")) return "(?![^\\n])";
    if (!is_in_class_ && accept(".")) return "[^\\n]";
    // Oniguruma reads these as a nested class and an intersection.
    require(!is_in_class_ || !(rest_.starts_with('[') || rest_.starts_with("&&")));
    const char letter = take();
    if (letter == '[' || letter == ']') is_in_class_ = letter == '[';
    return {letter};
  }

  std::string escape(char letter) const {
    constexpr const char* kWordCharacters = R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control})";
    // The engines' own `\s` differ: PCRE2 adds U+180E, and JavaScript adds U+FEFF and leaves out U+0085.
    if (letter == 's' || letter == 'S') return letter == 's' ? "\\p{White_Space}" : "\\P{White_Space}";
    if (letter == 'd' || letter == 'D') return letter == 'd' ? "\\p{Nd}" : "\\P{Nd}";
    if (letter == 'w' && is_in_class_) return kWordCharacters;
    require(letter != 'b' && letter != 'B' && letter != 'h' && !(letter == 'W' && is_in_class_));
    if (letter == 'w' || letter == 'W') return concat(letter == 'w' ? "[" : "[^", kWordCharacters, "]");
    // JavaScript refuses to escape punctuation that has no meaning.
    constexpr const char* kDigits = "0123456789abcdef";
    if (letter == ' ' || std::ispunct(static_cast<unsigned char>(letter)) != 0)
      return {'\\', 'x', kDigits[letter >> 4], kDigits[letter & 15]};
    return {'\\', letter};
  }

  /// Only recent JavaScript engines have `(?i:...)`.
  std::string take_caseless_group() {
    std::string group = "(?:";
    while (!accept(")")) {
      const char letter = take();
      require(std::isalpha(static_cast<unsigned char>(letter)) != 0 || letter == '\'' || letter == '|');
      const std::string cases{static_cast<char>(std::tolower(letter)), static_cast<char>(std::toupper(letter))};
      // The long s and the Kelvin sign fold to ASCII letters.
      const char* folded = cases[0] == 's' ? "\u017f" : cases[0] == 'k' ? "\u212a" : "";
      group += std::isalpha(letter) != 0 ? concat("[", cases, folded, "]") : std::string(1, letter);
    }
    return group + ")";
  }

  std::string_view pattern_, rest_;
  bool is_in_class_ = false;
};

}  // namespace

Regex::Regex(std::string_view pattern) : compiled_(compile(Translator(pattern).run())) {}

bool Regex::matches(char32_t character) const {
  bool found = false;
  for_each_match(to_utf8({&character, 1}), [&](std::string_view /*match*/) { found = true; });
  return found;
}

}  // namespace everygrad::io
