// What optimizers, modules and language bindings need beyond the public ops.
#pragma once

#include <functional>

#include "everygrad/tensor.h"

namespace everygrad::autograd {

/// Rebinds training state (a parameter, a moment, a running statistic) to `next`, which was computed from it and has
/// its shape and dtype. The planner updates such state in place, and a step that finds no memory leaves it as it was.
void update_state(const Tensor& state, const Tensor& next);

/// Moves a tensor and its gradient to `device`, keeping their cells.
void move_to(const Tensor& tensor, const Device& device);

/// Ends an optimizer step: runs the recorded work of every device, now or when the outermost scope ends. If that
/// finds no memory, the tensors stay as they were, and `undo` is called to do the same for the host's numbers.
void end_step(std::function<void()> undo);

/// A binding's `scope` calls `leave_scope` after it has released its temporaries. That call may run work, and throw.
void enter_scope();
void leave_scope();

}  // namespace everygrad::autograd
