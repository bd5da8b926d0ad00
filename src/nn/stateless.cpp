#include "everygrad/nn/stateless.h"

#include "base/check.h"
#include "everygrad/ops.h"

namespace everygrad::nn {
namespace {

everygrad::MaxPoolOptions for_function(const MaxPoolOptions& options) {
  return {options.stride, options.padding, options.dilation, options.ceil_mode};
}

/// `padding` is one number for every side of `rank` dimensions, or as `pad` takes it.
std::function<Tensor(const Tensor&)> padder(size_t rank, const IntList& padding, const char* mode, double value = 0) {
  check(padding.size() == 1 || padding.size() == 2 * rank, "the padding must be one number or ", 2 * rank, ": ",
        padding);
  const IntList sides = padding.size() == 1 ? IntList::filled(2 * rank, padding[0]) : padding;
  return [=](const Tensor& x) { return pad(x, sides, mode, value); };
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

CELU::CELU(double alpha, bool inplace) : Stateless([=](const Tensor& x) { return celu(x, alpha, inplace); }) {}

Threshold::Threshold(double threshold, double value, bool inplace)
    : Stateless([=](const Tensor& x) { return everygrad::threshold(x, threshold, value, inplace); }) {}

Hardshrink::Hardshrink(double lambd) : Stateless([=](const Tensor& x) { return hardshrink(x, lambd); }) {}

Softshrink::Softshrink(double lambd) : Stateless([=](const Tensor& x) { return softshrink(x, lambd); }) {}

Tanhshrink::Tanhshrink() : Stateless([](const Tensor& x) { return tanhshrink(x); }) {}

Softsign::Softsign() : Stateless([](const Tensor& x) { return softsign(x); }) {}

Softmin::Softmin(int64_t dim) : Stateless([=](const Tensor& x) { return softmin(x, dim); }) {}

Dropout1d::Dropout1d(double p, bool inplace)
    : Stateless([=, this](const Tensor& x) { return dropout1d(x, p, training(), inplace); }) {}

Dropout3d::Dropout3d(double p, bool inplace)
    : Stateless([=, this](const Tensor& x) { return dropout3d(x, p, training(), inplace); }) {}

AvgPool3d::AvgPool3d(const IntList& kernel_size, const AvgPoolOptions& options)
    : Stateless([=](const Tensor& x) { return avg_pool3d(x, kernel_size, options); }) {}

AdaptiveAvgPool3d::AdaptiveAvgPool3d(const OutputSize& output_size)
    : Stateless([=](const Tensor& x) { return adaptive_avg_pool3d(x, output_size); }) {}

ChannelShuffle::ChannelShuffle(int64_t groups)
    : Stateless([=](const Tensor& x) { return channel_shuffle(x, groups); }) {}

LocalResponseNorm::LocalResponseNorm(int64_t size, double alpha, double beta, double k)
    : Stateless([=](const Tensor& x) { return local_response_norm(x, size, alpha, beta, k); }) {}

Unfold::Unfold(const IntList& kernel_size, const FoldOptions& options)
    : Stateless([=](const Tensor& x) { return unfold(x, kernel_size, options); }) {}

Fold::Fold(const IntList& output_size, const IntList& kernel_size, const FoldOptions& options)
    : Stateless([=](const Tensor& x) { return fold(x, output_size, kernel_size, options); }) {}

ZeroPad1d::ZeroPad1d(const IntList& padding) : Stateless(padder(1, padding, "constant")) {}

ZeroPad2d::ZeroPad2d(const IntList& padding) : Stateless(padder(2, padding, "constant")) {}

ConstantPad1d::ConstantPad1d(const IntList& padding, double value) : Stateless(padder(1, padding, "constant", value)) {}

ConstantPad2d::ConstantPad2d(const IntList& padding, double value) : Stateless(padder(2, padding, "constant", value)) {}

ReflectionPad1d::ReflectionPad1d(const IntList& padding) : Stateless(padder(1, padding, "reflect")) {}

ReflectionPad2d::ReflectionPad2d(const IntList& padding) : Stateless(padder(2, padding, "reflect")) {}

ReplicationPad1d::ReplicationPad1d(const IntList& padding) : Stateless(padder(1, padding, "replicate")) {}

ReplicationPad2d::ReplicationPad2d(const IntList& padding) : Stateless(padder(2, padding, "replicate")) {}

CircularPad1d::CircularPad1d(const IntList& padding) : Stateless(padder(1, padding, "circular")) {}

CircularPad2d::CircularPad2d(const IntList& padding) : Stateless(padder(2, padding, "circular")) {}

MaxPool3d::MaxPool3d(const IntList& kernel_size, const MaxPoolOptions& options)
    : MaxPool(
          options.return_indices, [=](const Tensor& x) { return max_pool3d(x, kernel_size, for_function(options)); },
          [=](const Tensor& x) { return max_pool3d_with_indices(x, kernel_size, for_function(options)); }) {}

Tensor MaxUnpool::forward(const Tensor& input, const Tensor& indices, const IntList& output_size) {
  return function_(input, indices, kernel_size_, {options_.stride, options_.padding, output_size});
}

MaxUnpool1d::MaxUnpool1d(const IntList& kernel_size, const IntList& stride, const IntList& padding)
    : MaxUnpool(max_unpool1d, kernel_size, {stride, padding}) {}

MaxUnpool2d::MaxUnpool2d(const IntList& kernel_size, const IntList& stride, const IntList& padding)
    : MaxUnpool(max_unpool2d, kernel_size, {stride, padding}) {}

MaxUnpool3d::MaxUnpool3d(const IntList& kernel_size, const IntList& stride, const IntList& padding)
    : MaxUnpool(max_unpool3d, kernel_size, {stride, padding}) {}

CosineSimilarity::CosineSimilarity(int64_t dim, double eps)
    : Comparison([=](const Tensor& a, const Tensor& b) { return cosine_similarity(a, b, dim, eps); }) {}

PairwiseDistance::PairwiseDistance(double p, double eps, bool keepdim)
    : Comparison([=](const Tensor& a, const Tensor& b) { return pairwise_distance(a, b, p, eps, keepdim); }) {}

}  // namespace everygrad::nn
