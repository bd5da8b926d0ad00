// Reading and replacing whole files. Only the `native` folders use this, so a browser's build never links it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace everygrad {

/// As `io::read_file`.
std::vector<std::byte> read_whole_file(const std::string& path);
/// As `io::write_file`.
void replace_file(const std::string& path, std::span<const std::byte> bytes);

}  // namespace everygrad
