// GPT-2's byte-level alphabet, which spells each of the 256 bytes as one visible character. A space is "Ġ".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace everygrad::io::tokenizers {

/// Replaces the content of `spelling` with the UTF-8 of the characters for `bytes`.
void spell_bytes(std::string_view bytes, std::string& spelling);

/// The inverse of `spell_bytes`. Returns nothing if `spelling` has a character that is not in the alphabet.
std::optional<std::string> bytes_spelled_by(std::string_view spelling);

}  // namespace everygrad::io::tokenizers
