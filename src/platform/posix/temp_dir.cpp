#include "platform/temp_dir.h"

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "base/check.h"

namespace everygrad::platform {

std::optional<std::filesystem::path> create_unique_folder(const std::filesystem::path& parent,
                                                          std::string_view prefix) {
  std::string name = absolute(parent) / concat(prefix, "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) return std::nullopt;
  return name;
}

}  // namespace everygrad::platform
