// Adds the file's name to errors.
#pragma once

#include <new>

#include "base/check.h"
#include "everygrad/io/files.h"

namespace everygrad::io {

/// Returns the Error that replaces std::bad_alloc while processing the files that `name` lists.
inline Error out_of_memory_for(std::string_view name) {
  return {ErrorKind::out_of_memory,
          concat(name, ": there is not enough memory for this much data; use less of it, or free some memory")};
}

/// Returns `work()`, and prefixes any error's message with `name`.
template <class Work>
auto named(std::string_view name, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(error.kind(), concat(name, ": ", error.what()));
  } catch (const std::bad_alloc&) {
    throw out_of_memory_for(name);
  }
}

/// Like `named`, for a future.
template <class T>
Future<T> named_later(std::string name, Future<T> work) {
  try {
    co_return co_await work;
  } catch (const Error& error) {
    throw Error(error.kind(), concat(name, ": ", error.what()));
  } catch (const std::bad_alloc&) {
    throw out_of_memory_for(name);
  }
}

/// Returns the name that error messages use for a file in a folder.
inline std::string label_of(const Folder& folder, std::string_view file) {
  return concat(folder.name, folder.name.empty() || folder.name.ends_with('/') ? "" : "/", file);
}

/// Reads a file, and fails if it is missing. `folder` must outlive the future.
inline Future<Bytes> read_needed(const Folder& folder, std::string file) {
  std::optional<Bytes> bytes = co_await folder.read(file);
  if (!bytes) fail(ErrorKind::io, folder.name, " has no file ", file);
  co_return std::move(*bytes);
}

}  // namespace everygrad::io
