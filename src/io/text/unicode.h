// Code points: their UTF-8, and their kinds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace everygrad::io {

/// What a decoder gives for bytes that spell no character.
inline constexpr char32_t kInvalid = 0x110000;

/// `code` if it is a character, and otherwise `kInvalid`.
char32_t validated(uint64_t code);
/// Whether a terminal would act on it, or it is `kInvalid`.
inline bool is_unprintable(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == kInvalid; }
/// Removes the first character from `bytes`, which must not be empty, and returns it.
char32_t take_character(std::string_view& bytes);
/// Removes the last character from valid UTF-8, which must not be empty, and returns it.
char32_t take_last_character(std::string_view& bytes);
std::u32string decode_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view text);

/// Unicode's categories L and N, and its property White_Space.
enum class Category : uint8_t { other, letter, number, space };
Category category_of(char32_t code);
/// Whether a Unicode regular expression's \w matches it.
bool is_word_character(char32_t code);

}  // namespace everygrad::io
