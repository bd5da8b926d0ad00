#include "platform/temp_dir.h"

#include <random>

#include "base/check.h"

namespace everygrad::platform {

std::optional<std::filesystem::path> create_unique_folder(const std::filesystem::path& parent,
                                                          std::string_view prefix) {
  for (std::random_device random;;) {
    std::filesystem::path folder = absolute(parent) / concat(prefix, int64_t{random()});
    std::error_code error;
    if (create_directory(folder, error)) return folder;
    if (error) return std::nullopt;
  }
}

}  // namespace everygrad::platform
