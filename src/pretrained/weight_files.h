// Reads the tensors of a checkpoint one at a time, from one safetensors file or from shards.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "backends/quantization.h"
#include "base/fingerprint.h"
#include "io/tensors/safetensors.h"

namespace everygrad::pretrained {

struct WeightFile {
  /// Its name in error messages.
  std::string label;
  io::FileReader reader;
};

/// Where a tensor is.
struct StoredWeight {
  std::shared_ptr<const WeightFile> file;
  io::SafetensorsEntry entry;
};

using StoredWeights = std::map<std::string, StoredWeight, std::less<>>;

/// Reads and checks the headers of model.safetensors, or of the shards that its index lists, or else reads
/// pytorch_model.bin. With a `subfolder`, the
/// files are there, and each key begins with its name. The folder must outlive the future.
Future<StoredWeights> open_weights(const io::Folder& folder, std::string subfolder = {});

/// How a tensor is to be held, on the default device.
struct WeightFormat {
  /// For floating-point tensors.
  DType dtype = DType::float32;
  backend::Quantization quantization = backend::Quantization::none;
  /// If this is given, the bytes that are read are added to it.
  Fingerprint* fingerprint = nullptr;
};

// The arguments of these must outlive their futures. Their errors do not name the file.

/// Reads a tensor of `shape` from the stored elements that begin at `first`, a piece at a time.
Future<Tensor> read_weight(const StoredWeight& stored, int64_t first, Shape shape, const WeightFormat& format);
/// Reads a weight that the file holds quantized, as several tensors whose keys begin with `key`.
Future<Tensor> read_packed_weight(const StoredWeights& all, const std::string& key, const WeightFormat& format);
/// Whether two tensors have the same type, shape and bytes.
Future<bool> are_identical(const StoredWeight& a, const StoredWeight& b);

}  // namespace everygrad::pretrained
