// What the loss functions share.
#pragma once

#include <string_view>

#include "ops/loss_watch.h"

namespace everygrad::ops {

/// Returns the reduction that `options` ask for, through `reduction` or PyTorch's older `size_average` and `reduce`.
std::string_view reduction_of(const auto& options) {
  if (!options.size_average && !options.reduce) return options.reduction;
  return !options.reduce.value_or(true) ? "none" : options.size_average.value_or(true) ? "mean" : "sum";
}

/// Throws unless each tensor has the full shape, or is repeated whole as a number or as a row for every sample. Other
/// broadcasts are mistakes: [N, 1] against [N] would compare every output with every target.
void check_paired(const Tensor& input, const Tensor& target);

/// Applies `reduction` to float32 losses, rounds the result to `dtype`, and reports it to the active `LossWatch`. A
/// mean divides by `divisor`, which defaults to the number of losses.
Tensor reduce_losses(const Tensor& losses, DType dtype, std::string_view reduction, const LossTargets& targets,
                     Operand divisor = {});

}  // namespace everygrad::ops
