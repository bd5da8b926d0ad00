// How autocast works with backward, checkpoints, layers and optimizers. half_table_test.cpp tests each op's dtype.
#include "everygrad/autocast.h"

#include "everygrad/autograd.h"
#include "everygrad/functional.h"
#include "everygrad/models.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/recurrent.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/optim.h"
#include "everygrad/random.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using Tensors = std::vector<Tensor>;

class Autocast : public ::testing::Test {
 protected:
  Device device_ = fast_backends()[0].open();
  DefaultDevice use_{device_};
};

template <class Body>
auto in_float16(const Body& body) {
  const AutocastGuard autocast(DType::float16);
  return body();
}

TEST_F(Autocast, RegionsNestAndTurnOff) {
  const Tensor x = seeded(1, {3, 3});
  const AutocastGuard outer(DType::bfloat16);
  EXPECT_EQ(in_float16([&] { return x.matmul(x); }).dtype(), DType::float16);
  EXPECT_EQ(x.matmul(x).dtype(), DType::bfloat16);
  EXPECT_EQ(x.to(DType::int32).matmul(x.to(DType::int32)).dtype(), DType::int32);
  const AutocastGuard off(std::nullopt);
  EXPECT_EQ(x.matmul(x).dtype(), DType::float32);
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"autocast: ", "float32"}, [] { set_autocast_dtype(DType::float32); }));
}

TEST_F(Autocast, MixesDtypesAsPyTorchDoes) {
  const Tensor wide = seeded(1, {3}), half = wide.to(DType::float16), index = tensor({2, 1, 0});
  const AutocastGuard autocast(DType::float16);
  EXPECT_EQ(dot(half, half).dtype(), DType::float16);
  EXPECT_EQ(dot(half, wide).dtype(), DType::float32);
  EXPECT_EQ(scatter_add(half, 0, index, wide).dtype(), DType::float32);
  EXPECT_EQ(index_put(half, {index}, wide).dtype(), DType::float32);
  EXPECT_EQ(layer_norm(wide, 3, {half, half}).dtype(), DType::float32);
  EXPECT_EQ(half.sum({}, false, DType::float16).dtype(), DType::float16);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"binary_cross_entropy: ", "with_logits"},
                     [&] { binary_cross_entropy(half.sigmoid(), half.sigmoid()); }));
}

TEST_F(Autocast, BackwardGivesTheSameInsideARegion) {
  const auto gradient = [](bool is_inside) {
    const Tensor w = seeded(1, {5, 5}, true);
    const Tensor loss = in_float16([&] { return w.matmul(w).tanh().sum(); }) + w.matmul(w).sin().sum();
    const AutocastGuard autocast(is_inside ? std::optional(DType::float16) : std::nullopt);
    loss.backward();
    EXPECT_EQ(get_autocast_dtype().has_value(), is_inside);
    EXPECT_EQ(w.grad().dtype(), DType::float32);
    return w.grad().to_vector<float>();
  };
  EXPECT_EQ(gradient(true), gradient(false));
}

TEST_F(Autocast, ACheckpointRerunsUnderItsFirstState) {
  const auto gradient = [](bool is_checkpointed) {
    const Tensor w = seeded(1, {5, 5}, true);
    const auto body = [&](const Tensors& in) { return Tensors{linear(in[0], w).softmax(1).matmul(w).sin()}; };
    const Tensors inputs{seeded(2, {4, 5})};
    in_float16([&] { return is_checkpointed ? checkpoint(body, inputs) : body(inputs); })[0].sum().backward();
    return w.grad().to_vector<float>();
  };
  EXPECT_EQ(gradient(true), gradient(false));
}

TEST_F(Autocast, ConvertsAWeightOnceButSumsItsGradientsInFloat32) {
  constexpr int64_t kSize = 256, kUses = 8;
  const Tensor w = full({kSize, kSize}, 0x1p-12).requires_grad_();
  const Tensor x = full({2, kSize}, 16384);
  device_.synchronize().get();
  const uint64_t before = device_.memory().bytes;
  const Tensor loss = in_float16([&] {
    Tensor total = zeros({});
    for (int use = 0; use < kUses; ++use) total = total + linear(x, w).sum();
    return total;
  });
  device_.synchronize().get();
  EXPECT_LT(device_.memory().bytes - before, 3 * kSize * kSize);
  loss.backward();
  EXPECT_EQ(w.grad().min().item<float>(), kUses * 2 * 16384);
}

TEST_F(Autocast, SeesWritesWithinARegion) {
  const AutocastGuard autocast(DType::float16);
  const Tensor w = ones({2, 2}).requires_grad_(), x = ones(2), row = w.detach()[0];
  optim::SGD sgd({w}, {.lr = 0x1p-2});
  {
    const NoGradGuard no_grad;
    EXPECT_EQ(linear(x, w).sum().item<float>(), 4);
  }
  EXPECT_EQ(matmul(row, x).item<float>(), 2);
  linear(x, w).sum().backward();
  EXPECT_EQ(linear(x, w).sum().item<float>(), 4);
  EXPECT_EQ(matmul(row, x).item<float>(), 2);
  sgd.step();
  EXPECT_EQ(w.dtype(), DType::float32);
  EXPECT_EQ(linear(x, w).sum().item<float>(), 3);
  EXPECT_EQ(matmul(row, x).item<float>(), 1.5);
}

/// Expects a layer's output under autocast to be float16, and it and the gradients to be near those of float32.
void expect_near_float32(nn::Module& layer, const std::function<Tensor()>& forward) {
  const auto results = [&](const Tensor& output) {
    Tensors all = autograd::grad({(output * weights(1, output.shape())).sum()}, layer.parameters());
    all.push_back(output.to(DType::float32));
    return all;
  };
  const Tensor output = in_float16(forward);
  EXPECT_EQ(output.dtype(), DType::float16);
  const Tensors actual = results(output), expected = results(forward());
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_TRUE(matches(actual[i], summarize(expected[i]), 5e-3)) << i;
}

TEST_F(Autocast, ReachesInsideLayers) {
  manual_seed(0);
  const Tensor x = seeded(1, {5, 2, 8}), state = seeded(2, {1, 2, 4});
  nn::GRU gru(8, 4);
  expect_near_float32(gru, [&] { return gru.forward(x, state).output; });
  nn::LSTM lstm(8, 4, {.num_layers = 2, .proj_size = 3});
  expect_near_float32(lstm, [&] { return lstm.forward(x).output; });
  nn::RNNCell cell(8, 4);
  expect_near_float32(cell, [&] { return cell.forward(x[0]); });
  nn::MultiheadAttention attention(8, 2, {.add_bias_kv = true});
  for (const bool need_weights : {true, false}) {
    const nn::AttentionForwardOptions options{.need_weights = need_weights, .is_causal = true};
    expect_near_float32(attention, [&] { return attention.forward(x, x, x, options).attn_output; });
  }
  models::GPT gpt({.block_size = 4, .vocab_size = 7, .n_layer = 1, .n_head = 2, .n_embd = 8});
  gpt.eval();
  expect_near_float32(gpt, [&] { return gpt.forward(tensor({1, 5, 2, 6}).reshape({1, 4})); });
}

}  // namespace
}  // namespace everygrad::testing
