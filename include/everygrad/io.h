// Saving and loading tensors. The formats work on bytes, so that a browser can use them; files are a layer on top.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "everygrad/future.h"
#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

/// Text that a file holds beside its tensors.
using Metadata = std::map<std::string, std::string, std::less<>>;

/// What a file holds.
struct TensorFile {
  StateDict tensors;
  Metadata metadata;
};

struct LoadOptions {
  /// None is the default device.
  std::optional<Device> device = {};
};

/// The bytes of a safetensors file that holds the values that `tensors` have now.
Future<std::vector<std::byte>> save_safetensors(const StateDict& tensors, const Metadata& metadata = {});
/// Reads a safetensors file. Other float types become float32, and other integer types int32, with a range check.
TensorFile load_safetensors(std::span<const std::byte> bytes, const LoadOptions& options = {});

// Files. Browsers have none of these.

/// The whole of a file.
std::vector<std::byte> read_file(const std::string& path);
/// Replaces a file atomically: if the write fails or is cut short, what was there before stays whole.
void write_file(const std::string& path, std::span<const std::byte> bytes);
/// As `save_safetensors`, then `write_file`. It blocks.
void save_safetensors_file(const StateDict& tensors, const std::string& path, const Metadata& metadata = {});
/// As `read_file`, then `load_safetensors`.
TensorFile load_safetensors_file(const std::string& path, const LoadOptions& options = {});

}  // namespace everygrad::io
