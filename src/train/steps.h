// What every loop that takes training steps needs.
#pragma once

#include "autograd/state.h"
#include "base/check.h"
#include "everygrad/train.h"

namespace everygrad::train {

inline int64_t samples_in(const data::Batch& batch) { return batch[0].dim() > 0 ? batch[0].size(0) : 1; }

/// Adds all that a step has made of a batch.
inline void measure(Metrics& metrics, const StepOutput& result, const data::Batch& batch) {
  metrics.update(result.loss, result.output, result.target, samples_in(batch));
  for (const auto& [name, value] : result.metrics) metrics.update_mean(name, value, samples_in(batch));
}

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
  return buffer.dtype() == DType::float32 ? buffer.add(change)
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
