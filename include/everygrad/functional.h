// The op table, part two: PyTorch's `torch.nn.functional`, which TypeScript calls `F`. ops.h describes the form.
//
// An options struct stands for PyTorch's remaining arguments, in their order. A size given as one number serves
// every spatial dimension.
#pragma once

#include "everygrad/tensor.h"

namespace everygrad {

struct ConvOptions {
  IntList stride = 1;
  IntList padding = 0;
  IntList dilation = 1;
  int64_t groups = 1;
};

struct MaxPoolOptions {
  /// Empty is the kernel's size.
  IntList stride = {};
  IntList padding = 0;
  IntList dilation = 1;
  bool ceil_mode = false;
};

struct AvgPoolOptions {
  /// Empty is the kernel's size.
  IntList stride = {};
  IntList padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
  std::optional<int64_t> divisor_override = {};
};

struct BatchNormOptions {
  OptionalTensor weight = {};
  OptionalTensor bias = {};
  bool training = false;
  double momentum = 0.1;
  double eps = 1e-5;
};

struct LayerNormOptions {
  OptionalTensor weight = {};
  OptionalTensor bias = {};
  double eps = 1e-5;
};

struct AttentionOptions {
  /// True where a query may attend to a key, or floats to add to the scores.
  OptionalTensor attn_mask = {};
  double dropout_p = 0;
  bool is_causal = false;
  /// None is 1 / sqrt(the size of a query).
  std::optional<double> scale = {};
};

struct NllLossOptions {
  OptionalTensor weight = {};
  int64_t ignore_index = -100;
  /// "mean", "sum" or "none".
  std::string_view reduction = "mean";
};

struct CrossEntropyOptions {
  OptionalTensor weight = {};
  int64_t ignore_index = -100;
  /// "mean", "sum" or "none".
  std::string_view reduction = "mean";
  double label_smoothing = 0;
};

/// input @ weight.T + bias.
Tensor linear(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {});
/// The cross-correlation of images [N, C, H, W] with filters [O, C / groups, KH, KW].
Tensor conv2d(const Tensor& input, const Tensor& weight, const OptionalTensor& bias = {},
              const ConvOptions& options = {});
/// The largest value in each window. The first of equals takes the gradient.
Tensor max_pool2d(const Tensor& input, const IntList& kernel_size, const MaxPoolOptions& options = {});
/// The mean of each window.
Tensor avg_pool2d(const Tensor& input, const IntList& kernel_size, const AvgPoolOptions& options = {});
/// The mean of each cell of a grid of `output_size` laid over the image.
Tensor adaptive_avg_pool2d(const Tensor& input, const IntList& output_size);
/// Normalises each channel. Training uses the batch's statistics, and moves the running ones towards them.
Tensor batch_norm(const Tensor& input, const OptionalTensor& running_mean, const OptionalTensor& running_var,
                  const BatchNormOptions& options = {});
/// Normalises over the last dimensions, which have `normalized_shape`.
Tensor layer_norm(const Tensor& input, const IntList& normalized_shape, const LayerNormOptions& options = {});
/// The rows of `weight` that `input` names. The row `padding_idx` gets no gradient.
Tensor embedding(const Tensor& input, const Tensor& weight, std::optional<int64_t> padding_idx = {});
/// While training, zeroes each element with probability `p`, and scales the rest by 1 / (1 - p).
Tensor dropout(const Tensor& input, double p = 0.5, bool training = true);
/// The Gaussian error linear unit; `approximate` is "none" or "tanh".
Tensor gelu(const Tensor& input, std::string_view approximate = "none");
/// Pads the last dimensions, the last first, by pairs (before, after); negative amounts crop. `mode` is "constant".
Tensor pad(const Tensor& input, const IntList& pad, std::string_view mode = "constant", Scalar value = 0);
/// softmax(query @ key.T * scale + mask) @ value. A query that may attend to nothing gives zeros.
Tensor scaled_dot_product_attention(const Tensor& query, const Tensor& key, const Tensor& value,
                                    const AttentionOptions& options = {});
/// The negative log likelihood of the classes in `target`, from log probabilities [N, C, ...].
Tensor nll_loss(const Tensor& input, const Tensor& target, const NllLossOptions& options = {});
/// The cross-entropy of logits [N, C, ...] with `target`: class indices, or probabilities of the logits' shape.
Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {});
/// The squared error; `reduction` is "mean", "sum" or "none".
Tensor mse_loss(const Tensor& input, const Tensor& target, std::string_view reduction = "mean");

}  // namespace everygrad
