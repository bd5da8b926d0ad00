// Tensor file formats. Loading validates the whole header against the file before it creates any tensor. By default
// every float type is converted to float32. Other integer types are converted to int32 with a range check. Saving
// captures the values that the tensors have at the time of the call, and widens a 16-bit float that the format lacks to
// float32.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

/// The contents of a tensor file.
struct TensorFile {
  StateDict tensors;
  Metadata metadata;
};

/// A file's description of one tensor.
struct TensorInfo {
  std::string name;
  Shape shape;
  /// The dtype in the file, such as "bfloat16" or "int64".
  std::string dtype;
};

/// A description of a tensor file, without the tensors' values.
struct FileInfo {
  /// "safetensors", "npy", "npz", "distml", "idx", "pytorch" or "onnx".
  std::string format;
  std::vector<TensorInfo> tensors;
  Metadata metadata;
};

struct LoadOptions {
  /// The device to load onto. Defaults to the default device.
  std::optional<Device> device = {};
  /// The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error.
  std::optional<DType> dtype = {};
  /// Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false.
  bool keep_half = false;
};

/// Returns the bytes of a safetensors file. A quantized weight stays packed; with 4 bits, as bitsandbytes saves it.
Future<Bytes> save_safetensors(const StateDict& tensors, const Metadata& metadata = {});
/// Reads a safetensors file. The several tensors of a quantized weight become one.
TensorFile load_safetensors(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Returns the bytes of a NumPy .npy file.
Future<Bytes> save_npy(const Tensor& tensor);
/// Reads a .npy file, little- or big-endian, in C or Fortran order.
Tensor load_npy(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Returns the bytes of an uncompressed NumPy .npz file.
Future<Bytes> save_npz(const StateDict& tensors);
/// Reads a .npz file, compressed or not.
Future<StateDict> load_npz(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Returns the bytes of a DistML.js tensor file.
Future<Bytes> save_distml(const StateDict& tensors);
/// Reads a DistML.js tensor file. For a file that is split into parts, pass the concatenated bytes.
StateDict load_distml(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Reads an IDX file, the format of MNIST.
Tensor load_idx(std::span<const std::byte> bytes, const LoadOptions& options = {});

/// Reads a safetensors, PyTorch, NumPy, DistML.js or IDX file, or an ONNX file's initializers. It may be gzipped. A
/// single unnamed tensor is called "default". In a file of `torch.save`, nested keys are joined by dots, numbers and
/// texts become metadata, and nothing is run.
Future<TensorFile> load(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Lists the tensors that `load` would read, without loading them.
Future<FileInfo> inspect(std::span<const std::byte> bytes);

/// Writes a safetensors file to `path` with `write_file`. Blocks.
void save_file(const StateDict& tensors, const std::string& path, const Metadata& metadata = {});
/// Reads the file at `path` with `read_file` and `load`. Blocks.
TensorFile load_file(const std::string& path, const LoadOptions& options = {});

}  // namespace everygrad::io
