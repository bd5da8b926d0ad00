// Text as people save it, read as Unicode characters.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::cli {

/// Reads UTF-8, UTF-16, UTF-32 or Windows-1252. It drops a byte order mark, and ends every line with "\n".
std::u32string read_text(const std::string& path);

/// The documents and source of the checkout that this program was built from.
std::u32string read_own_text();

std::string to_utf8(std::u32string_view text);

/// The text with U+FFFD for each control character that a terminal would act on.
std::u32string printable(std::u32string text);

}  // namespace everygrad::cli
