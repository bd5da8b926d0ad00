// Rotary position embeddings (RoPE). In each head of size d, the elements i and i + d / 2 form a pair, which is turned
// by the token's position times the pair's frequency.
#pragma once

#include <vector>

#include "everygrad/tensor.h"
#include "pretrained/hub_config.h"

namespace everygrad::pretrained {

/// The angles of some positions, which all layers share.
struct Rotation {
  /// Turns queries or keys [N, heads, T, head size].
  Tensor operator()(const Tensor& heads) const;

  /// Both are [N, 1, T, 2, head size / 2].
  Tensor cos, signed_sin;
};

/// Where a configuration keeps the settings of a Rope.
struct RopeFields {
  /// Newer files have `rope_parameters`, which may have an entry for each type of layer.
  const char* layer_type = "full_attention";
  /// Older files have a field for the base, and `rope_scaling`.
  const char* theta = "rope_theta";
  double default_theta = 10000;
  bool has_scaling = true;
};

class Rope {
 public:
  Rope(const HubConfig& config, int64_t head_size, const RopeFields& fields = {});

  /// `positions` is int32 [N, T] or [1, T].
  Rotation at(const Tensor& positions) const;

  /// The base of the frequencies.
  double theta;
  /// What each pair's frequency is divided by, so that a model takes longer texts than it was first trained on.
  std::vector<float> divisors;
};

}  // namespace everygrad::pretrained
