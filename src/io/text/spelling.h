// Normalizes text, so that different spellings of the same text compare equal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace everygrad::io {

/// Returns the text in NFC, which combines accents with their letters, or nothing if it is in NFC already.
std::optional<std::string> composed(std::string_view text);

/// Returns a key that is equal for texts that differ only in Unicode form or in the number of spaces between words.
std::string spacing_key(std::string_view text);

/// Returns a key that is equal for texts that differ only in Unicode form, spaces or case.
std::string caseless_key(std::string_view text);

}  // namespace everygrad::io
