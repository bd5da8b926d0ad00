// Unicode regular expressions on the host's engine: PCRE2 natively, and JavaScript's RegExp in wasm.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace everygrad::io {

/// A compiled pattern, which means on both engines what it means to Oniguruma, the engine of Hugging Face's tokenizers.
///
/// `\s`, `\d` and `\w` cover all of Unicode, `^` and `$` match at each line, and `(?i:...)` may hold a choice of ASCII
/// words. `\b` is refused. Anything else must keep to the syntax that both engines share.
class Regex {
 public:
  using OnMatch = std::function<void(std::string_view match)>;

  /// Throws a format Error if the pattern is invalid, or if a native build lacks PCRE2.
  explicit Regex(std::string_view pattern);

  /// Calls `on_match` with each non-empty match, from left to right. `text` must be valid UTF-8. Throws if the
  /// engine runs out of stack, as V8 does on a match of several million non-Latin characters.
  void for_each_match(std::string_view text, const OnMatch& on_match) const;
  /// True if the pattern matches `character` when it stands alone.
  bool matches(char32_t character) const;

 private:
  // Each engine defines these two and `for_each_match`, in io/native/regex.cpp and io/js/regex.cpp.
  struct Compiled;
  static std::shared_ptr<const Compiled> compile(const std::string& pattern);

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace everygrad::io
