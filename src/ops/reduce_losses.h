#pragma once

#include <string_view>

#include "ops/loss_watch.h"

namespace everygrad::ops {

/// Applies `reduction` to float32 losses, rounds the result to `dtype`, and reports it to the active `LossWatch`. A
/// mean divides by `divisor`, which defaults to the number of losses.
Tensor reduce_losses(const Tensor& losses, DType dtype, std::string_view reduction, const LossTargets& targets,
                     Operand divisor = {});

}  // namespace everygrad::ops
