// Where bytes come from, and where they go. Browsers have none of the functions that take a path or a model's name.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "everygrad/future.h"

namespace everygrad::io {

using Bytes = std::vector<std::byte>;
/// Text that a file holds beside its tensors.
using Metadata = std::map<std::string, std::string, std::less<>>;
/// The contents of files, by name.
using Files = std::map<std::string, Bytes, std::less<>>;

/// Files that can be read, wherever they are.
struct Folder {
  /// What messages call it.
  std::string name;
  /// The path of each file below it, with "/" between the parts. A hub lists none.
  std::vector<std::string> files;
  /// The content of the file at such a path, or none if there is no such file.
  std::function<Future<std::optional<Bytes>>(const std::string&)> read;
};

/// Somewhere to keep checkpoints, by name.
struct Storage {
  /// Replaces an entry atomically: if that fails or is cut short, what was there before stays whole.
  std::function<Future<>(const std::string&, const Bytes&)> save;
  /// An entry, or none.
  std::function<Future<std::optional<Bytes>>(const std::string&)> load;
  /// Optional. A run calls this before its first step. It fails if the run's checkpoints could not be saved.
  std::function<Future<>()> claim = {};
};

/// The content of a gzip file. Other bytes come back as they are.
Future<Bytes> gunzip(std::span<const std::byte> bytes);

/// The whole of a file.
Bytes read_file(const std::string& path);
/// Replaces a file atomically: if the write fails or is cut short, what was there before stays whole.
void write_file(const std::string& path, std::span<const std::byte> bytes);
/// The files below a folder, but for those whose names begin with a dot.
Folder open_folder(const std::string& path);
/// Keeps each entry in the file NAME.safetensors of a folder, which is made when it is first needed.
Storage open_storage(const std::string& path);

struct HubOptions {
  /// A branch, a tag or a commit.
  std::string revision = "main";
  /// With none: $HF_ENDPOINT, or Hugging Face's own.
  std::string endpoint = {};
  /// The folder that keeps what was downloaded. With none: that of Hugging Face's own client.
  std::string cache = {};
};

/// A model on the Hugging Face hub, at a `path` such as "distilbert/distilgpt2". All of its files come from one commit,
/// and each is downloaded once.
Folder open_hub(const std::string& path, const HubOptions& options = {});

}  // namespace everygrad::io
