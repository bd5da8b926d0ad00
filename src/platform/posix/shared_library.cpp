#include "platform/shared_library.h"

#include <dlfcn.h>

#include <span>

#include "base/check.h"

namespace everygrad::platform {
namespace {

#ifdef __APPLE__
constexpr const char* kExtension = ".dylib";
#else
constexpr const char* kExtension = ".so";
#endif

}  // namespace

std::string shared_library_name(std::string_view name) { return concat("lib", name, kExtension); }

std::vector<std::string> shared_library_folders() {
  std::vector<std::string> folders;
#ifdef __GLIBC__
  // The search path depends on the module (program or library) that calls dlopen. Any address in this file finds it.
  Dl_info symbol;
  void* module = nullptr;
  if (dladdr1(kExtension, &symbol, &module, RTLD_DL_LINKMAP) == 0) return {};
  Dl_serinfo size;
  if (dlinfo(module, RTLD_DI_SERINFOSIZE, &size) != 0) return {};
  // dlinfo writes the list and then its strings into one block, which must begin with the sizes found above.
  std::vector<Dl_serinfo> block(size.dls_size / sizeof size + 1, size);
  if (dlinfo(module, RTLD_DI_SERINFO, block.data()) != 0) return {};
  for (const Dl_serpath& path : std::span(&block[0].dls_serpath[0], size.dls_cnt)) folders.emplace_back(path.dls_name);
#endif
  return folders;
}

SharedLibrary::SharedLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (!is_loaded()) error_ = dlerror();
}

SharedLibrary::~SharedLibrary() {
  if (is_loaded() && !keeps_loaded_) dlclose(handle_);
}

void* SharedLibrary::find(const char* name) const { return dlsym(handle_, name); }

}  // namespace everygrad::platform
