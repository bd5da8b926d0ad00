// Numbers as people write them: "1.234,5", "−3 000", "12%", "$4.50", "(7)".
#pragma once

#include <optional>
#include <string_view>

namespace everygrad::io {

/// Returns `text` without the spaces around it, including Unicode's spaces.
std::string_view trimmed(std::string_view text);

/// True if a cell in a numeric column marks a missing value, as "" and "N/A" do.
bool is_missing(std::string_view cell);

/// Parses a number whose decimal mark is `decimal`, '.' or ','. The other mark may separate thousands.
std::optional<double> read_number(std::string_view cell, char decimal);

/// True if the cell is a number with either decimal mark.
inline bool is_number(std::string_view cell) { return read_number(cell, '.') || read_number(cell, ','); }

}  // namespace everygrad::io
