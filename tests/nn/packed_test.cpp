#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

namespace rnn = nn::utils::rnn;

class Packed : public BackendTest {};
INSTANTIATE_TEST_SUITE_P(Backends, Packed, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

/// Compares a packed batch, whose padding is NaN, with each of its sequences alone.
template <class Layer>
void expect_as_if_alone(Layer& layer, const auto& last_state) {
  const IntList lengths{2, 5, 1, 5};
  std::vector<Tensor> sequences;
  for (const int64_t length : lengths) sequences.push_back(seeded(sequences.size(), {length, 3}));
  const auto result =
      layer.forward(rnn::pack_padded_sequence(rnn::pad_sequence(sequences, false, NAN), lengths, false, false));
  const auto [padded, found_lengths] = rnn::pad_packed_sequence(result.output);
  EXPECT_EQ(found_lengths.template to_vector<int64_t>(), std::vector<int64_t>(lengths.begin(), lengths.end()));
  Tensor total = zeros({});
  for (int64_t i = 0; i < std::ssize(lengths); ++i) {
    const auto alone = layer.forward(sequences[i]);
    EXPECT_TRUE(matches(padded.select(1, i), summarize(pad(alone.output, {0, 0, 0, 5 - lengths[i]})), 1e-4));
    EXPECT_TRUE(matches(last_state(result).select(1, i), summarize(last_state(alone)), 1e-4));
    total = total + alone.output.square().sum() + last_state(alone).sum();
  }
  const std::vector<Tensor> parameters = layer.parameters(), wanted = autograd::grad(total, parameters),
                            found = autograd::grad(padded.square().sum() + last_state(result).sum(), parameters);
  for (size_t i = 0; i < found.size(); ++i) EXPECT_TRUE(matches(found[i], summarize(wanted[i]), 1e-4));
}

TEST_P(Packed, ABidirectionalLayerNeverSeesThePadding) {
  nn::GRU gru(3, 4, {.num_layers = 2, .bidirectional = true});
  expect_as_if_alone(gru, [](const auto& result) { return result.state; });
  nn::LSTM lstm(3, 4, {.bidirectional = true});
  expect_as_if_alone(lstm, [](const auto& result) { return result.state[1]; });
}

TEST(Packing, HasPyTorchsLayoutAndRefusesImpossibleLengths) {
  const Tensor padded = arange(6).view({2, 3});
  const rnn::PackedSequence packed = rnn::pack_padded_sequence(padded, {3, 1}, true);
  EXPECT_EQ(packed.data.to_vector<int>(), (std::vector{0, 3, 1, 2}));
  EXPECT_EQ(packed.batch_sizes, IntList({2, 1, 1}));
  for (const IntList& lengths : {IntList{1, 3}, IntList{4, 1}, IntList{3, 0}, IntList(3)}) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"pack_padded_sequence"},
                       [&] { rnn::pack_padded_sequence(padded, lengths, true); }));
  }
}

}  // namespace
}  // namespace everygrad::testing
