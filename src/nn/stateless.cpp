#include "everygrad/nn/stateless.h"

#include "base/check.h"
#include "everygrad/ops.h"

namespace everygrad::nn {
namespace {

everygrad::MaxPoolOptions for_function(const MaxPoolOptions& options) {
  return {options.stride, options.padding, options.dilation, options.ceil_mode};
}

}  // namespace

Identity::Identity() : Stateless([](const Tensor& x) { return x; }) {}

Flatten::Flatten(int64_t start_dim, int64_t end_dim)
    : Stateless([=](const Tensor& x) { return flatten(x, start_dim, end_dim); }) {}

Unflatten::Unflatten(int64_t dim, const IntList& unflattened_size)
    : Stateless([=](const Tensor& x) { return unflatten(x, dim, unflattened_size); }) {}

Dropout::Dropout(double p, bool inplace)
    : Stateless([=, this](const Tensor& x) { return dropout(x, p, training(), inplace); }) {
  check(p >= 0 && p <= 1, "Dropout: p must be from 0 to 1: ", p);
}

Dropout2d::Dropout2d(double p, bool inplace)
    : Stateless([=, this](const Tensor& x) { return dropout2d(x, p, training(), inplace); }) {
  check(p >= 0 && p <= 1, "Dropout2d: p must be from 0 to 1: ", p);
}

Upsample::Upsample(const InterpolateOptions& options)
    : Stateless([=](const Tensor& x) { return interpolate(x, options); }) {}

PixelShuffle::PixelShuffle(int64_t upscale_factor)
    : Stateless([=](const Tensor& x) { return pixel_shuffle(x, upscale_factor); }) {}

PixelUnshuffle::PixelUnshuffle(int64_t downscale_factor)
    : Stateless([=](const Tensor& x) { return pixel_unshuffle(x, downscale_factor); }) {}

ReLU::ReLU(bool inplace) : Stateless([=](const Tensor& x) { return relu(x, inplace); }) {}

ReLU6::ReLU6(bool inplace) : Stateless([=](const Tensor& x) { return relu6(x, inplace); }) {}

SELU::SELU(bool inplace) : Stateless([=](const Tensor& x) { return selu(x, inplace); }) {}

SiLU::SiLU(bool inplace) : Stateless([=](const Tensor& x) { return silu(x, inplace); }) {}

Mish::Mish(bool inplace) : Stateless([=](const Tensor& x) { return mish(x, inplace); }) {}

Hardsigmoid::Hardsigmoid(bool inplace) : Stateless([=](const Tensor& x) { return hardsigmoid(x, inplace); }) {}

Hardswish::Hardswish(bool inplace) : Stateless([=](const Tensor& x) { return hardswish(x, inplace); }) {}

Sigmoid::Sigmoid() : Stateless([](const Tensor& x) { return sigmoid(x); }) {}

LogSigmoid::LogSigmoid() : Stateless([](const Tensor& x) { return logsigmoid(x); }) {}

Tanh::Tanh() : Stateless([](const Tensor& x) { return tanh(x); }) {}

LeakyReLU::LeakyReLU(double negative_slope, bool inplace)
    : Stateless([=](const Tensor& x) { return leaky_relu(x, negative_slope, inplace); }) {}

ELU::ELU(double alpha, bool inplace) : Stateless([=](const Tensor& x) { return elu(x, alpha, inplace); }) {}

GELU::GELU(std::string_view approximate)
    : Stateless([form = std::string(approximate)](const Tensor& x) { return gelu(x, form); }) {}

GLU::GLU(int64_t dim) : Stateless([=](const Tensor& x) { return glu(x, dim); }) {}

Softplus::Softplus(double beta, double threshold)
    : Stateless([=](const Tensor& x) { return softplus(x, beta, threshold); }) {}

Hardtanh::Hardtanh(double min_val, double max_val, bool inplace)
    : Stateless([=](const Tensor& x) { return hardtanh(x, min_val, max_val, inplace); }) {}

Softmax::Softmax(int64_t dim) : Stateless([=](const Tensor& x) { return softmax(x, dim); }) {}

LogSoftmax::LogSoftmax(int64_t dim) : Stateless([=](const Tensor& x) { return log_softmax(x, dim); }) {}

AvgPool1d::AvgPool1d(const IntList& kernel_size, const AvgPoolOptions& options)
    : Stateless([=](const Tensor& x) { return avg_pool1d(x, kernel_size, options); }) {}

AdaptiveAvgPool1d::AdaptiveAvgPool1d(const OutputSize& output_size)
    : Stateless([=](const Tensor& x) { return adaptive_avg_pool1d(x, output_size); }) {}

AvgPool2d::AvgPool2d(const IntList& kernel_size, const AvgPoolOptions& options)
    : Stateless([=](const Tensor& x) { return avg_pool2d(x, kernel_size, options); }) {}

AdaptiveAvgPool2d::AdaptiveAvgPool2d(const OutputSize& output_size)
    : Stateless([=](const Tensor& x) { return adaptive_avg_pool2d(x, output_size); }) {}

MaxPool::MaxPool(bool return_indices, const std::function<Tensor(const Tensor&)>& function,
                 std::function<ValuesIndices(const Tensor&)> with_indices)
    : Stateless([=](const Tensor& x) {
        check(!return_indices, "forward: it gives one tensor; with return_indices, call forward_with_indices");
        return function(x);
      }),
      with_indices_(std::move(with_indices)) {}

MaxPool1d::MaxPool1d(const IntList& kernel_size, const MaxPoolOptions& options)
    : MaxPool(
          options.return_indices, [=](const Tensor& x) { return max_pool1d(x, kernel_size, for_function(options)); },
          [=](const Tensor& x) { return max_pool1d_with_indices(x, kernel_size, for_function(options)); }) {}

AdaptiveMaxPool1d::AdaptiveMaxPool1d(const OutputSize& output_size, bool return_indices)
    : MaxPool(
          return_indices, [=](const Tensor& x) { return adaptive_max_pool1d(x, output_size); },
          [=](const Tensor& x) { return adaptive_max_pool1d_with_indices(x, output_size); }) {}

MaxPool2d::MaxPool2d(const IntList& kernel_size, const MaxPoolOptions& options)
    : MaxPool(
          options.return_indices, [=](const Tensor& x) { return max_pool2d(x, kernel_size, for_function(options)); },
          [=](const Tensor& x) { return max_pool2d_with_indices(x, kernel_size, for_function(options)); }) {}

AdaptiveMaxPool2d::AdaptiveMaxPool2d(const OutputSize& output_size, bool return_indices)
    : MaxPool(
          return_indices, [=](const Tensor& x) { return adaptive_max_pool2d(x, output_size); },
          [=](const Tensor& x) { return adaptive_max_pool2d_with_indices(x, output_size); }) {}

}  // namespace everygrad::nn
