// Transforms a kernel's index space, which is its list of dimensions. Fusion brings two kernels to one space, and then
// joins their programs.
#pragma once

#include <optional>
#include <vector>

#include "backends/kernel.h"

namespace everygrad::plan {

/// One step along a new dimension is `step` steps along the old dimension `dim`, if there is one.
struct Origin {
  int dim = backend::kNone;
  int64_t step = 0;
};

/// A dimension of a space that a producer and its consumer share.
struct SharedDim {
  int64_t size;
  Origin producer;
  Origin consumer;
};

/// The consumer reads at `load` what the producer wrote at `store`. Splits the consumer's dimensions so that each moves
/// along at most one of the producer's. Returns nothing if the producer's indices are not affine in the consumer's.
std::optional<std::vector<SharedDim>> align(const backend::Kernel& producer, const backend::Affine& store,
                                            const backend::Kernel& consumer, const backend::Affine& load);

/// Rewrites every address and bound for new dimensions.
void reindex(backend::Kernel& kernel, const std::vector<backend::Dim>& dims, const std::vector<Origin>& origins);

/// Puts a kernel in its normal form: a pruned program over the fewest dimensions, in memory order.
void simplify(backend::Kernel& kernel);

/// Returns the address that is row-major over the dimensions that are not reduced.
backend::Affine row_address(const backend::Kernel& kernel);

/// Returns the address that best shows how a row lies in memory. Of the loads that vary along the row, it is the one
/// that covers the most points. Null if there is no such load.
const backend::Affine* widest_load(const backend::Kernel& kernel);

}  // namespace everygrad::plan
