// Attention and rotary embeddings. An input is [N, heads, T, size], or else [N, T, heads * size].
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

Tensor with_heads(const Node& n, const Tensor& x, std::string_view count) {
  check(x.dim() == 3 || x.dim() == 4, "expected three or four dimensions, not ", x.shape());
  return x.dim() == 4 ? x : transpose(unflatten(x, 2, {n.integer(count), -1}), 1, 2);
}

Tensor shaped_like(const Tensor& heads, const Tensor& input) {
  return input.dim() == 4 ? heads : flatten(transpose(heads, 1, 2), 2);
}

/// Returns what is added to the scores: the mask, and -infinity for each key that a query must not see.
Tensor bias_of(const Node& n, const Tensor& query, int64_t keys) {
  Tensor bias = zeros({1, 1}, n.options());
  if (n.has(3)) {
    const Tensor mask = n[3].dtype() == DType::boolean ? where(n[3], 0, -INFINITY) : n[3].to(DType::float32);
    bias = bias + pad(mask, {0, keys - mask.size(-1)}, "constant", -INFINITY);
  }
  const auto allow = [&](const Tensor& is_seen) { bias = bias + where(is_seen, 0, -INFINITY); };
  const Tensor lengths = n.has(6) ? reshape(n[6], {-1, 1, 1, 1}) : Tensor(), places = arange(keys, n.options());
  const Operand earlier = n.has(6) ? Operand(lengths - query.size(2)) : Operand(n.has(4) ? n[4].size(2) : 0);
  const Tensor distances = unsqueeze(arange(query.size(2), n.options()), 1) + earlier - places;
  if (n.has(6)) allow(places < lengths);
  if (n.flag("is_causal")) allow(distances >= 0);
  if (const int64_t left = n.integer("left_window_size", -1); left >= 0) allow(distances <= left);
  if (const int64_t right = n.integer("right_window_size", -1); right >= 0) allow(distances >= -right);
  return bias;
}

Outputs attend(const Node& n) {
  const Tensor query = with_heads(n, n[0], "q_num_heads");
  const auto with_past = [&](size_t input, size_t past) {
    const Tensor own = with_heads(n, n[input], "kv_num_heads");
    return n.has(past) ? cat({n[past], own}, 2) : own;
  };
  const Tensor key = with_past(1, 4), value = with_past(2, 5), bias = bias_of(n, query, key.size(2));
  const double scale = n.real("scale", 1 / std::sqrt(query.size(3))), cap = n.real("softcap", 0);
  if (cap == 0 && !n.wants(3) && value.dtype() == query.dtype()) {
    const Tensor mask = bias.numel() > 1 || n.has(3) || n.has(6) ? bias.to(query.dtype()) : Tensor();
    return {shaped_like(scaled_dot_product_attention(query, key, value,
                                                     {.attn_mask = mask, .scale = scale, .enable_gqa = true}),
                        n[0]),
            key, value};
  }
  check(key.size(1) > 0, "it has no head");
  const auto for_each_head = [&](const Tensor& x) {
    return repeat_interleave(x.to(DType::float32), query.size(1) / key.size(1), 1);
  };
  const Tensor raw = matmul(query.to(DType::float32), transpose(for_each_head(key), 2, 3)) * scale;
  const Tensor capped = cap > 0 ? tanh(raw / cap) * cap : raw, is_blind = all(bias == -INFINITY, -1, true);
  const Tensor weights = where(is_blind, 0, softmax(where(is_blind, 0, capped + bias), -1));
  return {shaped_like(matmul(weights, for_each_head(value)).to(query.dtype()), n[0]), key, value,
          (n.integer("qk_matmul_output_mode", 0) == 0 ? raw : weights).to(query.dtype())};
}

Outputs rotated(const Node& n) {
  const Tensor x = with_heads(n, n[0], "num_heads");
  const int64_t given = n.integer("rotary_embedding_dim", 0), size = given > 0 ? given : x.size(3);
  const auto table = [&](size_t input) { return unsqueeze(n.has(3) ? embedding(n[3], n[input]) : n[input], 1); };
  // A pair's two numbers are neighbours, or else are in the two halves.
  const int64_t dim = n.flag("interleaved") ? 4 : 3;
  const Tensor pairs = unflatten(narrow(x, 3, 0, size), 3, dim == 4 ? IntList{-1, 2} : IntList{2, -1});
  const Tensor real = select(pairs, dim, 0), imaginary = select(pairs, dim, 1), cosine = table(1), sine = table(2);
  const Tensor turned = flatten(stack({cosine * real - sine * imaginary, sine * real + cosine * imaginary}, dim), 3);
  return shaped_like(cat({turned.to(x.dtype()), narrow(x, 3, size, x.size(3) - size)}, 3), n[0]);
}

}  // namespace

std::vector<Operator> attention_operators() {
  return {
      // The output modes 1 and 2 are left out, because ONNX's releases have swapped their meanings within an opset.
      {"Attention", "xxxxxxx",
       "is_causal kv_num_heads q_num_heads qk_matmul_output_mode=0|3 scale softcap softmax_precision "
       "left_window_size right_window_size",
       attend},
      {"RotaryEmbedding", "xxxx", "interleaved num_heads rotary_embedding_dim", rotated},
  };
}

}  // namespace everygrad::io::onnx
