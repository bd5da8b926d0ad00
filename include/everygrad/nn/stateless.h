// Layers without parameters or buffers. Each wraps one function. Declarations follow the conventions in nn.h.
#pragma once

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

/// The base class of the layers without parameters or buffers.
class Stateless : public HookableLayer {
 protected:
  explicit Stateless(std::function<Tensor(const Tensor&)> function) : function_(std::move(function)) {}

 private:
  Tensor compute(const Tensor& input) override { return function_(input); }

  std::function<Tensor(const Tensor&)> function_;
};

/// Returns its input.
class Identity : public Stateless {
 public:
  Identity();
};

/// Applies `flatten`.
class Flatten : public Stateless {
 public:
  explicit Flatten(int64_t start_dim = 1, int64_t end_dim = -1);
};

/// Applies `unflatten`.
class Unflatten : public Stateless {
 public:
  Unflatten(int64_t dim, const IntList& unflattened_size);
};

/// Applies `dropout` in training mode.
class Dropout : public Stateless {
 public:
  explicit Dropout(double p = 0.5, bool inplace = false);
};

/// Applies `dropout2d` in training mode.
class Dropout2d : public Stateless {
 public:
  explicit Dropout2d(double p = 0.5, bool inplace = false);
};

/// Applies `interpolate`.
class Upsample : public Stateless {
 public:
  explicit Upsample(const InterpolateOptions& options = {});
};

/// Applies `pixel_shuffle`.
class PixelShuffle : public Stateless {
 public:
  explicit PixelShuffle(int64_t upscale_factor);
};

/// Applies `pixel_unshuffle`.
class PixelUnshuffle : public Stateless {
 public:
  explicit PixelUnshuffle(int64_t downscale_factor);
};

/// Applies `relu`.
class ReLU : public Stateless {
 public:
  explicit ReLU(bool inplace = false);
};

/// Applies `relu6`.
class ReLU6 : public Stateless {
 public:
  explicit ReLU6(bool inplace = false);
};

/// Applies `selu`.
class SELU : public Stateless {
 public:
  explicit SELU(bool inplace = false);
};

/// Applies `silu`.
class SiLU : public Stateless {
 public:
  explicit SiLU(bool inplace = false);
};

/// Applies `mish`.
class Mish : public Stateless {
 public:
  explicit Mish(bool inplace = false);
};

/// Applies `hardsigmoid`.
class Hardsigmoid : public Stateless {
 public:
  explicit Hardsigmoid(bool inplace = false);
};

/// Applies `hardswish`.
class Hardswish : public Stateless {
 public:
  explicit Hardswish(bool inplace = false);
};

/// Applies `sigmoid`.
class Sigmoid : public Stateless {
 public:
  Sigmoid();
};

/// Applies `logsigmoid`.
class LogSigmoid : public Stateless {
 public:
  LogSigmoid();
};

/// Applies `tanh`.
class Tanh : public Stateless {
 public:
  Tanh();
};

/// Applies `leaky_relu`.
class LeakyReLU : public Stateless {
 public:
  explicit LeakyReLU(double negative_slope = 0.01, bool inplace = false);
};

/// Applies `elu`.
class ELU : public Stateless {
 public:
  explicit ELU(double alpha = 1, bool inplace = false);
};

/// Applies `gelu`.
class GELU : public Stateless {
 public:
  explicit GELU(std::string_view approximate = "none");
};

/// Applies `glu`.
class GLU : public Stateless {
 public:
  explicit GLU(int64_t dim = -1);
};

/// Applies `softplus`.
class Softplus : public Stateless {
 public:
  explicit Softplus(double beta = 1, double threshold = 20);
};

/// Applies `hardtanh`.
class Hardtanh : public Stateless {
 public:
  explicit Hardtanh(double min_val = -1, double max_val = 1, bool inplace = false);
};

/// Applies `softmax`.
class Softmax : public Stateless {
 public:
  explicit Softmax(int64_t dim);
};

/// Applies `log_softmax`.
class LogSoftmax : public Stateless {
 public:
  explicit LogSoftmax(int64_t dim);
};

/// Applies `avg_pool1d`.
class AvgPool1d : public Stateless {
 public:
  explicit AvgPool1d(const IntList& kernel_size, const AvgPoolOptions& options = {});
};

/// Applies `adaptive_avg_pool1d`.
class AdaptiveAvgPool1d : public Stateless {
 public:
  explicit AdaptiveAvgPool1d(const OutputSize& output_size);
};

/// Applies `avg_pool2d`.
class AvgPool2d : public Stateless {
 public:
  explicit AvgPool2d(const IntList& kernel_size, const AvgPoolOptions& options = {});
};

/// Applies `adaptive_avg_pool2d`.
class AdaptiveAvgPool2d : public Stateless {
 public:
  explicit AdaptiveAvgPool2d(const OutputSize& output_size);
};

/// Applies `celu`.
class CELU : public Stateless {
 public:
  explicit CELU(double alpha = 1, bool inplace = false);
};

/// Applies `threshold`.
class Threshold : public Stateless {
 public:
  Threshold(double threshold, double value, bool inplace = false);
};

/// Applies `hardshrink`.
class Hardshrink : public Stateless {
 public:
  explicit Hardshrink(double lambd = 0.5);
};

/// Applies `softshrink`.
class Softshrink : public Stateless {
 public:
  explicit Softshrink(double lambd = 0.5);
};

/// Applies `tanhshrink`.
class Tanhshrink : public Stateless {
 public:
  Tanhshrink();
};

/// Applies `softsign`.
class Softsign : public Stateless {
 public:
  Softsign();
};

/// Applies `softmin`.
class Softmin : public Stateless {
 public:
  explicit Softmin(int64_t dim);
};

/// Applies `dropout1d` in training mode.
class Dropout1d : public Stateless {
 public:
  explicit Dropout1d(double p = 0.5, bool inplace = false);
};

/// Applies `dropout3d` in training mode.
class Dropout3d : public Stateless {
 public:
  explicit Dropout3d(double p = 0.5, bool inplace = false);
};

/// Applies `avg_pool3d`.
class AvgPool3d : public Stateless {
 public:
  explicit AvgPool3d(const IntList& kernel_size, const AvgPoolOptions& options = {});
};

/// Applies `adaptive_avg_pool3d`.
class AdaptiveAvgPool3d : public Stateless {
 public:
  explicit AdaptiveAvgPool3d(const OutputSize& output_size);
};

/// Applies `channel_shuffle`.
class ChannelShuffle : public Stateless {
 public:
  explicit ChannelShuffle(int64_t groups);
};

/// Applies `local_response_norm`.
class LocalResponseNorm : public Stateless {
 public:
  explicit LocalResponseNorm(int64_t size, double alpha = 1e-4, double beta = 0.75, double k = 1);
};

/// Applies `unfold`.
class Unfold : public Stateless {
 public:
  explicit Unfold(const IntList& kernel_size, const FoldOptions& options = {});
};

/// Applies `fold`.
class Fold : public Stateless {
 public:
  Fold(const IntList& output_size, const IntList& kernel_size, const FoldOptions& options = {});
};

/// Pads the last dimension with zeros.
class ZeroPad1d : public Stateless {
 public:
  explicit ZeroPad1d(const IntList& padding);
};

/// Pads the last two dimensions with zeros.
class ZeroPad2d : public Stateless {
 public:
  explicit ZeroPad2d(const IntList& padding);
};

/// Pads the last dimension with `value`.
class ConstantPad1d : public Stateless {
 public:
  ConstantPad1d(const IntList& padding, double value);
};

/// Pads the last two dimensions with `value`.
class ConstantPad2d : public Stateless {
 public:
  ConstantPad2d(const IntList& padding, double value);
};

/// Pads the last dimension with a reflection.
class ReflectionPad1d : public Stateless {
 public:
  explicit ReflectionPad1d(const IntList& padding);
};

/// Pads the last two dimensions with a reflection.
class ReflectionPad2d : public Stateless {
 public:
  explicit ReflectionPad2d(const IntList& padding);
};

/// Pads the last dimension with copies of the edge.
class ReplicationPad1d : public Stateless {
 public:
  explicit ReplicationPad1d(const IntList& padding);
};

/// Pads the last two dimensions with copies of the edge.
class ReplicationPad2d : public Stateless {
 public:
  explicit ReplicationPad2d(const IntList& padding);
};

/// Pads the last dimension with the opposite end.
class CircularPad1d : public Stateless {
 public:
  explicit CircularPad1d(const IntList& padding);
};

/// Pads the last two dimensions with the opposite end.
class CircularPad2d : public Stateless {
 public:
  explicit CircularPad2d(const IntList& padding);
};

struct MaxPoolOptions {
  /// Defaults to `kernel_size`.
  IntList stride = {};
  IntList padding = 0;
  IntList dilation = 1;
  /// If true, `forward` throws. Call `forward_with_indices` instead.
  bool return_indices = false;
  bool ceil_mode = false;
};

/// The base class of the max pooling layers.
class MaxPool : public Stateless {
 public:
  /// Like `forward`, but also returns the index of each maximum in the flattened spatial dimensions.
  ValuesIndices forward_with_indices(const Tensor& input) { return with_indices_(input); }

 protected:
  MaxPool(bool return_indices, const std::function<Tensor(const Tensor&)>& function,
          std::function<ValuesIndices(const Tensor&)> with_indices);

 private:
  std::function<ValuesIndices(const Tensor&)> with_indices_;
};

/// Applies `max_pool1d`.
class MaxPool1d : public MaxPool {
 public:
  explicit MaxPool1d(const IntList& kernel_size, const MaxPoolOptions& options = {});
};

/// Applies `adaptive_max_pool1d`.
class AdaptiveMaxPool1d : public MaxPool {
 public:
  explicit AdaptiveMaxPool1d(const OutputSize& output_size, bool return_indices = false);
};

/// Applies `max_pool2d`.
class MaxPool2d : public MaxPool {
 public:
  explicit MaxPool2d(const IntList& kernel_size, const MaxPoolOptions& options = {});
};

/// Applies `adaptive_max_pool2d`.
class AdaptiveMaxPool2d : public MaxPool {
 public:
  explicit AdaptiveMaxPool2d(const OutputSize& output_size, bool return_indices = false);
};

/// Applies `max_pool3d`.
class MaxPool3d : public MaxPool {
 public:
  explicit MaxPool3d(const IntList& kernel_size, const MaxPoolOptions& options = {});
};

/// The base class of the layers that undo max pooling.
class MaxUnpool : public Module {
 public:
  Tensor forward(const Tensor& input, const Tensor& indices, const IntList& output_size = {});

 protected:
  MaxUnpool(decltype(&max_unpool2d) function, const IntList& kernel_size, const MaxUnpoolOptions& options)
      : function_(function), kernel_size_(kernel_size), options_(options) {}

 private:
  decltype(&max_unpool2d) function_;
  IntList kernel_size_;
  MaxUnpoolOptions options_;
};

/// Applies `max_unpool1d`.
class MaxUnpool1d : public MaxUnpool {
 public:
  explicit MaxUnpool1d(const IntList& kernel_size, const IntList& stride = {}, const IntList& padding = 0);
};

/// Applies `max_unpool2d`.
class MaxUnpool2d : public MaxUnpool {
 public:
  explicit MaxUnpool2d(const IntList& kernel_size, const IntList& stride = {}, const IntList& padding = 0);
};

/// Applies `max_unpool3d`.
class MaxUnpool3d : public MaxUnpool {
 public:
  explicit MaxUnpool3d(const IntList& kernel_size, const IntList& stride = {}, const IntList& padding = 0);
};

/// The base class of the layers that compare two tensors.
class Comparison : public Module {
 public:
  Tensor forward(const Tensor& x1, const Tensor& x2) { return function_(x1, x2); }

 protected:
  explicit Comparison(std::function<Tensor(const Tensor&, const Tensor&)> function) : function_(std::move(function)) {}

 private:
  std::function<Tensor(const Tensor&, const Tensor&)> function_;
};

/// Computes `cosine_similarity`.
class CosineSimilarity : public Comparison {
 public:
  explicit CosineSimilarity(int64_t dim = 1, double eps = 1e-8);
};

/// Computes `pairwise_distance`.
class PairwiseDistance : public Comparison {
 public:
  explicit PairwiseDistance(double p = 2, double eps = 1e-6, bool keepdim = false);
};

}  // namespace everygrad::nn
