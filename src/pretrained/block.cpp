#include "pretrained/block.h"

#include "autograd/variable.h"
#include "everygrad/ops.h"

namespace everygrad::pretrained {
namespace {

/// Returns zeros that all share one element.
Tensor placeholder(const Shape& shape, DType dtype) {
  return autograd::wrap(autograd::value_of(zeros({}, {dtype}).expand(shape)));
}

/// Splits a path before its last name.
std::pair<std::string_view, std::string_view> split_path(std::string_view path) {
  const size_t dot = path.rfind('.');
  return {path.substr(0, dot == path.npos ? 0 : dot), path.substr(dot + 1)};
}

}  // namespace

void set_value(const Tensor& target, const Tensor& source) { *target.variable().cell = {autograd::value_of(source)}; }

nn::Module& Block::adopt(std::string_view path, std::unique_ptr<nn::Module> module) {
  // A layer's random initialisation has only been recorded. Dropping it means that it never runs.
  for (const Tensor& parameter : module->parameters(false))
    set_value(parameter, placeholder(parameter.shape(), parameter.dtype()));
  const auto [parent, name] = split_path(path);
  block(parent).register_module(name, *module);
  return *modules_.emplace_back(std::move(module));
}

Block& Block::block(std::string_view path) {
  if (path.empty()) return *this;
  const auto [parent_path, name] = split_path(path);
  Block& parent = block(parent_path);
  Block*& child = parent.plain_blocks_[std::string(name)];
  if (child == nullptr) child = &parent.add<Block>(name);
  return *child;
}

nn::Linear& Block::linear(std::string_view path, int64_t in, int64_t out, bool bias) {
  return add<nn::Linear>(path, in, out, nn::LinearOptions{bias});
}

nn::Embedding& Block::embedding(std::string_view path, int64_t rows, int64_t width) {
  nn::Embedding& table = add<nn::Embedding>(path, rows, width);
  table.is_bypassed = true;
  return table;
}

nn::LayerNorm& Block::layer_norm(std::string_view path, int64_t width, double eps, bool bias) {
  return add<nn::LayerNorm>(path, width, nn::LayerNormOptions{.eps = eps, .bias = bias});
}

nn::RMSNorm& Block::rms_norm(std::string_view path, int64_t width, double eps) {
  return add<nn::RMSNorm>(path, width, nn::RMSNormOptions{.eps = eps});
}

Tensor& Block::parameter(std::string_view path, const Shape& shape) {
  const auto [parent, name] = split_path(path);
  Tensor& parameter = parameters_.emplace_back(placeholder(shape, DType::float32));
  block(parent).register_parameter(name, parameter);
  return parameter;
}

Tensor Block::drop(const Tensor& input, double rate) const {
  return if_training(rate) > 0 ? dropout(input, rate) : input;
}

}  // namespace everygrad::pretrained
