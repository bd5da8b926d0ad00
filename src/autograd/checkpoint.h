#pragma once

#include "autograd/function.h"

namespace everygrad::autograd {

/// Inside `checkpoint`, trades a saved tensor's value for the means to compute it again.
void offer_to_checkpoint(Function::Saved& saved);

/// Whether a checkpoint's function is running for the second time, when it must not change training state again.
bool is_recomputing();
/// Whether a checkpoint's function is running, for the first time or again.
bool is_in_checkpoint();

}  // namespace everygrad::autograd
