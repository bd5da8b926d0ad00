// Each layer draws its parameters as PyTorch does, and hands them to one function of functional.h.
#include <cmath>

#include "autograd/state.h"
#include "base/check.h"
#include "everygrad/nn.h"
#include "everygrad/ops.h"

namespace everygrad::nn {
namespace {

/// Draws a weight or a bias uniformly within 1 / sqrt(the number of inputs to one output).
Tensor draw(const Tensor& tensor, int64_t fan_in) {
  const double bound = fan_in > 0 ? 1 / std::sqrt(static_cast<double>(fan_in)) : 0;
  return tensor.uniform_(-bound, bound);
}

void register_weight_and_bias(Module& layer, Tensor& weight, Tensor& bias) {
  layer.register_parameter("weight", weight);
  layer.register_parameter("bias", bias);
}

}  // namespace

Linear::Linear(int64_t in_features, int64_t out_features, const LinearOptions& options) {
  const Call call("Linear");
  weight = draw(zeros({out_features, in_features}), in_features);
  if (options.bias) bias = draw(zeros(out_features), in_features);
  register_weight_and_bias(*this, weight, bias);
}

Tensor Linear::forward(const Tensor& input) { return linear(input, weight, bias); }

Conv2d::Conv2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const Conv2dOptions& options)
    : options_{options.stride, options.padding, options.dilation, options.groups} {
  const Call call("Conv2d");
  const int64_t groups = options.groups;
  check(kernel_size.size() == 1 || kernel_size.size() == 2, "kernel_size must be one or two numbers: ", kernel_size);
  check(kernel_size[0] > 0 && kernel_size.back() > 0, "kernel_size must be positive: ", kernel_size);
  check(groups > 0 && in_channels % groups == 0 && out_channels % groups == 0, "groups must divide both ", in_channels,
        " and ", out_channels, " channels: ", groups);
  // The weight is stored channels-last, as the kernels read it. Its gradient and optimizer state follow that order.
  const Shape stored = {out_channels, kernel_size[0], kernel_size.back(), in_channels / groups};
  const int64_t fan_in = stored.slice(1, 4).product();
  weight = draw(zeros(stored).permute({0, 3, 1, 2}).clone(), fan_in);
  if (options.bias) bias = draw(zeros(out_channels), fan_in);
  register_weight_and_bias(*this, weight, bias);
}

Tensor Conv2d::forward(const Tensor& input) { return conv2d(input, weight, bias, options_); }

BatchNorm2d::BatchNorm2d(int64_t num_features, const BatchNorm2dOptions& options) : options_(options) {
  const Call call("BatchNorm2d");
  if (options.affine) {
    weight = ones(num_features);
    bias = zeros(num_features);
  }
  if (options.track_running_stats) {
    running_mean = zeros(num_features);
    running_var = ones(num_features);
    num_batches_tracked = zeros({}, {.dtype = DType::int32});
  }
  register_weight_and_bias(*this, weight, bias);
  register_buffer("running_mean", running_mean);
  register_buffer("running_var", running_var);
  register_buffer("num_batches_tracked", num_batches_tracked);
}

Tensor BatchNorm2d::forward(const Tensor& input) {
  check(input.dim() == 4, "BatchNorm2d: expected images [N, C, H, W]: ", input.shape());
  const bool batch_statistics = training() || !running_mean.defined();
  Tensor output =
      batch_norm(input, running_mean, running_var, {weight, bias, batch_statistics, options_.momentum, options_.eps});
  if (training() && num_batches_tracked.defined()) {
    autograd::update_state(num_batches_tracked, num_batches_tracked.add(1));
  }
  return output;
}

LayerNorm::LayerNorm(const IntList& normalized_shape, const LayerNormOptions& options)
    : normalized_shape_(normalized_shape), eps_(options.eps) {
  const Call call("LayerNorm");
  if (options.elementwise_affine) weight = ones(normalized_shape);
  if (options.elementwise_affine && options.bias) bias = zeros(normalized_shape);
  register_weight_and_bias(*this, weight, bias);
}

Tensor LayerNorm::forward(const Tensor& input) { return layer_norm(input, normalized_shape_, {weight, bias, eps_}); }

Embedding::Embedding(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingOptions& options)
    : padding_idx_(options.padding_idx) {
  const Call call("Embedding");
  weight = randn({num_embeddings, embedding_dim});
  if (padding_idx_) {
    check(-num_embeddings <= *padding_idx_ && *padding_idx_ < num_embeddings, "padding_idx ", *padding_idx_,
          " is outside a table of ", num_embeddings, " rows");
    if (*padding_idx_ < 0) *padding_idx_ += num_embeddings;
    weight = weight.masked_fill(arange(num_embeddings).eq(*padding_idx_).unsqueeze(1), 0);
  }
  register_parameter("weight", weight);
}

Tensor Embedding::forward(const Tensor& input) { return embedding(input, weight, padding_idx_); }

Dropout::Dropout(double p) : p_(p) { check(p >= 0 && p <= 1, "Dropout: p must be from 0 to 1: ", p); }

Tensor Dropout::forward(const Tensor& input) { return dropout(input, p_, training()); }

Flatten::Flatten(int64_t start_dim, int64_t end_dim) : start_dim_(start_dim), end_dim_(end_dim) {}

Tensor Flatten::forward(const Tensor& input) { return flatten(input, start_dim_, end_dim_); }

Tensor Identity::forward(const Tensor& input) { return input; }

Tensor ReLU::forward(const Tensor& input) { return relu(input); }

GELU::GELU(std::string_view approximate) : approximate_(approximate) {}

Tensor GELU::forward(const Tensor& input) { return gelu(input, approximate_); }

MaxPool2d::MaxPool2d(const IntList& kernel_size, const MaxPoolOptions& options)
    : kernel_size_(kernel_size), options_(options) {}

Tensor MaxPool2d::forward(const Tensor& input) { return max_pool2d(input, kernel_size_, options_); }

AvgPool2d::AvgPool2d(const IntList& kernel_size, const AvgPoolOptions& options)
    : kernel_size_(kernel_size), options_(options) {}

Tensor AvgPool2d::forward(const Tensor& input) { return avg_pool2d(input, kernel_size_, options_); }

AdaptiveAvgPool2d::AdaptiveAvgPool2d(const IntList& output_size) : output_size_(output_size) {}

Tensor AdaptiveAvgPool2d::forward(const Tensor& input) { return adaptive_avg_pool2d(input, output_size_); }

}  // namespace everygrad::nn
