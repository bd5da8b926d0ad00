// Changes of a kernel's index space. Fusion is these, plus joining two programs.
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

/// Cuts the consumer's dimensions so that each moves along at most one of the producer's, where the consumer reads
/// at `load` what the producer wrote at `store`. None if the producer's indices are not affine in the consumer's.
std::optional<std::vector<SharedDim>> align(const backend::Kernel& producer, const backend::Affine& store,
                                            const backend::Kernel& consumer, const backend::Affine& load);

/// Rewrites every address and bound for new dimensions.
void reindex(backend::Kernel& kernel, const std::vector<backend::Dim>& dims, const std::vector<Origin>& origins);

/// Puts a kernel in its normal form: a pruned program over the fewest dimensions, in memory order.
void simplify(backend::Kernel& kernel);

/// Row-major over the dimensions that are not reduced.
backend::Affine row_address(const backend::Kernel& kernel);

/// The address that says most about how a row lies in memory: that of the load which covers most of the space.
const backend::Affine* widest_load(const backend::Kernel& kernel);

}  // namespace everygrad::plan
