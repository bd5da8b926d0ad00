// Numbers as people write them: "1.234,5", "−3 000", "12%", "$4.50", "(7)".
#pragma once

#include <optional>
#include <string_view>

namespace everygrad::io {

/// `text` without the spaces, of any kind, around it.
std::string_view trimmed(std::string_view text);

/// Whether a cell among numbers says that its own is missing, as "" and "N/A" do.
bool is_missing(std::string_view cell);

/// The number, if the cell is one with that decimal mark, '.' or ','. The other mark may set off thousands.
std::optional<double> read_number(std::string_view cell, char decimal);

/// Whether the cell is a number with either decimal mark.
inline bool is_number(std::string_view cell) { return read_number(cell, '.') || read_number(cell, ','); }

}  // namespace everygrad::io
