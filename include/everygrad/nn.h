// The layers of PyTorch's `torch.nn`, with its initialisation and state-dict keys.
//
// The TypeScript classes are generated from these declarations, so keep to their form: one constructor, whose options
// struct stands for PyTorch's remaining arguments in their order, then `forward`, then the public tensors.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

struct LinearOptions {
  bool bias = true;
};

struct Conv2dOptions {
  IntList stride = 1;
  IntList padding = 0;
  IntList dilation = 1;
  int64_t groups = 1;
  bool bias = true;
};

struct BatchNorm2dOptions {
  double eps = 1e-5;
  double momentum = 0.1;
  bool affine = true;
  bool track_running_stats = true;
};

struct LayerNormOptions {
  double eps = 1e-5;
  bool elementwise_affine = true;
  bool bias = true;
};

struct EmbeddingOptions {
  /// A row that starts as zeros and gets no gradient.
  std::optional<int64_t> padding_idx = {};
};

/// input @ weight.T + bias.
class Linear : public Module {
 public:
  Linear(int64_t in_features, int64_t out_features, const LinearOptions& options = {});
  Tensor forward(const Tensor& input);

  Tensor weight;
  OptionalTensor bias;
};

/// A convolution over images [N, C, H, W].
class Conv2d : public Module {
 public:
  Conv2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const Conv2dOptions& options = {});
  Tensor forward(const Tensor& input);

  Tensor weight;
  OptionalTensor bias;

 private:
  ConvOptions options_;
};

/// Normalises each channel of images [N, C, H, W], and keeps running statistics for evaluation.
class BatchNorm2d : public Module {
 public:
  explicit BatchNorm2d(int64_t num_features, const BatchNorm2dOptions& options = {});
  Tensor forward(const Tensor& input);

  OptionalTensor weight;
  OptionalTensor bias;
  OptionalTensor running_mean;
  OptionalTensor running_var;
  OptionalTensor num_batches_tracked;

 private:
  BatchNorm2dOptions options_;
};

/// Normalises over the last dimensions, which have `normalized_shape`.
class LayerNorm : public Module {
 public:
  explicit LayerNorm(const IntList& normalized_shape, const LayerNormOptions& options = {});
  Tensor forward(const Tensor& input);

  OptionalTensor weight;
  OptionalTensor bias;

 private:
  IntList normalized_shape_;
  double eps_;
};

/// A table of vectors, looked up by index.
class Embedding : public Module {
 public:
  Embedding(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingOptions& options = {});
  Tensor forward(const Tensor& input);

  Tensor weight;

 private:
  std::optional<int64_t> padding_idx_;
};

/// While training, zeroes each element with probability `p`, and scales the rest by 1 / (1 - p).
class Dropout : public Module {
 public:
  explicit Dropout(double p = 0.5);
  Tensor forward(const Tensor& input);

 private:
  double p_;
};

/// Joins the dimensions from `start_dim` to `end_dim` into one.
class Flatten : public Module {
 public:
  explicit Flatten(int64_t start_dim = 1, int64_t end_dim = -1);
  Tensor forward(const Tensor& input);

 private:
  int64_t start_dim_;
  int64_t end_dim_;
};

/// Returns its input.
class Identity : public Module {
 public:
  Identity() = default;
  Tensor forward(const Tensor& input);
};

/// max(input, 0).
class ReLU : public Module {
 public:
  ReLU() = default;
  Tensor forward(const Tensor& input);
};

/// The Gaussian error linear unit; `approximate` is "none" or "tanh".
class GELU : public Module {
 public:
  explicit GELU(std::string_view approximate = "none");
  Tensor forward(const Tensor& input);

 private:
  std::string approximate_;
};

/// The largest value in each window.
class MaxPool2d : public Module {
 public:
  explicit MaxPool2d(const IntList& kernel_size, const MaxPoolOptions& options = {});
  Tensor forward(const Tensor& input);

 private:
  IntList kernel_size_;
  MaxPoolOptions options_;
};

/// The mean of each window.
class AvgPool2d : public Module {
 public:
  explicit AvgPool2d(const IntList& kernel_size, const AvgPoolOptions& options = {});
  Tensor forward(const Tensor& input);

 private:
  IntList kernel_size_;
  AvgPoolOptions options_;
};

/// The mean of each cell of a grid of `output_size` laid over the image.
class AdaptiveAvgPool2d : public Module {
 public:
  explicit AdaptiveAvgPool2d(const IntList& output_size);
  Tensor forward(const Tensor& input);

 private:
  IntList output_size_;
};

namespace utils {

/// Scales the gradients so that their joint norm is at most `max_norm`, and returns the norm they had.
Tensor clip_grad_norm_(const std::vector<Tensor>& parameters, double max_norm, double norm_type = 2);

}  // namespace utils

}  // namespace everygrad::nn
