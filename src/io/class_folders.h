// Folders that have a subfolder of pictures or recordings for each class, perhaps within a folder for each split.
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
  /// A message for each file that was left out.
  std::vector<std::string> notes;

  /// The test files are numbered after the others.
  const LabelledFile& file(size_t index) const {
    return index < training.size() ? training[index] : test.at(index - training.size());
  }
};

/// The files that are samples.
struct FileKind {
  bool (*is_name)(std::string_view);
  /// Such as "pictures".
  const char* plural;
  /// What to say of a folder that has none.
  const char* if_absent;
};

/// Whether a file's name ends with one of these, in any case.
bool has_extension(std::string_view name, std::initializer_list<std::string_view> extensions);
std::vector<std::string> paths_of(const std::vector<LabelledFile>& files);

/// Uses only the file paths. Throws if they do not determine the classes.
ClassFolders find_class_folders(const Folder& folder, const FileKind& kind);

using FileVisitor = std::function<Future<>(const Bytes& content, bool is_test)>;

/// Calls `visit` with each file in turn. A file that cannot be read, or that `visit` refuses, is taken out of `layout`
/// and named in its notes. It fails if more than a few are. Returns a hash of the other files and their classes. The
/// arguments must outlive the future.
Future<std::string> read_each_file(const Folder& folder, ClassFolders& layout, const FileVisitor& visit);

}  // namespace everygrad::io
