// Matrix products and norms.
#include "everygrad/functional.h"
#include "everygrad/linalg.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

Tensor product_of(const Tensor& a, const Tensor& b) {
  return within_int32(matmul(a, b), [&] { return matmul(a.to(DType::float32), b.to(DType::float32)); });
}

Outputs general_product(const Node& n) {
  const Tensor a = n.flag("transA") && n[0].dim() > 1 ? transpose(n[0], -2, -1) : n[0];
  const double alpha = n.real("alpha", 1), beta = n.real("beta", 1);
  Tensor result = n.layer() != nullptr ? n.layer()->forward(a) : product_of(a, n.flag("transB") ? t(n[1]) : n[1]);
  const DType dtype = result.dtype();
  if (alpha != 1) result = result * alpha;
  if (n.has(2) && beta != 0) result = result + (beta == 1 ? n[2] : n[2] * beta);
  return result.to(dtype);
}

Outputs grouped_product(const Node& n) {
  const Tensor chosen = index(n.flag("transB") ? transpose(n[1], 1, 2) : n[1], {n[2]});  // [M, S, K, N]
  const Tensor result = squeeze(matmul(unsqueeze(unsqueeze(n[0], 1), 1), chosen), 2);
  return n.has(3) ? result + index(n[3], {n[2]}) : result;
}

/// The dimensions of `x` from `first` on.
IntList dims_from(const Tensor& x, int64_t first) {
  IntList dims;
  for (int64_t d = first; d < x.dim(); ++d) dims.push_back(d);
  return dims;
}

Outputs batch_normalized(const Node& n) {
  const double momentum = n.real("momentum", 0.9), eps = n.real("epsilon", 1e-5);
  const Tensor x = n[0].dim() == 1 ? unsqueeze(n[0], 1) : n[0];
  if (!n.flag("training_mode"))
    return reshape_as(batch_norm(x, n[3], n[4], {n[1], n[2], n.is_training(), 1 - momentum, eps}), n[0]);
  // The graph asks for the batch's statistics in any mode, and may return the running ones.
  IntList dims = dims_from(x, 0);
  dims.erase(1);
  const auto [variance, average] = var_mean(x.detach(), dims, 0);
  const Tensor means = lerp(average, n[3], momentum), variances = lerp(variance, n[4], momentum);
  return {reshape_as(batch_norm(x, n.is_training() ? n[3] : Tensor(), n.is_training() ? n[4] : Tensor(),
                                {n[1], n[2], true, 1 - momentum, eps}),
                     n[0]),
          means, variances};
}

Outputs layer_normalized(const Node& n) {
  const int64_t first = n.axis(n[0], -1);
  const Shape shape = n[0].shape().slice(first, n[0].dim());
  const double eps = n.real("epsilon", 1e-5);
  const bool fits = n[1].shape() == shape && (!n.has(2) || n[2].shape() == shape);
  Tensor result =
      fits ? layer_norm(n[0], shape, {n[1], n.optional(2), eps}) : layer_norm(n[0], shape, {.eps = eps}) * n[1];
  if (!fits && n.has(2)) result = result + n[2];
  if (!n.wants(1) && !n.wants(2)) return result;
  const auto [variance, average] = var_mean(n[0].to(DType::float32), dims_from(n[0], first), 0, true);
  return {result, average, rsqrt(variance + eps)};
}

Outputs group_normalized(const Node& n) {
  const int64_t groups = n.integer("num_groups");
  check(groups > 0, "num_groups must be positive");
  // Opset 18 has one scale for each group.
  const auto per_channel = [&](const Tensor& x) {
    return n.opset() < 21 ? repeat_interleave(x, n[0].size(1) / groups) : x;
  };
  return group_norm(n[0], groups, {per_channel(n[1]), per_channel(n[2]), n.real("epsilon", 1e-5)});
}

/// With an even size, ONNX has the further neighbour on the side opposite to PyTorch's.
Outputs response_normalized(const Node& n) {
  return flip(local_response_norm(flip(n[0], 1), n.integer("size"), n.real("alpha", 1e-4), n.real("beta", 0.75),
                                  n.real("bias", 1)),
              1);
}

Outputs standardized(const Node& n) {
  const auto [deviation, average] = std_mean(n[0], n.has("axes") ? n.list("axes") : IntList{0, 2, 3}, 0, true);
  return (n[0] - average) / (deviation + n.real("epsilon", 1e-9));
}

Outputs unit_vectors(const Node& n) {
  const Tensor length = norm(n[0], static_cast<double>(n.integer("p", 2)), n.axis(n[0], -1), true);
  return n[0] / where(length == 0, 1, length);
}

Outputs spectrogram(const Node& n) {
  check(n[0].dim() == 2 || n[0].size(-1) == 1, "it is not implemented for complex signals");
  const int64_t length = n.has(3) ? static_cast<int64_t>(n.number(3)) : n[2].numel();
  return transpose(stft(flatten(n[0], 1), length, static_cast<int64_t>(n.number(1)), {}, n.optional(2), false,
                        "constant", false, n.flag("onesided", true)),
                   1, 2);
}

}  // namespace

std::vector<Operator> layer_operators() {
  return {
      {"BatchNormalization", "xwwss", "epsilon momentum spatial=1 training_mode", batch_normalized},
      {"Det", "x", "", [](const Node& n) -> Outputs { return linalg::det(n[0]); }},
      {"Einsum", "w*", "equation", [](const Node& n) -> Outputs { return einsum(n.text("equation"), n.all()); }},
      {"Gemm", "www", "alpha beta transA transB", general_product},
      {"GroupNormalization", "xww", "epsilon num_groups stash_type", group_normalized},
      {"GroupedMatMul", "xwxw", "transB", grouped_product},
      {"InstanceNormalization", "xaa", "epsilon",
       [](const Node& n) -> Outputs { return group_norm(n[0], n[0].size(1), {n[1], n[2], n.real("epsilon", 1e-5)}); }},
      {"LRN", "x", "alpha beta bias size", response_normalized},
      {"LayerNormalization", "xww", "axis epsilon stash_type=1", layer_normalized},
      {"LpNormalization", "x", "axis p=1|2", unit_vectors},
      {"MatMul", "ww", "",
       [](const Node& n) -> Outputs {
         return n.layer() != nullptr ? n.layer()->forward(n[0]) : product_of(n[0], n[1]);
       }},
      {"MeanVarianceNormalization", "x", "axes epsilon", standardized},
      {"RMSNormalization", "xw", "axis epsilon stash_type",
       [](const Node& n) -> Outputs {
         return rms_norm(n[0], n[0].shape().slice(n.axis(n[0], -1), n[0].dim()), {}, n.real("epsilon", 1e-5)) * n[1];
       }},
      {"STFT", "xhxh", "onesided", spectrogram},
  };
}

}  // namespace everygrad::io::onnx
