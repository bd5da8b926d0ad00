#include "everygrad/nn/packed.h"

#include <algorithm>
#include <numeric>

#include "ops/common.h"

namespace everygrad::nn::utils::rnn {

std::vector<int32_t> unsorted_indices(const PackedSequence& sequence) {
  const auto& [data, sizes, order] = sequence;
  check(!sizes.empty() && sizes.back() > 0 && std::ranges::is_sorted(sizes, std::greater()) &&
            sizes[0] == std::ssize(order) && std::accumulate(sizes.begin(), sizes.end(), int64_t{0}) == data.size(0),
        "the packed sequence's batch_sizes do not fit its data ", data.shape());
  std::vector<int32_t> places(order.size(), -1);
  for (int32_t i = 0; i < std::ssize(order); ++i) {
    check(order[i] >= 0 && order[i] < std::ssize(order) && places[order[i]] < 0, "sorted_indices is no permutation");
    places[order[i]] = i;
  }
  return places;
}

PackedSequence pack_padded_sequence(const Tensor& input, const IntList& lengths, bool batch_first,
                                    bool enforce_sorted) {
  const Call call("pack_padded_sequence");
  check(input.dim() >= 2, "expected sequences [T, N, ...], not ", input.shape());
  const Tensor steps = batch_first ? transpose(input, 0, 1) : input;
  const int64_t count = steps.size(1);
  check(std::ssize(lengths) == count && count > 0 && std::ranges::min(lengths) > 0 &&
            std::ranges::max(lengths) <= steps.size(0),
        "it needs ", count, " lengths from 1 to ", steps.size(0), ", not ", lengths);
  check(!enforce_sorted || std::ranges::is_sorted(lengths, std::greater()),
        "the lengths must not rise, unless enforce_sorted is false: ", lengths);
  IntList order = IntList::filled(count, 0), sizes = IntList::filled(std::ranges::max(lengths), 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int64_t i) { return lengths[i]; });
  std::vector<int32_t> rows;
  for (int64_t time = 0; time < std::ssize(sizes); ++time) {
    for (int64_t& i = sizes[time]; i < count && lengths[order[i]] > time; ++i)
      rows.push_back(static_cast<int32_t>(time * count + order[i]));
  }
  return {ops::select_along(flatten(steps, 0, 1), 0, rows), sizes, order};
}

PackedSequence pack_sequence(const std::vector<Tensor>& sequences, bool enforce_sorted) {
  const Call call("pack_sequence");
  IntList lengths;
  for (const Tensor& sequence : sequences) lengths.push_back(sequence.size(0));
  return pack_padded_sequence(pad_sequence(sequences), lengths, false, enforce_sorted);
}

std::array<Tensor, 2> pad_packed_sequence(const PackedSequence& sequence, bool batch_first, double padding_value,
                                          std::optional<int64_t> total_length) {
  const Call call("pad_packed_sequence");
  const std::vector<int32_t> places = unsorted_indices(sequence);
  const int64_t count = std::ssize(places), longest = std::ssize(sequence.batch_sizes),
                length = total_length.value_or(longest);
  check(length >= longest, "total_length is ", length, ", and a sequence has ", longest, " steps");
  graph::check_shape({length, count});
  // A further row holds the padding.
  std::vector<int32_t> rows(length * count, static_cast<int32_t>(sequence.data.size(0))), lengths(count);
  for (int64_t time = 0, first = 0; time < longest; first += sequence.batch_sizes[time++]) {
    for (int64_t i = 0; i < count; ++i) {
      if (places[i] >= sequence.batch_sizes[time]) continue;
      rows[time * count + i] = static_cast<int32_t>(first + places[i]);
      ++lengths[i];
    }
  }
  const Tensor steps =
      unflatten(ops::select_along(ops::pad_along(sequence.data, 0, 0, 1, padding_value), 0, rows), 0, {length, count});
  return {ops::fresh(batch_first ? transpose(steps, 0, 1) : steps), tensor(lengths, count, {.device = steps.device()})};
}

Tensor pad_sequence(const std::vector<Tensor>& sequences, bool batch_first, double padding_value,
                    std::string_view padding_side) {
  const Call call("pad_sequence");
  const bool is_left = ops::choice_of("padding_side", padding_side, {"right", "left"}) == 1;
  int64_t longest = 0;
  for (const Tensor& sequence : sequences) longest = std::max(longest, sequence.size(0));
  std::vector<Tensor> padded;
  for (const Tensor& sequence : sequences) {
    const int64_t missing = longest - sequence.size(0);
    padded.push_back(ops::pad_along(sequence, 0, is_left ? missing : 0, is_left ? 0 : missing, padding_value));
  }
  return stack(padded, batch_first ? 0 : 1);
}

}  // namespace everygrad::nn::utils::rnn
