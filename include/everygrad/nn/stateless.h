// The layers that hold no tensor. Each is one function, with its arguments. nn.h describes the form.
#pragma once

#include "everygrad/functional.h"
#include "everygrad/module.h"

namespace everygrad::nn {

/// The base of the layers that hold no tensor.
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

/// As `flatten`.
class Flatten : public Stateless {
 public:
  explicit Flatten(int64_t start_dim = 1, int64_t end_dim = -1);
};

/// As `unflatten`.
class Unflatten : public Stateless {
 public:
  Unflatten(int64_t dim, const IntList& unflattened_size);
};

/// As `dropout`, while training.
class Dropout : public Stateless {
 public:
  explicit Dropout(double p = 0.5, bool inplace = false);
};

/// As `dropout2d`, while training.
class Dropout2d : public Stateless {
 public:
  explicit Dropout2d(double p = 0.5, bool inplace = false);
};

/// As `interpolate`.
class Upsample : public Stateless {
 public:
  explicit Upsample(const InterpolateOptions& options = {});
};

/// As `pixel_shuffle`.
class PixelShuffle : public Stateless {
 public:
  explicit PixelShuffle(int64_t upscale_factor);
};

/// As `pixel_unshuffle`.
class PixelUnshuffle : public Stateless {
 public:
  explicit PixelUnshuffle(int64_t downscale_factor);
};

/// As `relu`.
class ReLU : public Stateless {
 public:
  explicit ReLU(bool inplace = false);
};

/// As `relu6`.
class ReLU6 : public Stateless {
 public:
  explicit ReLU6(bool inplace = false);
};

/// As `selu`.
class SELU : public Stateless {
 public:
  explicit SELU(bool inplace = false);
};

/// As `silu`.
class SiLU : public Stateless {
 public:
  explicit SiLU(bool inplace = false);
};

/// As `mish`.
class Mish : public Stateless {
 public:
  explicit Mish(bool inplace = false);
};

/// As `hardsigmoid`.
class Hardsigmoid : public Stateless {
 public:
  explicit Hardsigmoid(bool inplace = false);
};

/// As `hardswish`.
class Hardswish : public Stateless {
 public:
  explicit Hardswish(bool inplace = false);
};

/// As `sigmoid`.
class Sigmoid : public Stateless {
 public:
  Sigmoid();
};

/// As `logsigmoid`.
class LogSigmoid : public Stateless {
 public:
  LogSigmoid();
};

/// As `tanh`.
class Tanh : public Stateless {
 public:
  Tanh();
};

/// As `leaky_relu`.
class LeakyReLU : public Stateless {
 public:
  explicit LeakyReLU(double negative_slope = 0.01, bool inplace = false);
};

/// As `elu`.
class ELU : public Stateless {
 public:
  explicit ELU(double alpha = 1, bool inplace = false);
};

/// As `gelu`.
class GELU : public Stateless {
 public:
  explicit GELU(std::string_view approximate = "none");
};

/// As `glu`.
class GLU : public Stateless {
 public:
  explicit GLU(int64_t dim = -1);
};

/// As `softplus`.
class Softplus : public Stateless {
 public:
  explicit Softplus(double beta = 1, double threshold = 20);
};

/// As `hardtanh`.
class Hardtanh : public Stateless {
 public:
  explicit Hardtanh(double min_val = -1, double max_val = 1, bool inplace = false);
};

/// As `softmax`.
class Softmax : public Stateless {
 public:
  explicit Softmax(int64_t dim);
};

/// As `log_softmax`.
class LogSoftmax : public Stateless {
 public:
  explicit LogSoftmax(int64_t dim);
};

/// As `avg_pool1d`.
class AvgPool1d : public Stateless {
 public:
  explicit AvgPool1d(const IntList& kernel_size, const AvgPoolOptions& options = {});
};

/// As `adaptive_avg_pool1d`.
class AdaptiveAvgPool1d : public Stateless {
 public:
  explicit AdaptiveAvgPool1d(const OutputSize& output_size);
};

/// As `avg_pool2d`.
class AvgPool2d : public Stateless {
 public:
  explicit AvgPool2d(const IntList& kernel_size, const AvgPoolOptions& options = {});
};

/// As `adaptive_avg_pool2d`.
class AdaptiveAvgPool2d : public Stateless {
 public:
  explicit AdaptiveAvgPool2d(const OutputSize& output_size);
};

struct MaxPoolOptions {
  /// Empty is the kernel's size.
  IntList stride = {};
  IntList padding = 0;
  IntList dilation = 1;
  /// Makes `forward` throw, naming `forward_with_indices`.
  bool return_indices = false;
  bool ceil_mode = false;
};

/// The base of the pools that take the largest value.
class MaxPool : public Stateless {
 public:
  /// As `forward`, and the row-major position of each value in its signal or image.
  ValuesIndices forward_with_indices(const Tensor& input) { return with_indices_(input); }

 protected:
  MaxPool(bool return_indices, const std::function<Tensor(const Tensor&)>& function,
          std::function<ValuesIndices(const Tensor&)> with_indices);

 private:
  std::function<ValuesIndices(const Tensor&)> with_indices_;
};

/// As `max_pool1d`.
class MaxPool1d : public MaxPool {
 public:
  explicit MaxPool1d(const IntList& kernel_size, const MaxPoolOptions& options = {});
};

/// As `adaptive_max_pool1d`.
class AdaptiveMaxPool1d : public MaxPool {
 public:
  explicit AdaptiveMaxPool1d(const OutputSize& output_size, bool return_indices = false);
};

/// As `max_pool2d`.
class MaxPool2d : public MaxPool {
 public:
  explicit MaxPool2d(const IntList& kernel_size, const MaxPoolOptions& options = {});
};

/// As `adaptive_max_pool2d`.
class AdaptiveMaxPool2d : public MaxPool {
 public:
  explicit AdaptiveMaxPool2d(const OutputSize& output_size, bool return_indices = false);
};

}  // namespace everygrad::nn
