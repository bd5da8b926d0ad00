#include "backends/webgpu/native/library.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <span>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

/// The layouts in `webgpu.h` change between major versions. Before 27.0.4, `WGPUInstanceExtras` is shorter.
constexpr uint32_t kMajorVersion = 27, kOldestVersion = kMajorVersion << 24 | 4 << 8;
constexpr const char* kRequired = "wgpu-native 27.0.4, or a later 27";
constexpr const char* kVariable = "EVERYGRAD_WGPU_LIBRARY";

#ifdef _WIN32
[[maybe_unused]] constexpr const char* kFile = "wgpu_native.dll";
void* open_library(const std::string& path) { return LoadLibraryA(path.c_str()); }
void close_library(void* library) { FreeLibrary(static_cast<HMODULE>(library)); }
void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
std::string last_error() { return concat("error ", GetLastError()); }
#else
#ifdef __APPLE__
[[maybe_unused]] constexpr const char* kFile = "libwgpu_native.dylib";
#else
[[maybe_unused]] constexpr const char* kFile = "libwgpu_native.so";
#endif
void* open_library(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }
void close_library(void* library) { dlclose(library); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }
std::string last_error() { return dlerror(); }
#endif

template <class Function>
void find_function(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(find_symbol(library, name));
  if (function == nullptr) throw Error(ErrorKind::device, concat("it has no ", name));
}

#define EG_OBJECT(name) EG_FUNCTION(name##Release)

Library find_functions(void* library) {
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

/// The folders that `dlopen` searches, in its order, where the system tells them. It stops at the first copy.
std::vector<std::string> searched_folders() {
  std::vector<std::string> folders;
#ifdef __GLIBC__
  Dl_info symbol;
  void* module = nullptr;
  Dl_serinfo size;
  if (dladdr1(kFile, &symbol, &module, RTLD_DL_LINKMAP) == 0 || dlinfo(module, RTLD_DI_SERINFOSIZE, &size) != 0)
    return {};
  // The names follow the list in the same block, which has to start with the counts.
  std::vector<Dl_serinfo> block(size.dls_size / sizeof size + 1, size);
  if (dlinfo(module, RTLD_DI_SERINFO, block.data()) != 0) return {};
  for (const Dl_serpath& path : std::span(&block[0].dls_serpath[0], size.dls_cnt)) folders.emplace_back(path.dls_name);
#endif
  return folders;
}

Library load() {
  const char* named = std::getenv(kVariable);
  if (named != nullptr && *named != '\0') return load_first({named});
  // The system's search comes first, as it also finds the copy that an application has linked.
  std::vector<std::string> paths{kFile}, folders = searched_folders();
  folders.emplace_back(EVERYGRAD_WGPU_FOLDER);
  for (const std::string& folder : folders) {
    const std::string path = concat(folder, "/", kFile);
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
    void* library = open_library(path);
    if (library == nullptr) {
      faults += concat("cannot load ", path, " (", last_error(), "); ");
      continue;
    }
    try {
      return find_functions(library);
    } catch (const Error& error) {
      faults += concat("cannot use ", path, " (", error.what(), "); ");
      close_library(library);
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
