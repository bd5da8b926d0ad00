// Algorithms that would write to computed addresses, as passes of kernels that only read from them. That is what
// lets a fragment shader run every op.
#pragma once

#include "graph/value.h"

namespace everygrad::graph {

/// `value` with `before` and `after` entries of `fill` added along each dimension. Negative amounts crop.
Value pad(const Value& value, const IntList& before, const IntList& after, double fill);

/// Puts `step - 1` zeros after each entry along `dim`.
Value spread(const Value& value, size_t dim, int64_t step);

/// Joins one or more values along `dim`, in passes that each join a few.
Value concatenate(std::vector<Value> parts, size_t dim);

/// The running sum along `dim`, in log n passes.
Value running_sum(const Value& value, size_t dim);

/// The int32 positions that put `value` in order along `dim`: stable, with NaN largest. A bitonic network.
Value sorting_order(const Value& value, size_t dim, bool descending);

/// For each place of a scatter's result: whether an index names it, and if so what its updates come to.
struct ScatterResult {
  Value is_hit;
  Value total;
};

/// A scatter over [outer, count, inner], as a stable sort, a segmented scan and a search. `index` broadcasts. `op` adds
/// or multiplies the updates of one place, or as `copy` takes the last.
ScatterResult scatter_in_passes(backend::ScalarOp op, const Value& updates, const Value& index, int64_t limit);

}  // namespace everygrad::graph
