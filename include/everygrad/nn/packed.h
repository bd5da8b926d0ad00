// PyTorch's `torch.nn.utils.rnn`: batches of sequences of different lengths. A recurrent layer that is given a packed
// one never sees the padding.
#pragma once

#include <array>

#include "everygrad/tensor.h"

namespace everygrad::nn::utils::rnn {

struct PackedSequence {
  /// The first step of every sequence, then the second of those that have one, and so on. The longest comes first.
  Tensor data;
  /// How many sequences have each step.
  IntList batch_sizes;
  /// The place that each sequence had in the batch.
  IntList sorted_indices;
};

/// Packs padded sequences [T, N, ...] that have these `lengths`. With `enforce_sorted`, those must not rise.
PackedSequence pack_padded_sequence(const Tensor& input, const IntList& lengths, bool batch_first = false,
                                    bool enforce_sorted = true);
/// Packs a list of sequences [T, ...].
PackedSequence pack_sequence(const std::vector<Tensor>& sequences, bool enforce_sorted = true);
/// Returns the padded sequences, in their first order, and their lengths. `total_length` defaults to the longest.
std::array<Tensor, 2> pad_packed_sequence(const PackedSequence& sequence, bool batch_first = false,
                                          double padding_value = 0, std::optional<int64_t> total_length = {});
/// Pads a list of sequences [T, ...] to the longest, and stacks them. `padding_side` is "right" or "left".
Tensor pad_sequence(const std::vector<Tensor>& sequences, bool batch_first = false, double padding_value = 0,
                    std::string_view padding_side = "right");

/// Internal: throws unless the fields agree. Returns where each sequence of the batch is among the sorted ones.
std::vector<int32_t> unsorted_indices(const PackedSequence& sequence);

}  // namespace everygrad::nn::utils::rnn
