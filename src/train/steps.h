// What every loop that takes training steps needs.
#pragma once

#include <utility>

#include "autograd/state.h"
#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/train.h"

namespace everygrad::train {

inline int64_t samples_in(const data::Batch& batch) { return batch[0].dim() > 0 ? batch[0].size(0) : 1; }

/// What a step's loss says of the targets that counted.
struct Counted {
  /// One float32 number: what the loss was divided by, or for a sum would have been. The loss of several batches is the
  /// mean of theirs, weighed by this. It is no tensor if the step's loss function is not one of the library's.
  Tensor weight = {};
  /// Whether the loss is a sum over its targets. The loss of several batches is then the sum of theirs.
  bool is_sum = false;
  /// Which of the step's `target` counted, or no tensor for all.
  Tensor targets = {};
  /// The weight of the average target, where padding or weights can make that other than 1; otherwise no tensor.
  Tensor mean_weight = {};
};

/// Calls `step`, and watches the loss functions that it calls.
std::pair<StepOutput, Counted> run_step(const StepFunction& step, const data::Batch& batch);

/// What a batch's loss and gradient count for in a mean over batches: `counted.weight`, or else the batch's samples.
Tensor weight_of(const StepOutput& result, const Counted& counted, const data::Batch& batch);

/// Adds all that a step has made of a batch.
void measure(Metrics& metrics, const StepOutput& result, const data::Batch& batch, const Counted& counted = {});

/// Whether an epoch would end with a batch of one sample, from which a batch norm cannot learn.
inline bool leaves_one(int64_t samples, int64_t batch_size) {
  return batch_size > 1 && samples > 1 && samples % batch_size == 1;
}

inline void check_group(const Group& group) {
  check(group.rank >= 0 && group.rank < group.size && (group.size == 1 || group.all_reduce),
        "a group needs a rank below its size, and all_reduce");
}

/// A buffer's value after a mean `change`. A counter stays whole.
inline Tensor changed_by(const Tensor& buffer, const Tensor& change) {
  return is_floating(buffer.dtype()) ? buffer.add(change)
                                     : buffer.to(DType::int32).add(change.round().to(DType::int32));
}

/// Holds back the work of an optimizer's step until `body` has ended, so that all that it records is one plan.
template <class Body>
void as_one_plan(const Body& body) {
  autograd::enter_scope();
  try {
    body();
  } catch (...) {
    autograd::leave_scope();
    throw;
  }
  autograd::leave_scope();
}

}  // namespace everygrad::train
