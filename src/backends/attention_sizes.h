// What follows from the sizes of an attention kernel: the layout of its results, and the amount of its work.
#pragma once

#include <cstddef>

#include "backends/kernel.h"

namespace everygrad::backend {

/// The sizes and strides of an array, along batch, head, position and feature.
struct AttentionLayout {
  Shape shape;
  IntList strides;
};

/// Returns the layout of the pass's store number `store`. In memory, outputs and gradients have their positions outside
/// their heads, so joining the heads again needs no copy.
AttentionLayout layout_of_store(const Attention& attention, size_t store);

/// Counts the multiply-adds of an attention kernel, for the pairs of a query and a key that lie within its window.
double attention_multiply_adds(const Kernel& kernel);

}  // namespace everygrad::backend
