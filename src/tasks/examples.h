// A user's data as a model takes it, with what a job and a report need to know of each sample.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/integers.h"
#include "everygrad/tasks.h"

namespace everygrad::tasks {

using Indices = std::vector<int64_t>;

struct Examples {
  Examples() = default;
  template <class Dataset>
  Examples(std::shared_ptr<Dataset> samples) : dataset(std::move(samples)) {}

  int64_t size() const { return dataset ? dataset->size() : 0; }
  Examples subset(const Indices& indices) const;
  /// At most `count` of them, evenly spaced.
  Examples spread(int64_t count) const;
  /// Every index, in an order that puts samples of similar length together, and moves none of them far.
  Indices by_length() const;

  /// A batch is {input, target}, or for prediction {input}.
  std::shared_ptr<data::Dataset> dataset;
  /// For samples that a batch pads: the length of each, in any unit.
  std::vector<int64_t> lengths;
  /// Optional. Gives a sample's `source`, and its `text` or its `picture`.
  std::function<Future<Mistake>(int64_t)> describe;
  /// The metrics, if they are not the task's usual ones.
  std::optional<std::vector<std::string>> metrics;
};

/// The indices from `first` up to `end`, which is not among them.
Indices index_range(int64_t first, int64_t end);
/// Cuts a list into batches.
std::vector<Indices> in_batches(const Indices& indices, int64_t batch_size);

using BatchMaker = std::function<Future<data::Batch>(Indices)>;
/// A data set whose batches are made when they are asked for.
std::shared_ptr<data::Dataset> make_dataset(int64_t size, BatchMaker make_batch);
/// Adds the rows of `targets` to the batches of `inputs`.
Examples with_targets(Examples inputs, const Tensor& targets);

template <class T>
Future<T> ready(T value) {
  co_return value;
}

/// Returns rows as a tensor [N, T]. T is a multiple of `step`, so that many batches share a plan, unless that would
/// exceed `most`.
template <class T>
Tensor padded(const std::vector<std::vector<T>>& rows, T fill, int64_t step, int64_t most = INT32_MAX) {
  int64_t length = 1;
  for (const std::vector<T>& row : rows) length = std::max<int64_t>(length, std::ssize(row));
  length = std::min(round_up(length, step), most);
  std::vector<T> values(rows.size() * length, fill);
  for (size_t i = 0; i < rows.size(); ++i) std::ranges::copy(rows[i], values.begin() + i * length);
  return tensor(values, {std::ssize(rows), length});
}

}  // namespace everygrad::tasks
