// The layers that have parameters, but for the recurrent ones and attention. nn.h describes the form.
#pragma once

#include <string>

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

struct LinearOptions {
  bool bias = true;
};

struct ConvOptions {
  IntList stride = 1;
  Padding padding = 0;
  IntList dilation = 1;
  int64_t groups = 1;
  bool bias = true;
  /// "zeros", "reflect", "replicate" or "circular".
  std::string padding_mode = "zeros";
};

struct ConvTransposeOptions {
  IntList stride = 1;
  IntList padding = 0;
  IntList output_padding = 0;
  int64_t groups = 1;
  bool bias = true;
  IntList dilation = 1;
  /// Only "zeros".
  std::string padding_mode = "zeros";
};

struct BatchNormOptions {
  double eps = 1e-5;
  /// None keeps the plain average of all batches.
  std::optional<double> momentum = 0.1;
  bool affine = true;
  bool track_running_stats = true;
  bool bias = true;
};

struct InstanceNormOptions {
  double eps = 1e-5;
  /// None leaves the running statistics as they are.
  std::optional<double> momentum = 0.1;
  bool affine = false;
  bool track_running_stats = false;
  bool bias = true;
};

struct GroupNormOptions {
  double eps = 1e-5;
  bool affine = true;
  bool bias = true;
};

struct LayerNormOptions {
  double eps = 1e-5;
  bool elementwise_affine = true;
  bool bias = true;
};

struct RMSNormOptions {
  /// None is float32's epsilon.
  std::optional<double> eps = {};
  bool elementwise_affine = true;
};

/// input @ weight.T + bias.
class Linear : public Layer {
 public:
  Linear(int64_t in_features, int64_t out_features, const LinearOptions& options = {});
  Tensor forward(const Tensor& input) override;

  Tensor weight;
  OptionalTensor bias;

 private:
  friend class LoRA;
  /// If there is one, its output is added to this layer's.
  std::shared_ptr<Layer> adapter_;
};

/// A table of vectors, looked up by index. The row `padding_idx` starts as zeros.
class Embedding : public Layer {
 public:
  Embedding(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingOptions& options = {});
  Tensor forward(const Tensor& input) override;

  Tensor weight;

 private:
  EmbeddingOptions options_;
};

/// A leaky ReLU with learnt slopes: one for all channels, or one for each.
class PReLU : public Layer {
 public:
  explicit PReLU(int64_t num_parameters = 1, double init = 0.25);
  Tensor forward(const Tensor& input) override;

  Tensor weight;
};

/// The base of the convolutions.
class Convolution : public Layer {
 public:
  Tensor forward(const Tensor& input) override;

  Tensor weight;
  OptionalTensor bias;

 protected:
  Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
              const ConvOptions& options);
  Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
              const ConvTransposeOptions& options);

 private:
  void make_parameters(size_t rank, IntList channels, int64_t groups, const IntList& kernel_size, int64_t biases);
  std::function<Tensor(const Tensor&)> convolve_;
};

/// A convolution over signals [N, C, L].
class Conv1d : public Convolution {
 public:
  Conv1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options = {});
};

/// A convolution over images [N, C, H, W].
class Conv2d : public Convolution {
 public:
  Conv2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options = {});
};

/// A transposed convolution over signals [N, C, L].
class ConvTranspose1d : public Convolution {
 public:
  ConvTranspose1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                  const ConvTransposeOptions& options = {});
};

/// A transposed convolution over images [N, C, H, W].
class ConvTranspose2d : public Convolution {
 public:
  ConvTranspose2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                  const ConvTransposeOptions& options = {});
};

/// The base of the norms that can keep running statistics.
class ChannelNorm : public Layer {
 public:
  Tensor forward(const Tensor& input) override;

  OptionalTensor weight;
  OptionalTensor bias;
  OptionalTensor running_mean;
  OptionalTensor running_var;
  OptionalTensor num_batches_tracked;

 protected:
  /// It takes inputs of `ranks`.
  ChannelNorm(const char* name, const IntList& ranks, int64_t num_features, const BatchNormOptions& options);
  ChannelNorm(const char* name, const IntList& ranks, int64_t num_features, const InstanceNormOptions& options);

 private:
  Tensor normalize_batch(const Tensor& input);

  const char* name_;
  IntList ranks_;
  BatchNormOptions options_;
  bool per_sample_ = false;
};

/// Normalises each channel of [N, C] or [N, C, L], and keeps running statistics for evaluation.
class BatchNorm1d : public ChannelNorm {
 public:
  explicit BatchNorm1d(int64_t num_features, const BatchNormOptions& options = {});
};

/// Normalises each channel of images [N, C, H, W], and keeps running statistics for evaluation.
class BatchNorm2d : public ChannelNorm {
 public:
  explicit BatchNorm2d(int64_t num_features, const BatchNormOptions& options = {});
};

/// Normalises each channel of each signal.
class InstanceNorm1d : public ChannelNorm {
 public:
  explicit InstanceNorm1d(int64_t num_features, const InstanceNormOptions& options = {});
};

/// Normalises each channel of each image.
class InstanceNorm2d : public ChannelNorm {
 public:
  explicit InstanceNorm2d(int64_t num_features, const InstanceNormOptions& options = {});
};

/// Normalises each group of channels of each sample.
class GroupNorm : public Layer {
 public:
  GroupNorm(int64_t num_groups, int64_t num_channels, const GroupNormOptions& options = {});
  Tensor forward(const Tensor& input) override;

  OptionalTensor weight;
  OptionalTensor bias;

 private:
  int64_t num_groups_;
  double eps_;
};

/// Normalises over the last dimensions, which have `normalized_shape`.
class LayerNorm : public Layer {
 public:
  explicit LayerNorm(const IntList& normalized_shape, const LayerNormOptions& options = {});
  Tensor forward(const Tensor& input) override;

  OptionalTensor weight;
  OptionalTensor bias;

 private:
  IntList normalized_shape_;
  double eps_;
};

/// Divides by the root mean square over the last dimensions, which have `normalized_shape`.
class RMSNorm : public Layer {
 public:
  explicit RMSNorm(const IntList& normalized_shape, const RMSNormOptions& options = {});
  Tensor forward(const Tensor& input) override;

  OptionalTensor weight;

 private:
  IntList normalized_shape_;
  std::optional<double> eps_;
};

}  // namespace everygrad::nn
