// Algorithms that normally write to computed addresses, rewritten as several passes of kernels that only read from
// computed addresses. This lets a fragment shader run every op.
#pragma once

#include "graph/value.h"

namespace everygrad::graph {

/// Adds `before` and `after` entries of `fill` along each dimension. Negative amounts crop.
Value pad(const Value& value, const IntList& before, const IntList& after, double fill);

/// Puts `step - 1` zeros after each entry along `dim`.
Value spread(const Value& value, size_t dim, int64_t step);

/// Concatenates one or more values along `dim`. Each pass joins up to four.
Value concatenate(std::vector<Value> parts, size_t dim);

/// Computes the cumulative sum along `dim`, in log n passes.
Value running_sum(const Value& value, size_t dim);

/// Returns the int32 indices that sort `value` along `dim`. The sort is stable, and NaN is largest. It is a bitonic
/// network.
Value sorting_order(const Value& value, size_t dim, bool descending);

/// For each element of a scatter's result: whether any index points to it, and if so its combined updates.
struct ScatterResult {
  Value is_hit;
  Value total;
};

/// Computes a scatter over [outer, count, inner] with a stable sort, a segmented scan and a binary search. `index`
/// broadcasts. `op` adds or multiplies the updates of one element; `copy` keeps the last of them.
ScatterResult scatter_in_passes(backend::ScalarOp op, const Value& updates, const Value& index, int64_t limit);

}  // namespace everygrad::graph
