// The optional WebGPU features that shaders may use. They are chosen once, when the device opens, and never by timing.
#pragma once

#include <string>
#include <vector>

#include "backends/webgpu/host.h"

namespace everygrad::webgpu {

struct Features {
  /// The most workgroup memory that a shader may declare.
  uint32_t max_workgroup_bytes = 16384;
  /// Whether WGSL has the type f16.
  bool f16 = false;
  /// The bounds on the number of threads in a subgroup, or 0 if subgroups are not used.
  int min_subgroup_size = 0, max_subgroup_size = 0;
  /// The rows, columns and depth of a subgroup matrix with float16 factors and float32 sums: 8 or 16, or 0 if there is
  /// none. These run on tensor cores. They imply the features above.
  int matrix_size = 0;

  /// As `Device::features`.
  std::vector<std::string> names() const;
};

/// Returns the features that `host` has, less those whose names are `disabled`.
Future<Features> choose_features(Host& host, std::vector<std::string> disabled);

}  // namespace everygrad::webgpu
