// Determines each image's split and class from a folder's layout.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::io {

struct LabelledFile {
  std::string path;
  /// The index of the file's class.
  int32_t label;
};

struct ClassFolders {
  /// Sorted by name.
  std::vector<std::string> classes;
  /// Each list is sorted by class.
  std::vector<LabelledFile> training, test;
};

/// Uses only the file paths. Throws if they do not determine the classes.
ClassFolders find_class_folders(const Folder& folder);

}  // namespace everygrad::io
