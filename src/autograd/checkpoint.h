#pragma once

#include <memory>

#include "autograd/function.h"

namespace everygrad::autograd {

/// Inside `checkpoint`, trades a saved tensor's value for the means to compute it again.
void drop_if_checkpointed(Function::Saved& saved);

/// Tells the running checkpoints of a tensor that is being used, and is no view.
void note_use_in_checkpoints(const std::shared_ptr<Variable>& variable);

/// `flag`, or while a checkpoint's function runs again, what this call gave in the first run. It is for state that is
/// no tensor and may change before `backward`, such as a module's mode. `owner` tells one flag from another.
bool as_in_first_run(const void* owner, bool flag);

/// Whether a checkpoint's function is running for the second time. What it writes is then taken back.
bool is_recomputing();
/// Every use of a tensor tests this, so it is not behind a call.
inline bool checkpoint_is_running = false;
/// Whether a checkpoint's function is running, for the first time or again.
inline bool is_in_checkpoint() { return checkpoint_is_running; }

}  // namespace everygrad::autograd
