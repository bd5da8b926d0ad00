// Operators that reduce, scan or rank along an axis.
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

using Reduction = Tensor (*)(const Tensor&, const IntList&, bool);

Tensor total(const Tensor& x, const IntList& dims, bool keeps) { return sum(x, dims, keeps); }
Tensor average(const Tensor& x, const IntList& dims, bool keeps) { return mean(x.to(DType::float32), dims, keeps); }
Tensor l1(const Tensor& x, const IntList& dims, bool keeps) { return sum(abs(x), dims, keeps); }
Tensor l2(const Tensor& x, const IntList& dims, bool keeps) { return norm(x.to(DType::float32), 2, dims, keeps); }
Tensor sum_of_squares(const Tensor& x, const IntList& dims, bool keeps) { return sum(square(x), dims, keeps); }
Tensor log_of_sum(const Tensor& x, const IntList& dims, bool keeps) { return log(sum(x, dims, keeps)); }
Tensor log_sum_exp(const Tensor& x, const IntList& dims, bool keeps) {
  return x.numel() == 0 ? log_of_sum(x, dims, keeps) : logsumexp(x.to(DType::float32), dims, keeps);
}

Tensor product(const Tensor& x, const IntList& dims, bool keeps) {
  Tensor result = x;
  for (const int64_t dim : dims) result = prod(result, dim, true);
  return keeps ? result : squeeze(result, dims);
}

/// The extreme of nothing is the dtype's opposite one.
template <bool kIsLargest>
Tensor extreme(const Tensor& x, const IntList& dims, bool keeps) {
  if (x.numel() > 0) return kIsLargest ? amax(x, dims, keeps) : amin(x, dims, keeps);
  const Shape shape = sum(x, dims, keeps).shape();
  check(x.dtype() != DType::int32 || shape.product() == 0, "it is not implemented for no integers");
  const double bound = is_floating(x.dtype())      ? (kIsLargest ? -INFINITY : INFINITY)
                       : kIsLargest                ? 0
                       : x.dtype() == DType::uint8 ? 255
                                                   : 1;
  return new_full(x, shape, bound);
}

template <Reduction reduction>
Outputs reduce(const Node& n) {
  IntList dims = n.list("axes", 1);
  // Reducing nothing still applies the elementwise steps, as over a new dimension of size 1.
  const bool is_over_nothing = dims.empty() && (n.flag("noop_with_empty_axes") || n[0].dim() == 0);
  const Tensor x = is_over_nothing ? unsqueeze(n[0], 0) : n[0];
  for (int64_t d = 0, count = !dims.empty() ? 0 : is_over_nothing ? 1 : x.dim(); d < count; ++d) dims.push_back(d);
  const bool keeps = n.flag("keepdims", true) && !is_over_nothing;
  return within_int32(reduction(x, dims, keeps).to(x.dtype()),
                      [&] { return reduction(x.to(DType::float32), dims, keeps); });
}

template <bool kIsLargest>
Outputs position_of_extreme(const Node& n) {
  const int64_t dim = n.axis(n[0], 0);
  const auto find = [&](const Tensor& x) { return (kIsLargest ? argmax : argmin)(x, dim, n.flag("keepdims", true)); };
  return n.flag("select_last_index") ? n[0].size(dim) - 1 - find(flip(n[0], dim)) : find(n[0]);
}

template <bool kMultiplies>
Outputs cumulative(const Node& n) {
  const auto dim = static_cast<int64_t>(n.number(1));
  const auto run = [&](Tensor x) {
    const int64_t size = x.size(dim);
    if (n.flag("reverse")) x = flip(x, dim);
    if (n.flag("exclusive") && size > 0)
      x = cat({full_like(narrow(x, dim, 0, 1), kMultiplies ? 1 : 0), narrow(x, dim, 0, size - 1)}, dim);
    x = (kMultiplies ? cumprod : cumsum)(x, dim, {});
    return n.flag("reverse") ? flip(x, dim) : x;
  };
  return within_int32(run(n[0]), [&] { return run(n[0].to(DType::float32)); });
}

/// Before opset 13, these take all dimensions from the axis on for one.
template <Tensor (*function)(const Tensor&, int64_t)>
Outputs along_classes(const Node& n) {
  if (n.opset() >= 13) return function(n[0], n.axis(n[0], -1));
  return reshape_as(function(flatten(n[0], n.axis(n[0], 1)), -1), n[0]);
}

Tensor soft(const Tensor& x, int64_t dim) { return softmax(x, dim); }
Tensor log_soft(const Tensor& x, int64_t dim) { return log_softmax(x, dim); }
Tensor hard(const Tensor& x, int64_t dim) {
  return x.numel() == 0 ? x : scatter(zeros_like(x), dim, argmax(x, dim, true), 1);
}

Outputs top(const Node& n) {
  const auto [values, indices] = topk(n[0], n.has("k") ? n.integer("k") : static_cast<int64_t>(n.number(1)),
                                      n.axis(n[0], -1), n.flag("largest", true));
  return {values, indices};
}

Tensor class_loss(const Node& n, const Tensor& log_probabilities) {
  return nll_loss(log_probabilities, n[1],
                  {.weight = n.optional(2),
                   .ignore_index = n.integer("ignore_index", INT32_MIN),
                   .reduction = std::string(n.text("reduction", "mean"))});
}

Outputs softmax_loss(const Node& n) {
  const Tensor log_probabilities = log_softmax(n[0], 1);
  return {class_loss(n, log_probabilities), log_probabilities};
}

}  // namespace

std::vector<Operator> reduction_operators() {
  constexpr std::string_view kAxes = "axes keepdims noop_with_empty_axes",
                             kLoss = "ignore_index reduction=none|sum|mean";
  return {
      {"ArgMax", "x", "axis keepdims select_last_index", position_of_extreme<true>},
      {"ArgMin", "x", "axis keepdims select_last_index", position_of_extreme<false>},
      {"CumProd", "xh", "exclusive reverse", cumulative<true>},
      {"CumSum", "xh", "exclusive reverse", cumulative<false>},
      {"Hardmax", "x", "axis", along_classes<hard>},
      {"LogCumSumExp", "x", "axis", [](const Node& n) -> Outputs { return logcumsumexp(n[0], n.axis(n[0], 0)); }},
      {"LogSoftmax", "a", "axis", along_classes<log_soft>},
      {"NegativeLogLikelihoodLoss", "xxx", kLoss, [](const Node& n) -> Outputs { return class_loss(n, n[0]); }},
      {"ReduceL1", "xh", kAxes, reduce<l1>},
      {"ReduceL2", "xh", kAxes, reduce<l2>},
      {"ReduceLogSum", "xh", kAxes, reduce<log_of_sum>},
      {"ReduceLogSumExp", "xh", kAxes, reduce<log_sum_exp>},
      {"ReduceMax", "xh", kAxes, reduce<extreme<true>>},
      {"ReduceMean", "xh", kAxes, reduce<average>},
      {"ReduceMin", "xh", kAxes, reduce<extreme<false>>},
      {"ReduceProd", "xh", kAxes, reduce<product>},
      {"ReduceSum", "xh", kAxes, reduce<total>},
      {"ReduceSumSquare", "xh", kAxes, reduce<sum_of_squares>},
      {"Softmax", "a", "axis", along_classes<soft>},
      {"SoftmaxCrossEntropyLoss", "xxx", kLoss, softmax_loss},
      {"TopK", "xh", "axis k largest sorted", top},
  };
}

}  // namespace everygrad::io::onnx
