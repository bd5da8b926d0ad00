#pragma once

#include <memory>

#include "autograd/function.h"

namespace everygrad::autograd {

/// Inside `checkpoint`, replaces a saved tensor's value by a function that recomputes it.
void drop_if_checkpointed(Function::Saved& saved);

/// Tells the running checkpoints that a tensor is being used. For a view, pass its base.
void note_use_in_checkpoints(const std::shared_ptr<Variable>& variable);

/// Returns `flag`. While a checkpoint's function is being rerun, returns what this call returned in the first run
/// instead. Use it for state that is not a tensor and may change before `backward`, such as a module's mode. `owner`
/// identifies the flag.
bool as_in_first_run(const void* owner, bool flag);

/// Whether a checkpoint's function is being rerun. Its writes are undone afterwards.
bool is_recomputing();
/// Every use of a tensor tests this, so it is an inline variable and not a function.
inline bool checkpoint_is_running = false;
/// Whether a checkpoint's function is running, for the first time or again.
inline bool is_in_checkpoint() { return checkpoint_is_running; }

}  // namespace everygrad::autograd
