// Loading a shared library at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace everygrad::platform {

/// The name of a shared library's file on this system: "z" becomes "libz.so" on Linux.
std::string shared_library_name(std::string_view name);

/// The folders that the system searches for a shared library, in order. Empty if the system does not report them.
std::vector<std::string> shared_library_folders();

/// A loaded shared library. The destructor unloads it, unless `keep_loaded` was called.
class SharedLibrary {
 public:
  /// If `path` is only a file's name, the system searches its folders and tries the first file of that name.
  explicit SharedLibrary(const std::string& path);
  SharedLibrary(const SharedLibrary&) = delete;
  SharedLibrary& operator=(const SharedLibrary&) = delete;
  ~SharedLibrary();

  bool is_loaded() const { return handle_ != nullptr; }
  /// Why the library could not be loaded, in the system's words.
  const std::string& error() const { return error_; }

  /// The address of a function or variable of the loaded library, or null if it exports none of that name.
  void* find(const char* name) const;
  /// Keeps the library loaded until the process ends, so that the addresses from `find` stay valid.
  void keep_loaded() { keeps_loaded_ = true; }

 private:
  void* handle_ = nullptr;
  std::string error_;
  bool keeps_loaded_ = false;
};

}  // namespace everygrad::platform
