// Helpers shared by every loop that takes training steps.
#pragma once

#include <utility>

#include "autograd/state.h"
#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/train.h"

namespace everygrad::train {

inline int64_t samples_in(const data::Batch& batch) { return batch[0].dim() > 0 ? batch[0].size(0) : 1; }

/// Describes which targets contributed to a step's loss, and with what total weight.
struct Counted {
  /// A float32 scalar: the divisor of a mean loss, or the divisor that a summed loss would have had. It weights this
  /// batch in a mean over batches. Undefined if the step did not use one of the library's loss functions.
  Tensor weight = {};
  /// Whether the loss is a sum over its targets. The losses of several batches are then summed too.
  bool is_sum = false;
  /// A mask of the step's targets that contributed. Undefined if all did.
  Tensor targets = {};
  /// The mean weight per target. Undefined unless padding or class weights can make it differ from 1.
  Tensor mean_weight = {};
};

/// Calls `step`, and records which loss functions it calls. A 16-bit loss is widened to float32.
std::pair<StepOutput, Counted> run_step(const StepFunction& step, const data::Batch& batch);

/// Returns a batch's weight in a mean over batches: `counted.weight` if defined, or else the number of samples.
Tensor weight_of(const StepOutput& result, const Counted& counted, const data::Batch& batch);

/// Adds a step's loss, output and custom metrics to `metrics`.
void measure(Metrics& metrics, const StepOutput& result, const data::Batch& batch, const Counted& counted = {});

/// Returns true if an epoch would end with a batch of one sample, on which batch norm cannot train.
inline bool leaves_one(int64_t samples, int64_t batch_size) {
  return batch_size > 1 && samples > 1 && samples % batch_size == 1;
}

inline void check_precision(DType precision) {
  check(is_floating(precision), "the precision must be float32, float16 or bfloat16, not ", precision);
}

inline void check_group(const Group& group) {
  check(group.rank >= 0 && group.rank < group.size && (group.size == 1 || group.all_reduce),
        "a group needs a rank below its size, and all_reduce");
}

/// Returns `buffer` plus a mean `change`. For an integer buffer, the change is rounded.
inline Tensor changed_by(const Tensor& buffer, const Tensor& change) {
  return is_floating(buffer.dtype()) ? buffer.add(change)
                                     : buffer.to(DType::int32).add(change.round().to(DType::int32));
}

/// Runs `body`, deferring any optimizer step's work until it returns, so that all its ops compile into one plan.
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
