// Keys that are equal for the ways in which people spell one name.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::io {

/// The same for texts that differ only in Unicode form, or in how many spaces stand between their words.
std::string spacing_key(std::string_view text);

/// The same for texts that differ only in Unicode form, spaces or case.
std::string caseless_key(std::string_view text);

}  // namespace everygrad::io
