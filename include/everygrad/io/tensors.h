// Files of tensors. Loading checks a whole header against the file before it makes a tensor. Other float types become
// float32, and other integer types int32, with a range check. Saving takes the values that the tensors have now.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

/// What a file holds.
struct TensorFile {
  StateDict tensors;
  Metadata metadata;
};

/// A tensor as a file describes it.
struct TensorInfo {
  std::string name;
  Shape shape;
  /// As it is stored, such as "bfloat16" or "int64".
  std::string dtype;
};

/// A file, but for its tensors' values.
struct FileInfo {
  /// "safetensors", "npy", "npz", "distml" or "idx".
  std::string format;
  std::vector<TensorInfo> tensors;
  Metadata metadata;
};

struct LoadOptions {
  /// None is the default device.
  std::optional<Device> device = {};
};

/// The bytes of a safetensors file.
Future<Bytes> save_safetensors(const StateDict& tensors, const Metadata& metadata = {});
/// Reads a safetensors file.
TensorFile load_safetensors(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// The bytes of NumPy's .npy file.
Future<Bytes> save_npy(const Tensor& tensor);
/// Reads a .npy file, in either order of bytes and of dimensions.
Tensor load_npy(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// The bytes of NumPy's .npz file, not compressed.
Future<Bytes> save_npz(const StateDict& tensors);
/// Reads a .npz file, compressed or not.
Future<StateDict> load_npz(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// The bytes of a tensor file of DistML.js.
Future<Bytes> save_distml(const StateDict& tensors);
/// Reads a tensor file of DistML.js. One that comes in parts is their bytes, joined.
StateDict load_distml(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Reads an IDX file, the format of MNIST.
Tensor load_idx(std::span<const std::byte> bytes, const LoadOptions& options = {});

/// Reads a file of any of these formats, also inside gzip. A lone tensor is named "default".
Future<TensorFile> load(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Lists what `load` would read.
Future<FileInfo> inspect(std::span<const std::byte> bytes);

/// As `save_safetensors`, then `write_file`. It blocks.
void save_file(const StateDict& tensors, const std::string& path, const Metadata& metadata = {});
/// As `read_file`, then `load`. It blocks.
TensorFile load_file(const std::string& path, const LoadOptions& options = {});

}  // namespace everygrad::io
