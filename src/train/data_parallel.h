// A trainer's part in a group. Every process has the same batches and takes some rows of each; one sum over the group
// then gives all of them the gradients, the statistics and the metrics of the whole.
#pragma once

#include "everygrad/train.h"

namespace everygrad::train {

class DataParallel {
 public:
  struct Part {
    data::Batch batch;
    /// What it counts for in the whole batch.
    double share;
  };

  explicit DataParallel(Group group);

  /// Of a batch too small for all, rank 0 takes the whole; the others compute it too, but it counts for nothing.
  Part part_of(const data::Batch& batch) const;
  void note_buffers(const StateDict& buffers);

  // Each of these takes effect in the next `exchange`.

  /// Replaces `value` by its sum over the group.
  void sum(Tensor& value);
  /// Adds the metrics of every process's part to `total`.
  void sum_metrics(const Metrics& own, const Part& part, Metrics& total);
  /// Replaces each gradient by its sum.
  void sum_gradients(const StateDict& parameters);
  /// Gives each buffer the mean of its changes since `note_buffers`, with this process's weighed by `share`.
  void average_buffers(double share);

  /// Waits for the others. Gives whether any of them `wants_to_stop`.
  bool exchange(bool wants_to_stop);

 private:
  void add(const Tensor& term, std::function<void(const Tensor&)> take_sum);

  Group group_;
  std::vector<std::pair<Tensor, std::function<void(const Tensor&)>>> terms_;
  std::vector<Tensor> parameters_;
  /// Each, and its value before the step.
  std::vector<std::pair<Tensor, Tensor>> buffers_;
  std::vector<float> values_;
};

}  // namespace everygrad::train
