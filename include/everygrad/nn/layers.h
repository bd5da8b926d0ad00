// Layers with parameters, except recurrent layers and attention. Declarations follow the conventions in nn.h.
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
  /// Must be "zeros".
  std::string padding_mode = "zeros";
};

struct EmbeddingBagOptions {
  std::optional<double> max_norm = {};
  double norm_type = 2;
  bool scale_grad_by_freq = false;
  /// "sum", "mean" or "max".
  std::string mode = "mean";
  bool sparse = false;
  bool include_last_offset = false;
  std::optional<int64_t> padding_idx = {};
};

struct BatchNormOptions {
  double eps = 1e-5;
  /// Pass none for a cumulative average over all batches.
  std::optional<double> momentum = 0.1;
  bool affine = true;
  bool track_running_stats = true;
  bool bias = true;
};

struct InstanceNormOptions {
  double eps = 1e-5;
  /// Pass none to leave the running statistics unchanged.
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
  /// Defaults to float32's machine epsilon.
  std::optional<double> eps = {};
  bool elementwise_affine = true;
};

/// Computes input @ weight.T + bias.
class Linear : public HookableLayer {
 public:
  Linear(int64_t in_features, int64_t out_features, const LinearOptions& options = {});

  Tensor weight;
  OptionalTensor bias;
  /// Internal: whether it is in a pretrained model's head for a task. A LoRA trains and saves such a layer whole.
  bool is_task_head = false;
  /// Internal: its path in a pretrained model, and the path that PEFT knows it by. Both are empty if they are the same,
  /// and the second is if PEFT has no such layer.
  std::pair<std::string, std::string> peft_renaming;

 private:
  Tensor compute(const Tensor& input) override;

  friend class LoRA;
  /// An optional LoRA adapter, whose output is added to this layer's output.
  std::shared_ptr<Layer> adapter_;
};

/// A lookup table of embedding vectors. Row `padding_idx` is initialised to zeros.
class Embedding : public HookableLayer {
 public:
  Embedding(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingOptions& options = {});

  Tensor weight;
  /// Internal: whether its rows are a pretrained model's tokens, and not positions or segments.
  bool is_token_table = false;

 private:
  Tensor compute(const Tensor& input) override;

  EmbeddingOptions options_;
};

/// A lookup table whose rows `embedding_bag` combines.
class EmbeddingBag : public Module {
 public:
  EmbeddingBag(int64_t num_embeddings, int64_t embedding_dim, const EmbeddingBagOptions& options = {});
  Tensor forward(const Tensor& input, const OptionalTensor& offsets = {},
                 const OptionalTensor& per_sample_weights = {});

  Tensor weight;

 private:
  EmbeddingBagOptions options_;
};

/// Computes `bilinear`.
class Bilinear : public Module {
 public:
  Bilinear(int64_t in1_features, int64_t in2_features, int64_t out_features, const LinearOptions& options = {});
  Tensor forward(const Tensor& input1, const Tensor& input2);

  Tensor weight;
  OptionalTensor bias;
};

/// A leaky ReLU with a learned slope: one for all channels, or one per channel.
class PReLU : public HookableLayer {
 public:
  explicit PReLU(int64_t num_parameters = 1, double init = 0.25);

  Tensor weight;

 private:
  Tensor compute(const Tensor& input) override;
};

/// The base class of the convolutions.
class Convolution : public HookableLayer {
 public:
  Tensor weight;
  OptionalTensor bias;
  /// Internal.
  bool is_transposed = false;

 protected:
  Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
              const ConvOptions& options);
  Convolution(const char* name, size_t rank, int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
              const ConvTransposeOptions& options);

 private:
  Tensor compute(const Tensor& input) override;

  void make_parameters(size_t rank, IntList channels, int64_t groups, const IntList& kernel_size, int64_t biases);
  friend class LoRA;
  /// Takes the input, a weight and a bias.
  std::function<Tensor(const Tensor&, const Tensor&, const Tensor&)> convolve_;
  int64_t groups_ = 1;
  /// As in `Linear`.
  std::shared_ptr<Layer> adapter_;
};

/// A 1-D convolution over an input [N, C, L].
class Conv1d : public Convolution {
 public:
  Conv1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options = {});
};

/// A 2-D convolution over an input [N, C, H, W].
class Conv2d : public Convolution {
 public:
  Conv2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options = {});
};

/// A 3-D convolution over an input [N, C, D, H, W].
class Conv3d : public Convolution {
 public:
  Conv3d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size, const ConvOptions& options = {});
};

/// A 1-D transposed convolution over an input [N, C, L].
class ConvTranspose1d : public Convolution {
 public:
  ConvTranspose1d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                  const ConvTransposeOptions& options = {});
};

/// A 2-D transposed convolution over an input [N, C, H, W].
class ConvTranspose2d : public Convolution {
 public:
  ConvTranspose2d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                  const ConvTransposeOptions& options = {});
};

/// A 3-D transposed convolution over an input [N, C, D, H, W].
class ConvTranspose3d : public Convolution {
 public:
  ConvTranspose3d(int64_t in_channels, int64_t out_channels, const IntList& kernel_size,
                  const ConvTransposeOptions& options = {});
};

/// The base class of batch norm and instance norm, which can track running statistics.
class ChannelNorm : public HookableLayer {
 public:
  OptionalTensor weight;
  OptionalTensor bias;
  OptionalTensor running_mean;
  OptionalTensor running_var;
  OptionalTensor num_batches_tracked;

 protected:
  /// `ranks` lists the numbers of dimensions that an input may have.
  ChannelNorm(const char* name, const IntList& ranks, int64_t num_features, const BatchNormOptions& options);
  ChannelNorm(const char* name, const IntList& ranks, int64_t num_features, const InstanceNormOptions& options);

 private:
  Tensor compute(const Tensor& input) override;

  Tensor normalize_batch(const Tensor& input);

  const char* name_;
  IntList ranks_;
  BatchNormOptions options_;
  bool per_sample_ = false;
};

/// Normalises each channel of an input [N, C] or [N, C, L], and tracks running statistics for evaluation.
class BatchNorm1d : public ChannelNorm {
 public:
  explicit BatchNorm1d(int64_t num_features, const BatchNormOptions& options = {});
};

/// Normalises each channel of an input [N, C, H, W], and tracks running statistics for evaluation.
class BatchNorm2d : public ChannelNorm {
 public:
  explicit BatchNorm2d(int64_t num_features, const BatchNormOptions& options = {});
};

/// Like `BatchNorm2d`, for an input [N, C, D, H, W].
class BatchNorm3d : public ChannelNorm {
 public:
  explicit BatchNorm3d(int64_t num_features, const BatchNormOptions& options = {});
};

/// Normalises each channel of each sample in an input [N, C, L] or [C, L].
class InstanceNorm1d : public ChannelNorm {
 public:
  explicit InstanceNorm1d(int64_t num_features, const InstanceNormOptions& options = {});
};

/// Normalises each channel of each sample in an input [N, C, H, W] or [C, H, W].
class InstanceNorm2d : public ChannelNorm {
 public:
  explicit InstanceNorm2d(int64_t num_features, const InstanceNormOptions& options = {});
};

/// Like `InstanceNorm2d`, for an input [N, C, D, H, W] or [C, D, H, W].
class InstanceNorm3d : public ChannelNorm {
 public:
  explicit InstanceNorm3d(int64_t num_features, const InstanceNormOptions& options = {});
};

/// Normalises each group of channels of each sample.
class GroupNorm : public HookableLayer {
 public:
  GroupNorm(int64_t num_groups, int64_t num_channels, const GroupNormOptions& options = {});

  OptionalTensor weight;
  OptionalTensor bias;

 private:
  Tensor compute(const Tensor& input) override;

  int64_t num_groups_;
  double eps_;
};

/// Normalises over the last dimensions, which must match `normalized_shape`.
class LayerNorm : public HookableLayer {
 public:
  explicit LayerNorm(const IntList& normalized_shape, const LayerNormOptions& options = {});

  OptionalTensor weight;
  OptionalTensor bias;

 private:
  Tensor compute(const Tensor& input) override;

  IntList normalized_shape_;
  double eps_;
};

/// Divides by the root mean square over the last dimensions, which must match `normalized_shape`.
class RMSNorm : public HookableLayer {
 public:
  explicit RMSNorm(const IntList& normalized_shape, const RMSNormOptions& options = {});

  OptionalTensor weight;

 private:
  Tensor compute(const Tensor& input) override;

  IntList normalized_shape_;
  std::optional<double> eps_;
};

}  // namespace everygrad::nn
