#include "pretrained/rope.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"

namespace everygrad::pretrained {
namespace {

HubConfig parameters_of(const HubConfig& config, const RopeFields& fields) {
  if (fields.has_scaling && config.has("rope_scaling")) return config.object("rope_scaling");
  const HubConfig all = config.object("rope_parameters");
  return all.has("full_attention") || all.has("sliding_attention") ? all.object(fields.layer_type) : all;
}

double frequency(double theta, size_t pair, size_t pairs) {
  return std::pow(theta, -static_cast<double>(pair) / static_cast<double>(pairs));
}

/// Llama 3 slows the low frequencies by `factor`, keeps the high ones, and blends those between.
double llama3_divisor(const HubConfig& parameters, double frequency) {
  const double low = parameters.number("low_freq_factor", 1), high = parameters.number("high_freq_factor", 4);
  io::check_format(low < high, "its low_freq_factor must be below its high_freq_factor");
  const double turns = parameters.number("original_max_position_embeddings", 8192) * frequency / (2 * std::numbers::pi);
  const double kept = std::clamp((turns - low) / (high - low), 0.0, 1.0);
  return 1 / ((1 - kept) / parameters.number("factor", 1) + kept);
}

}  // namespace

Rope::Rope(const HubConfig& config, int64_t head_size, const RopeFields& fields) {
  constexpr int64_t kMaxHeadSize = 65536;
  io::check_format(head_size > 0 && head_size % 2 == 0 && head_size <= kMaxHeadSize, "its heads cannot have the size ",
                   head_size);
  const HubConfig parameters = parameters_of(config, fields);
  for (const HubConfig* place : {&config, &parameters}) {
    place->require(place->number("partial_rotary_factor", 1) == 1, "partial_rotary_factor");
  }
  theta = parameters.number("rope_theta", config.number(fields.theta, fields.default_theta));
  const double factor = parameters.number("factor", 1);
  io::check_format(theta > 0 && factor > 0, "its rope_theta and its factor must be positive");
  const char* type_field = parameters.has("rope_type") ? "rope_type" : "type";
  const std::string type = parameters.text(type_field, "default");
  parameters.require(type == "default" || type == "linear" || type == "llama3", type_field);
  divisors.assign(head_size / 2, type == "linear" ? static_cast<float>(factor) : 1);
  for (size_t i = 0; type == "llama3" && i < divisors.size(); ++i) {
    divisors[i] = static_cast<float>(llama3_divisor(parameters, frequency(theta, i, divisors.size())));
  }
}

Rotation Rope::at(const Tensor& positions) const {
  std::vector<double> frequencies(divisors.size());
  for (size_t i = 0; i < divisors.size(); ++i) frequencies[i] = frequency(theta, i, divisors.size()) / divisors[i];
  const TensorOptions place{.device = positions.device()};
  const Tensor steps = positions.to(DType::float32).reshape({positions.size(0), 1, positions.size(1), 1, 1});
  const Tensor angles = steps * tensor(frequencies, frequencies.size(), place);
  return {angles.cos(), angles.sin() * tensor(std::vector<float>{-1, 1}, {2, 1}, place)};
}

Tensor Rotation::operator()(const Tensor& heads) const {
  const Tensor pairs = heads.unflatten(3, {2, -1});
  return (pairs * cos + pairs.flip(3) * signed_sin).to(heads.dtype()).flatten(3);
}

}  // namespace everygrad::pretrained
