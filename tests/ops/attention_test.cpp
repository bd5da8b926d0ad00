// Attention on each backend, which is fused where the backend offers that, against the plain form in float32.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Tensors = std::vector<Tensor>;
using Floats = std::vector<float>;
using enum DType;

/// Returns numbers from -1.5 to 1.5 that are exact in every floating-point dtype.
Tensor noise(const Shape& shape) { return randint(-96, 97, shape) / 64.0; }

/// Returns a mask [2, 1, 1, keys] that hides the last keys of the first sample, and the first keys of the second.
Tensor padding(int64_t keys) { return stack({arange(keys).lt(keys - 7), arange(keys).ge(5)}).reshape({2, 1, 1, keys}); }

struct Case {
  std::string name;
  /// The shapes of the leaves. They are the query, the key and the value, unless `views` makes those from them.
  std::vector<Shape> shapes;
  AttentionOptions options = {};
  Tensor (*mask)() = nullptr;
  DType dtype = float32;
  Tensors (*views)(const Tensors&) = nullptr;
  /// The leaves that need no gradient.
  IntList frozen = {};
};

void PrintTo(const Case& a_case, std::ostream* out) { *out << a_case.name; }

Tensors split_qkv(const Tensors& leaves) {
  Tensors parts = leaves[0].narrow(1, 3, 50).chunk(3, 2);
  for (Tensor& part : parts) part = part.unflatten(2, {3, -1}).transpose(1, 2);
  return parts;
}

std::vector<Case> cases() {
  const std::vector<Shape> square(3, Shape{2, 2, 70, 16}), tiny(3, Shape{2, 2, 21, 8});
  const std::vector<Shape> few_queries{{1, 2, 13, 8}, {1, 2, 210, 8}, {1, 2, 210, 24}};
  const std::vector<Shape> few_keys{{1, 2, 210, 24}, {1, 2, 13, 24}, {1, 2, 13, 8}};
  const std::vector<Shape> long_ones(3, Shape{1, 1, 421, 8});
  const std::vector<Shape> grouped{{2, 6, 37, 16}, {2, 2, 37, 16}, {2, 2, 37, 16}};
  const AttentionOptions causal{.is_causal = true}, causal_groups{.is_causal = true, .enable_gqa = true};
  return {
      {"full", square},
      {"causal", square, causal},
      {"long_full", long_ones, {.scale = 2}},
      {"long_causal", long_ones, causal},
      {"few_queries", few_queries},
      {"few_queries_causal", few_queries, causal},
      {"few_keys_causal", few_keys, causal},
      {"odd_sizes", {{3, 1, 33, 7}, {3, 1, 35, 7}, {3, 1, 35, 5}}, {.scale = -0.3}},
      {"one_key_and_feature", {{1, 2, 5, 1}, {1, 2, 1, 1}, {1, 2, 1, 1}}},
      {"one_query", {{2, 2, 1, 8}, {2, 2, 21, 8}, {2, 2, 21, 8}}, {}, [] { return padding(21); }},
      {"large_heads", {{1, 1, 37, 128}, {1, 1, 41, 128}, {1, 1, 41, 72}}, causal},
      {"very_large_heads", std::vector(3, Shape{1, 1, 9, 256})},
      {"sliding_causal", long_ones, {.is_causal = true, .window_size = {37, -1}}},
      {"sliding_both_ways", long_ones, {.window_size = {9, 200}}},
      {"sliding_only_self", tiny, {.window_size = 0}},
      {"sliding_past_the_keys", few_keys, {.window_size = 4}},
      {"padding", square, {}, [] { return padding(70); }},
      {"padding_causal", square, causal, [] { return padding(70); }},
      {"bool_mask", few_queries, {}, [] { return rand({2, 13, 210}).lt(0.3); }},
      {"bool_mask_of_rows", tiny, {}, [] { return arange(21).remainder(3).ne(0).unsqueeze(1); }},
      {"float_mask", few_queries, {}, [] { return noise({210, 13}).t(); }},
      {"float_padding", square, causal, [] { return where(padding(70), noise({70}), -INFINITY); }},
      {"finite_padding", square, causal, [] { return where(padding(70), 0.0, -1e9); }},
      {"grouped", grouped, causal_groups},
      {"grouped_unequally", {{6, 21, 8}, {2, 21, 8}, {3, 21, 8}}, causal_groups},
      {"broadcast", {{2, 3, 21, 8}, {1, 1, 19, 8}, {19, 8}}},
      {"broadcast_query", {{21, 8}, {2, 3, 19, 8}, {3, 19, 8}}},
      {"broadcast_value", {{21, 8}, {19, 8}, {2, 19, 8}}, {.dropout_p = 0.25}},
      {"dropout", few_queries, {.dropout_p = 0.25}},
      {"dropout_grouped", grouped, {{}, 0.5, true, {}, true}, [] { return padding(37); }},
      {"dropout_of_all", tiny, {.dropout_p = 1}},
      {"rank_2", std::vector(3, Shape{21, 8}), causal, [] { return arange(21).ne(3); }},
      {"rank_3", std::vector(3, Shape{3, 21, 8}), {.dropout_p = 0.25}, [] { return noise({3, 1, 21}); }},
      {"rank_5", std::vector(3, Shape{2, 3, 2, 21, 8}), {.dropout_p = 0.25}, [] { return padding(21).unsqueeze(1); }},
      {"one_qkv", {{2, 55, 72}}, causal, nullptr, float32, split_qkv},
      {"transposed_and_flipped", std::vector(3, Shape{2, 2, 16, 16}), causal, nullptr, float32,
       [](const Tensors& x) { return Tensors{x[0].transpose(2, 3), x[1].flip({0, 2}), x[2].flip(3)}; }},
      {"only_query_gradient", square, causal, nullptr, float32, nullptr, {1, 2}},
      {"only_value_gradient", square, causal, nullptr, float32, nullptr, {0, 1}},
      {"float16", square, causal, nullptr, float16},
      {"float16_grouped", grouped, causal_groups, [] { return padding(37); }, float16},
      {"float16_one_qkv",
       {{2, 55, 63}},
       {.dropout_p = 0.25},
       [] { return noise({50, 50}).to(float16); },
       float16,
       split_qkv},
      // The products of queries and keys are beyond float16's range, and the scores are not.
      {"float16_large_products",
       tiny,
       {.scale = 0x1p-17},
       nullptr,
       float16,
       [](const Tensors& x) { return Tensors{x[0] * 256, x[1] * 256, x[2]}; }},
      {"bfloat16", few_queries, {.window_size = {3, 100}}, [] { return noise({13, 210}); }, bfloat16},
      {"bfloat16_grouped", grouped, causal_groups, nullptr, bfloat16},
  };
}

/// Returns the output, and then the gradient of each leaf that needs one.
std::vector<Floats> outcome(const Case& a_case, const Device& device, DType dtype) {
  const DefaultDevice use(device);
  manual_seed(1);
  Tensors leaves, wanted;
  for (const Shape& shape : a_case.shapes) {
    const bool is_wanted = std::ranges::count(a_case.frozen, std::ssize(leaves)) == 0;
    leaves.push_back(noise(shape).to(dtype).requires_grad_(is_wanted));
    if (is_wanted) wanted.push_back(leaves.back());
  }
  AttentionOptions options = a_case.options;
  if (a_case.mask != nullptr) options.attn_mask = a_case.mask();
  const Tensors qkv = a_case.views != nullptr ? a_case.views(leaves) : leaves;
  Tensors results{scaled_dot_product_attention(qkv[0], qkv[1], qkv[2], options)};
  const Tensors grads = autograd::grad(results[0], wanted, {.grad_outputs = noise(results[0].shape())});
  results.insert(results.end(), grads.begin(), grads.end());
  std::vector<Floats> values;
  for (const Tensor& result : results) {
    EXPECT_EQ(result.dtype(), dtype);
    values.push_back(result.to_vector<float>());
  }
  return values;
}

/// Succeeds if each value is within `tolerance` times the sum of its expected size and the average size.
::testing::AssertionResult is_close(const Floats& actual, const Floats& expected, double tolerance) {
  if (actual.size() != expected.size()) return ::testing::AssertionFailure() << "the sizes differ";
  double squares = 0;
  for (const float value : expected) squares += value * value;
  const double scale = std::max(std::sqrt(squares / static_cast<double>(expected.size())), 0.05);
  for (size_t i = 0; i < actual.size(); ++i) {
    if (std::abs(actual[i] - expected[i]) <= tolerance * (std::abs(expected[i]) + scale)) continue;
    return ::testing::AssertionFailure() << "element " << i << " is " << actual[i] << ", not " << expected[i];
  }
  return ::testing::AssertionSuccess();
}

using AttentionCase = ::testing::TestWithParam<std::tuple<Backend, Case>>;

TEST_P(AttentionCase, MatchesThePlainForm) {
  const auto& [backend, a_case] = GetParam();
  static std::map<std::string, std::vector<Floats>> plain;
  if (!plain.contains(a_case.name)) plain[a_case.name] = outcome(a_case, shared_device("cpu_loop_only"), float32);
  const std::vector<Floats> actual = outcome(a_case, shared_device(backend.name), a_case.dtype);
  const double tolerance = a_case.dtype == float32 ? backend.tolerance : a_case.dtype == float16 ? 5e-3 : 4e-2;
  for (size_t i = 0; i < actual.size(); ++i) {
    EXPECT_TRUE(is_close(actual[i], plain[a_case.name][i], tolerance)) << "in result " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, AttentionCase,
                         ::testing::Combine(::testing::ValuesIn(fast_backends()), ::testing::ValuesIn(cases())),
                         [](const auto& info) {
                           return std::get<Backend>(info.param).name + "_" + std::get<Case>(info.param).name;
                         });

class Attention : public BackendTest {};

TEST_P(Attention, HasSecondDerivativesWithTheSameDropout) {
  const auto second_derivative = [](const Device& device) {
    const DefaultDevice use(device);
    manual_seed(2);
    const Tensor x = noise({2, 2, 9, 8}).requires_grad_();
    const Tensor y = scaled_dot_product_attention(x, x.tanh(), x, {.dropout_p = 0.25, .is_causal = true});
    const Tensor grad = autograd::grad(y.square().sum(), x, {.create_graph = true})[0];
    return autograd::grad((grad * noise(x.shape())).sum(), x)[0].to_vector<float>();
  };
  EXPECT_TRUE(
      is_close(second_derivative(device_), second_derivative(shared_device("cpu_loop_only")), GetParam().tolerance));
}

INSTANTIATE_TEST_SUITE_P(Backends, Attention, ::testing::ValuesIn(fast_backends()),
                         ::testing::PrintToStringParamName());

/// Returns the most memory that a forward and a backward pass of `attend` take, for an input [2, length, 16].
uint64_t peak_bytes(const Device& device, int64_t length, const std::function<Tensor(const Tensor&)>& attend) {
  const DefaultDevice use(device);
  const Tensor x = noise({2, length, 16}).requires_grad_();
  attend(x).square().sum().backward();
  EXPECT_GT(x.grad().abs().sum().item<float>(), 0);
  return device.memory().peak_bytes;
}

TEST(AttentionMemory, IsLinearInTheLength) {
  const auto is_padding = [](const Tensor& x) { return padding(x.size(1)).logical_not().reshape({2, -1}); };
  const std::function<Tensor(const Tensor&)> ways[] = {
      [](const Tensor& x) {
        const Tensor heads = x.unflatten(2, {4, 4}).transpose(1, 2), shared = heads.narrow(1, 0, 2);
        return scaled_dot_product_attention(heads, shared, shared, {padding(x.size(1)), 0.1, true, {}, true, 100});
      },
      [&](const Tensor& x) {
        nn::TransformerEncoderLayer layer(16, 2, {.dim_feedforward = 16, .batch_first = true});
        return layer.forward(x, {.src_key_padding_mask = is_padding(x), .is_causal = true});
      },
      [&](const Tensor& x) {
        nn::TransformerDecoderLayer layer(16, 2, {.dim_feedforward = 16, .batch_first = true});
        const Tensor additive = where(is_padding(x), -1e9, 0.0);
        return layer.forward(
            x, x, {.tgt_key_padding_mask = additive, .memory_key_padding_mask = is_padding(x), .tgt_is_causal = true});
      },
      [](const Tensor& x) {
        models::GPT model({.block_size = x.size(1), .vocab_size = 16, .n_layer = 1, .n_head = 2, .n_embd = 16});
        return model.forward(x.argmax(2)) * x;
      }};
  for (const auto& attend : ways) {
    const uint64_t at_512 = peak_bytes(fast_backends()[0].open(), 512, attend);
    EXPECT_LT(peak_bytes(fast_backends()[0].open(), 2048, attend), at_512 * 9 / 2) << &attend - ways;
  }
}

TEST(AttentionThreads, DoNotChangeTheResult) {
  const auto on_threads = [](int threads) {
    return graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = threads}, {});
  };
  const Device one = on_threads(1), many = on_threads(5);
  for (const Case& a_case : cases()) {
    EXPECT_EQ(outcome(a_case, one, a_case.dtype), outcome(a_case, many, a_case.dtype)) << a_case.name;
  }
}

TEST(AttentionWindow, EqualsItsMaskInThePlainForm) {
  const DefaultDevice use(shared_device("cpu_loop_only"));
  const Tensor query = noise({30, 4}), key = noise({20, 4}), value = noise({20, 3});
  const Tensor all = ones({30, 20}, {.dtype = boolean});
  const auto attend = [&](const AttentionOptions& options) {
    return scaled_dot_product_attention(query, key, value, options).to_vector<float>();
  };
  EXPECT_EQ(attend({.window_size = {2, 5}}), attend({.attn_mask = all.triu(-2).tril(5)}));
  EXPECT_EQ(attend({.window_size = 3}), attend({.attn_mask = all.triu(-3).tril(3)}));
  EXPECT_EQ(attend({.window_size = {-1, 1}}), attend({.attn_mask = all.tril(1)}));
  EXPECT_EQ(attend({.is_causal = true, .window_size = 4}), attend({.attn_mask = all.triu(-4).tril()}));
  EXPECT_EQ(attend({.attn_mask = all.triu(-4), .is_causal = true}), attend({.attn_mask = all.triu(-4).tril()}));
}

TEST(AttentionOptions, WrongOnesAreRefused) {
  const Tensor x = ones({5, 4});
  const auto is_refused = [&](const char* name, const AttentionOptions& options) {
    return throws(ErrorKind::invalid_argument, {"scaled_dot_product_attention: ", name},
                  [&] { scaled_dot_product_attention(x, x, x, options); });
  };
  EXPECT_TRUE(is_refused("window_size", {.window_size = -2}));
  EXPECT_TRUE(is_refused("window_size", {.window_size = {1, 2, 3}}));
  EXPECT_TRUE(is_refused("window_size", {.window_size = {}}));
  EXPECT_TRUE(is_refused("dropout_p", {.dropout_p = 1.5}));
}

}  // namespace
}  // namespace everygrad::testing
