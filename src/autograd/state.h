// What optimizers, modules and language bindings need beyond the public ops.
#pragma once

#include <functional>
#include <string_view>

#include "everygrad/tensor.h"

namespace everygrad::autograd {

/// Sets training state (a parameter, a moment, a running statistic) to `next`, which was computed from it and has its
/// shape and dtype. The planner updates such state in place. A step that runs out of memory leaves it unchanged.
void update_state(const Tensor& state, const Tensor& next);

/// Moves a tensor and its gradient to `device`, keeping their cells.
void move_to(const Tensor& tensor, const Device& device);

/// Returns a weight in `dtype`, with no history. If one of its numbers overflows float16, reading the result or
/// anything computed from it fails, with an error that has its `name`.
Tensor convert_weight(const Tensor& weight, DType dtype, std::string_view name);

/// Converts a floating-point tensor and its gradient to `dtype`, keeping their cells. Other tensors stay as they are.
/// An overflow is reported as by `convert_weight`.
void convert_to(const Tensor& tensor, DType dtype, std::string_view name = "a weight");

/// Ends an optimizer step by running the recorded work of every device, now or when the outermost scope ends. If that
/// runs out of memory, the tensors keep their old values, and `undo` is called to restore the host's numbers.
void end_step(std::function<void()> undo);

/// A binding's `scope` calls `leave_scope` after it has released its temporaries. That call may run work, and throw.
void enter_scope();
void leave_scope();

}  // namespace everygrad::autograd
