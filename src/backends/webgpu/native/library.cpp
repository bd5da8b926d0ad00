#include "backends/webgpu/native/library.h"

#include <cstdlib>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

/// The layouts in `webgpu.h` change between major versions.
constexpr uint32_t kMajorVersion = 27;

#ifdef EVERYGRAD_LINK_WGPU
#define EG_BIND(function, name) function = name;
#else
#define EG_BIND(function, name) bind(function, #name);

constexpr const char* kVariable = "EVERYGRAD_WGPU_LIBRARY";

#ifdef _WIN32
constexpr const char* kFile = "wgpu_native.dll";
void* open_library(const std::string& path) { return LoadLibraryA(path.c_str()); }
void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
std::string last_error() { return concat("error ", GetLastError()); }
#else
#ifdef __APPLE__
constexpr const char* kFile = "libwgpu_native.dylib";
#else
constexpr const char* kFile = "libwgpu_native.so";
#endif
void* open_library(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }
std::string last_error() { return dlerror(); }
#endif

void* find_library() {
  const char* named = std::getenv(kVariable);
  if (named != nullptr && *named != '\0') {
    if (void* library = open_library(named)) return library;
    throw Error(ErrorKind::device, concat("cannot load ", named, ", which ", kVariable, " names: ", last_error()));
  }
  // The system's search comes first, as it also finds the copy that an application has linked.
  if (void* library = open_library(kFile)) return library;
  if (void* library = open_library(concat(EVERYGRAD_WGPU_FOLDER, "/", kFile))) return library;
  throw Error(ErrorKind::device,
              concat(kFile, " is absent: install wgpu-native ", kMajorVersion, ", or set ", kVariable, " to its path"));
}

template <class Function>
void bind(Function& function, const char* name) {
  static void* const library = find_library();
  function = reinterpret_cast<Function>(find_symbol(library, name));
  if (function != nullptr) return;
  throw Error(ErrorKind::device, concat(kFile, " has no ", name, ", so it is not wgpu-native ", kMajorVersion));
}
#endif

Library load() {
  decltype(&wgpuGetVersion) version = nullptr;
  EG_BIND(version, wgpuGetVersion)
  // A build that was not told its version says 0.
  if (const uint32_t major = version() >> 24; major != 0 && major != kMajorVersion) {
    throw Error(ErrorKind::device, concat("wgpu-native is version ", major, ", and not ", kMajorVersion));
  }
  Library functions{};
#define EG_FUNCTION(name) EG_BIND(functions.name, wgpu##name)
#define EG_OBJECT(name) EG_FUNCTION(name##Release)
  EG_WGPU_FUNCTIONS(EG_FUNCTION)
  EG_WGPU_OBJECTS(EG_OBJECT)
#undef EG_OBJECT
#undef EG_FUNCTION
  return functions;
}

}  // namespace

const Library& wgpu() {
  static const Library library = load();
  return library;
}

void Release::leave(const void* object) {
  static auto* const left = new std::vector<const void*>;
  left->push_back(object);
}

}  // namespace everygrad::webgpu
