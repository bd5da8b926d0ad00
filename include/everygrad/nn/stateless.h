// Layers without parameters or buffers. Each wraps one function. Declarations follow the conventions in nn.h.
#pragma once

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

/// The base class of the layers without parameters or buffers.
class Stateless : public Layer {
 public:
  Tensor forward(const Tensor& input) override { return function_(input); }

 protected:
  explicit Stateless(std::function<Tensor(const Tensor&)> function) : function_(std::move(function)) {}

 private:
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

}  // namespace everygrad::nn
