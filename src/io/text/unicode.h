// Converts between UTF-8 and code points. Character classes, such as letters and spaces, come from regex.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace everygrad::io {

/// Stands for invalid UTF-8 in decoded text. It is one above the largest code point.
inline constexpr char32_t kInvalid = 0x110000;

/// Returns `code`, or `kInvalid` if it is a surrogate or out of range.
char32_t validated(uint64_t code);
/// True for control characters, which a terminal would act on, and for `kInvalid`.
inline bool is_unprintable(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == kInvalid; }
/// Removes the first character from `bytes`, which must not be empty, and returns it.
char32_t take_character(std::string_view& bytes);
/// Removes the last character from valid UTF-8, which must not be empty, and returns it.
char32_t take_last_character(std::string_view& bytes);
std::u32string decode_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view text);
bool is_utf8(std::string_view bytes);

/// Makes every line end with "\n" alone.
void unify_line_ends(std::string& text);

}  // namespace everygrad::io
