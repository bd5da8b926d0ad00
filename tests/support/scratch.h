#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "platform/temp_dir.h"

namespace everygrad::testing {

/// A temporary folder that the destructor deletes with its contents.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name = "") const { return folder_ + "/" + name; }

  /// Writes a file, creating its parent folders.
  void write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(std::filesystem::path(path(name)), std::ios::binary) << content;
  }

  std::string read(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(std::filesystem::path(path(name)), std::ios::binary).rdbuf();
    return content.str();
  }

 private:
  std::string folder_ = platform::create_unique_folder(std::filesystem::temp_directory_path(), "everygrad-test-")
                            .value()
                            .generic_string();
};

/// The names in a folder, in order.
inline std::vector<std::string> names_in(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename().string());
  return {names.begin(), names.end()};
}

}  // namespace everygrad::testing
