// `linear_cross_entropy` on problems that take several chunks, against `cross_entropy` of `linear`. The op table holds
// small ones to PyTorch.
#include <functional>
#include <vector>

#include "everygrad/everygrad.h"
#include "graph/quantized.h"
#include "ops/common.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Tensors = std::vector<Tensor>;
using enum DType;

/// With this many classes, a chunk has 128 rows of float32 on a CPU, and 512 on a GPU.
constexpr int64_t kClasses = 16400, kFeatures = 8;

/// Returns numbers from -1 to 1 that are exact in every floating-point dtype.
Tensor noise(const Shape& shape) { return randint(-64, 65, shape) / 64.0; }
Tensor leaf(const Shape& shape, DType dtype = float32) { return noise(shape).to(dtype).requires_grad_(); }

/// Returns labels, of which every seventh is ignored.
Tensor labels(int64_t rows) { return where(arange(rows).remainder(7).eq(3), -100, randint(kClasses, rows)); }

Tensor plain_loss(const Tensor& input, const Tensor& weight, const Tensor& target,
                  const LinearCrossEntropyOptions& options = {}) {
  const Tensor logits = linear(input.to(float32), weight.to(float32), ops::upcast(options.linear_bias));
  return cross_entropy(
      logits, target,
      {.weight = options.weight, .reduction = options.reduction, .label_smoothing = options.label_smoothing});
}

/// Returns the length of the error, relative to the length of `expected`.
double error_of(const Tensor& actual, const Tensor& expected) {
  const Tensor wanted = expected.to(float32);
  return ((actual.to(float32) - wanted).square().sum() / wanted.square().sum()).sqrt().item<double>();
}

/// Compares the loss, and the gradients of those tensors that need one, for a loss that is multiplied by about `scale`.
void expect_plain_results(const Tensor& input, const Tensor& weight, const Tensor& target,
                          const LinearCrossEntropyOptions& options, double tolerance, double scale = 1) {
  Tensors leaves;
  for (const Tensor& tensor : Tensors{input, weight, options.linear_bias}) {
    if (tensor.defined() && tensor.requires_grad()) leaves.push_back(tensor);
  }
  const Tensor loss = linear_cross_entropy(input, weight, target, options);
  const Tensor expected = plain_loss(input, weight, target, options);
  const autograd::GradOptions start{.grad_outputs = (noise(loss.shape()) + 2) * scale};
  const Tensors grads = autograd::grad(loss, leaves, start), expected_grads = autograd::grad(expected, leaves, start);
  EXPECT_EQ(loss.dtype(), float32);
  EXPECT_LT(error_of(loss, expected), tolerance);
  for (size_t i = 0; i < leaves.size(); ++i)
    EXPECT_LT(error_of(grads[i], expected_grads[i]), tolerance) << "leaf " << i;
}

class LinearCrossEntropyOnBackend : public BackendTest {};

TEST_P(LinearCrossEntropyOnBackend, MatchesThePlainForm) {
  constexpr int64_t kRows = 520;
  expect_plain_results(leaf({kRows, 2}), leaf({kClasses, 2}), labels(kRows), {.linear_bias = leaf(kClasses)},
                       GetParam().tolerance);
}

INSTANTIATE_TEST_SUITE_P(Backends, LinearCrossEntropyOnBackend, ::testing::ValuesIn(fast_backends()),
                         ::testing::PrintToStringParamName());

class LinearCrossEntropy : public ::testing::Test {
 protected:
  static constexpr int64_t kRows = 300;
  Device device_ = fast_backends()[0].open();
  DefaultDevice use_{device_};
};

TEST_F(LinearCrossEntropy, HasEveryOptionInChunks) {
  const Tensor input = leaf({kRows, kFeatures}), weight = leaf({kClasses, kFeatures});
  const Tensor class_weight = noise(kClasses) + 1, probabilities = (noise({kRows, kClasses}) * 9).softmax(1);
  for (const char* reduction : {"mean", "sum", "none"}) {
    SCOPED_TRACE(reduction);
    expect_plain_results(input, weight, labels(kRows), {leaf(kClasses), class_weight, reduction}, 3e-5);
    expect_plain_results(input, weight, labels(kRows), {{}, class_weight, reduction, -100, 0.2}, 3e-5);
    expect_plain_results(input, weight, probabilities, {{}, class_weight, reduction, -100, 0.2}, 3e-5);
  }
  expect_plain_results(input, weight.detach(), labels(kRows), {}, 3e-5);
  expect_plain_results(input.detach(), weight, labels(kRows), {}, 3e-5);
}

TEST_F(LinearCrossEntropy, KeepsItsGradientsWithinFloat16) {
  const Tensor input = leaf({kRows, kFeatures}, float16), weight = leaf({kClasses, kFeatures}, float16);
  // The scale itself is beyond float16, and so are the products of the class weights.
  expect_plain_results(input, weight, labels(kRows), {}, 2e-3, 1 << 20);
  expect_plain_results(input, weight, labels(kRows), {.weight = full(kClasses, 1e6)}, 2e-3, 1024);
  expect_plain_results(input, weight, labels(kRows), {.reduction = "none"}, 2e-3, 1024);
  expect_plain_results(input, weight, (noise({kRows, kClasses}) + 1).pow(8), {}, 2e-3, 1e-3);

  // With one label for all rows, the other classes get only their probabilities over the count, which is below 2^-24.
  const Tensor one_class = zeros(4 * kRows, {.dtype = int32}), many = leaf({4 * kRows, kFeatures}, float16);
  const Tensor grad =
      autograd::grad(linear_cross_entropy(many, weight, one_class), weight, {.grad_outputs = full({}, 1 << 16)})[0];
  const Tensor expected =
      autograd::grad(plain_loss(many, weight, one_class), weight, {.grad_outputs = full({}, 1 << 16)})[0];
  EXPECT_LT(error_of(grad.narrow(0, 1, kClasses - 1), expected.narrow(0, 1, kClasses - 1)), 5e-3);
}

TEST_F(LinearCrossEntropy, TakesBFloat16) {
  expect_plain_results(leaf({kRows, kFeatures}, bfloat16), leaf({kClasses, kFeatures}, bfloat16), labels(kRows),
                       {.linear_bias = leaf(kClasses, bfloat16)}, 2e-2);
}

TEST_F(LinearCrossEntropy, NeverHoldsAllLogitsNorAGradientForEachChunk) {
  constexpr int64_t kManyRows = 2048, kWide = 64;
  for (const char* reduction : {"mean", "none"}) {
    const Device device = fast_backends()[0].open();
    const DefaultDevice use(device);
    const Tensor input = leaf({kManyRows, kWide}), weight = leaf({kClasses, kWide}), target = labels(kManyRows);
    const Tensor loss = linear_cross_entropy(input, weight, target, {.reduction = reduction}).mean();
    // The loss is read first, as a training loop that logs it would do.
    EXPECT_GT(loss.item<float>(), 0);
    loss.backward();
    EXPECT_GT((input.grad().abs().sum() + weight.grad().abs().sum()).item<float>(), 0);
    constexpr uint64_t kChunkBytes = 4 * 128 * kClasses, kWeightBytes = 4 * kClasses * kWide;
    EXPECT_LT(device.memory().peak_bytes, 3 * kChunkBytes + 4 * kWeightBytes) << reduction;
  }
}

TEST_F(LinearCrossEntropy, DoesNotUnpackAQuantizedWeight) {
  constexpr int64_t kWide = 512, kFewRows = 8;
  const Tensor words = randint(1 << 29, backend::quantized_words(backend::Quantization::nf4, kClasses * kWide));
  const Tensor weight = ops::wrap(graph::from_quantized_words(ops::value_of(words + (1 << 29)),
                                                              backend::Quantization::nf4, float32, {kClasses, kWide}));
  const Tensor input = leaf({kFewRows, kWide}), target = labels(kFewRows);
  const Tensor loss = [&] {
    const AutocastGuard autocast(float16);
    return linear_cross_entropy(input, weight, target);
  }();
  const Tensor grad = autograd::grad(loss, input)[0];
  EXPECT_GT(grad.abs().sum().item<float>(), 0);
  EXPECT_LT(device_.memory().peak_bytes, uint64_t{2} * kClasses * kWide);
  EXPECT_LT(error_of(grad, autograd::grad(plain_loss(input, weight, target), input)[0]), 5e-3);
}

TEST_F(LinearCrossEntropy, WorksInsideACheckpoint) {
  const Tensor input = leaf({kRows, kFeatures}), weight = leaf({kClasses, kFeatures}), target = labels(kRows);
  const CheckpointFunction loss = [&](const Tensors& in) { return linear_cross_entropy(in[0], weight, target); };
  EXPECT_EQ(autograd::grad(checkpoint(loss, input)[0], weight)[0].to_vector<float>(),
            autograd::grad(loss({input}), weight)[0].to_vector<float>());
}

TEST_F(LinearCrossEntropy, RefusesWrongArguments) {
  const Tensor input = ones({3, 4}), weight = ones({5, 4}), target = tensor({0, 1, 2});
  const auto is_refused = [](const char* word, const std::function<void()>& action) {
    return throws(ErrorKind::invalid_argument, {"linear_cross_entropy: ", word}, action);
  };
  EXPECT_TRUE(is_refused("[1, 3, 4]", [&] { linear_cross_entropy(input.unsqueeze(0), weight, target); }));
  EXPECT_TRUE(is_refused("[4, 5]", [&] { linear_cross_entropy(input, weight.t(), target); }));
  EXPECT_TRUE(is_refused("float16", [&] { linear_cross_entropy(input, weight.to(float16), target); }));
  EXPECT_TRUE(is_refused("class indices", [&] { linear_cross_entropy(input, weight, tensor({0, 1})); }));
  EXPECT_TRUE(is_refused("probabilities", [&] { linear_cross_entropy(input, weight, ones(3)); }));
  EXPECT_TRUE(
      is_refused("ignore_index", [&] { linear_cross_entropy(input, weight, ones({3, 5}), {.ignore_index = 0}); }));
  EXPECT_TRUE(
      is_refused("linear_bias", [&] { linear_cross_entropy(input, weight, target, {.linear_bias = ones(4)}); }));
  EXPECT_TRUE(is_refused("the weight", [&] { linear_cross_entropy(input, weight, target, {.weight = ones(4)}); }));
  EXPECT_TRUE(is_refused("reduction", [&] { linear_cross_entropy(input, weight, target, {.reduction = "most"}); }));
  EXPECT_TRUE(
      is_refused("label_smoothing", [&] { linear_cross_entropy(input, weight, target, {.label_smoothing = 2}); }));
  EXPECT_TRUE(throws(ErrorKind::out_of_range, {"linear_cross_entropy: ", "index 5"},
                     [&] { linear_cross_entropy(input, weight, tensor({0, 5, 2})).item<float>(); }));
}

}  // namespace
}  // namespace everygrad::testing
