// Files, folders and checkpoint storage. Functions that take a path or a model id are not available in a browser.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "everygrad/future.h"

namespace everygrad::io {

using Bytes = std::vector<std::byte>;
/// Text key-value pairs that a file stores alongside its tensors.
using Metadata = std::map<std::string, std::string, std::less<>>;
/// The contents of files, by name.
using Files = std::map<std::string, Bytes, std::less<>>;

/// An open file, which can be read in parts.
struct FileReader {
  int64_t size;
  /// Returns the bytes at an offset. The arguments are that offset and their count, and lie within the file.
  std::function<Future<Bytes>(int64_t, int64_t)> read_at;
};

/// A read-only set of files: local, remote or in memory.
struct Folder {
  /// The name used in error messages.
  std::string name;
  /// The relative path of each file, with "/" separators. Empty for a hub model.
  std::vector<std::string> files;
  /// Returns the contents of the file at a relative path, or none if it does not exist.
  std::function<Future<std::optional<Bytes>>(const std::string&)> read;
  /// Optional. Opens the file at a relative path, or returns none. Without this, large files are read whole.
  std::function<Future<std::optional<FileReader>>(const std::string&)> open = {};
};

/// Receives files piece by piece, so that none has to fit in memory.
struct FolderWriter {
  /// Appends bytes to the file at a relative path. The pieces of one file arrive in order, each after the last is done.
  std::function<Future<>(const std::string&, const Bytes&)> append;
  /// Is called last. With true, the new files replace any of the same names. With false, they are discarded.
  std::function<Future<>(bool)> finish;
  /// Optional. Has `finish(true)` delete the file at a relative path, if there is one and it has not been written anew.
  std::function<void(const std::string&)> remove = {};
};

/// A key-value store for checkpoints.
struct Storage {
  /// Replaces an entry atomically. If the write fails or is interrupted, the previous entry is intact.
  std::function<Future<>(const std::string&, const Bytes&)> save;
  /// Returns an entry, or none if it does not exist.
  std::function<Future<std::optional<Bytes>>(const std::string&)> load;
  /// Optional. Called before a run's first step. Fails if the storage would not be able to save checkpoints.
  std::function<Future<>()> claim = {};
};

/// Decompresses a gzip file. Bytes that are not gzip are returned unchanged.
Future<Bytes> gunzip(std::span<const std::byte> bytes);

/// Reads a whole file.
Bytes read_file(const std::string& path);
/// Replaces a file atomically. If the write fails or is interrupted, the previous file is intact.
void write_file(const std::string& path, std::span<const std::byte> bytes);
/// Opens a folder and lists its files recursively, skipping names that start with a dot.
Folder open_folder(const std::string& path);
/// Returns a writer of files in the folder `path`, which is created when needed. Its other files are left as they are.
FolderWriter create_folder(const std::string& path);
/// Opens storage that saves each entry as NAME.safetensors in the folder `path`. The folder is created when needed.
Storage open_storage(const std::string& path);

struct HubOptions {
  /// A branch, a tag or a commit.
  std::string revision = "main";
  /// The hub's URL. Defaults to $HF_ENDPOINT, or else to Hugging Face.
  std::string endpoint = {};
  /// The download cache folder. Defaults to the one that Hugging Face's client uses.
  std::string cache = {};
  /// Is called during a download with the file's name, the bytes so far, and its size or 0. Returning false cancels it.
  /// Without this, the progress is shown on standard error if that is a terminal.
  std::function<bool(const std::string&, int64_t, int64_t)> on_progress = {};
};

/// Opens a model on the Hugging Face hub. `path` is its id, such as "distilbert/distilgpt2". All files come from one
/// commit, and each is downloaded once.
Folder open_hub(const std::string& path, const HubOptions& options = {});

}  // namespace everygrad::io
