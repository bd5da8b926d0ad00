// The file system. Nothing else in the library reads or writes it, so a program that has none never links this.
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
