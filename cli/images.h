// Labelled images in the layout of MNIST: four IDX files in one folder, compressed with gzip or not.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "everygrad/tensor.h"

namespace everygrad::cli {

struct LabelledImages {
  /// uint8 [N, H, W].
  Tensor images;
  /// int32 [N].
  Tensor labels;
  /// One more than the largest label.
  int64_t classes;
};

/// Reads the split "train" or "t10k".
LabelledImages read_split(const std::string& folder, const std::string& split);

/// The content of a file, decompressed if it is gzip.
std::vector<std::byte> read_decompressed(const std::string& path);

}  // namespace everygrad::cli
