#include "backends/webgpu/native/library.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <vector>

#include "base/check.h"
#include "platform/shared_library.h"

namespace everygrad::webgpu {
namespace {

/// The layouts in `webgpu.h` change between major versions. Before 27.0.4, `WGPUInstanceExtras` is shorter.
constexpr uint32_t kMajorVersion = 27, kOldestVersion = kMajorVersion << 24 | 4 << 8;
constexpr const char* kRequired = "wgpu-native 27.0.4, or a later 27";
constexpr const char* kVariable = "EVERYGRAD_WGPU_LIBRARY";

template <class Function>
void find_function(const platform::SharedLibrary& library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(library.find(name));
  if (function == nullptr) throw Error(ErrorKind::device, concat("it has no ", name));
}

#define EG_OBJECT(name) EG_FUNCTION(name##Release)

Library find_functions(const platform::SharedLibrary& library) {
  decltype(&wgpuGetVersion) version = nullptr;
  find_function(library, "wgpuGetVersion", version);
  check_version(version());
  Library functions{};
#define EG_FUNCTION(name) find_function(library, "wgpu" #name, functions.name);
  EG_WGPU_FUNCTIONS(EG_FUNCTION)
  EG_WGPU_OBJECTS(EG_OBJECT)
#undef EG_FUNCTION
  return functions;
}

#ifdef EVERYGRAD_LINK_WGPU

Library load() {
  try {
    check_version(wgpuGetVersion());
  } catch (const Error& error) {
    throw Error(ErrorKind::device, concat("link ", kRequired, ": of the one that is linked, ", error.what()));
  }
  Library functions{};
#define EG_FUNCTION(name) functions.name = wgpu##name;
  EG_WGPU_FUNCTIONS(EG_FUNCTION)
  EG_WGPU_OBJECTS(EG_OBJECT)
#undef EG_FUNCTION
  return functions;
}

#else

Library load() {
  const char* named = std::getenv(kVariable);
  if (named != nullptr && *named != '\0') return load_first({named});
  // The system's search comes first, as it also finds the copy that an application has linked.
  const std::string file = platform::shared_library_name("wgpu_native");
  std::vector<std::string> paths{file};
  // That search stops at the first copy, which may be of another version, so the other copies are listed too.
  std::vector<std::string> folders = platform::shared_library_folders();
  folders.emplace_back(EVERYGRAD_WGPU_FOLDER);
  std::erase(folders, "");
  for (const std::string& folder : folders) {
    const std::string path = concat(folder, "/", file);
    if (std::ifstream(path) && std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
  }
  return load_first(paths);
}

#endif

#undef EG_OBJECT

}  // namespace

void check_version(uint32_t version) {
  // A build that was not told its version says 0. An older one than 27.0.4 then lacks a function.
  if (version == 0 || (version >> 24 == kMajorVersion && version >= kOldestVersion)) return;
  throw Error(ErrorKind::device,
              concat("it is version ", version >> 24, ".", version >> 16 & 255, ".", version >> 8 & 255));
}

Library load_first(const std::vector<std::string>& paths) {
  std::string faults;
  for (const std::string& path : paths) {
    platform::SharedLibrary library(path);
    if (!library.is_loaded()) {
      faults += concat("cannot load ", path, " (", library.error(), "); ");
      continue;
    }
    try {
      Library functions = find_functions(library);
      library.keep_loaded();
      return functions;
    } catch (const Error& error) {
      faults += concat("cannot use ", path, " (", error.what(), "); ");
    }
  }
  throw Error(ErrorKind::device, concat(faults, "install ", kRequired, ", or set ", kVariable, " to its path"));
}

const Library& wgpu() {
  // It is not const, so that a test can put a failing GPU in the place of a function.
  static Library library = load();
  return library;
}

void Release::leak(const void* object) {
  static auto* const left = new std::vector<const void*>;
  left->push_back(object);
}

}  // namespace everygrad::webgpu
