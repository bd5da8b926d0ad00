// Data-parallel training. Every process sees the same batches, and computes some rows of each. One all-reduce then
// gives every process the gradients, buffer updates and metrics of the whole batch.
#pragma once

#include "everygrad/train.h"

namespace everygrad::train {

class DataParallel {
 public:
  struct Part {
    data::Batch batch;
    /// This part's weight in the whole batch, from 0 to 1.
    double share;
  };

  explicit DataParallel(Group group);

  /// Returns this process's rows. If the batch is too small to split, every process computes all of it, and only rank 0
  /// has a nonzero share.
  Part part_of(const data::Batch& batch) const;
  void note_buffers(const StateDict& buffers);

  // The next four functions take effect in the next `exchange`.

  /// Replaces `value` by its sum over the group.
  void sum(Tensor& value);
  /// Adds the metrics of every process's part to `total`.
  void sum_metrics(const Metrics& own, const Part& part, Metrics& total);
  /// Replaces each gradient by its sum over the group.
  void sum_gradients(const StateDict& parameters);
  /// Applies to each buffer the group's mean change since `note_buffers`. This process has weight `share`.
  void average_buffers(double share);

  /// Runs the all-reduce, and blocks until it completes. Returns true if any process passed `wants_to_stop`.
  bool exchange(bool wants_to_stop);

 private:
  void add(const Tensor& term, std::function<void(const Tensor&)> take_sum);

  Group group_;
  std::vector<std::pair<Tensor, std::function<void(const Tensor&)>>> terms_;
  std::vector<Tensor> parameters_;
  /// Each buffer, and its value before the step.
  std::vector<std::pair<Tensor, Tensor>> buffers_;
  std::vector<float> values_;
};

}  // namespace everygrad::train
