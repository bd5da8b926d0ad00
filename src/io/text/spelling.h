// Forms and keys that are equal for the ways in which people spell one text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace everygrad::io {

/// The text with its accents joined to their letters (NFC), or nothing if they are already.
std::optional<std::string> composed(std::string_view text);

/// The same for texts that differ only in Unicode form, or in how many spaces stand between their words.
std::string spacing_key(std::string_view text);

/// The same for texts that differ only in Unicode form, spaces or case.
std::string caseless_key(std::string_view text);

}  // namespace everygrad::io
