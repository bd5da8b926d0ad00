// Which of a folder's pictures are for training, which are held out, and of which class each is.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::io {

struct LabelledFile {
  std::string path;
  /// Its class's place.
  int32_t label;
};

struct ClassFolders {
  /// In the order of their names.
  std::vector<std::string> classes;
  /// Each in the order of its classes.
  std::vector<LabelledFile> training, test;
};

/// Goes by the files' paths alone. Throws if they do not show the classes.
ClassFolders find_class_folders(const Folder& folder);

}  // namespace everygrad::io
