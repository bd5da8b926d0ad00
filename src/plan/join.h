// The ways to merge two kernels into one. These functions say whether a merge is possible, and fuse.cpp decides whether
// it is worthwhile.
#pragma once

#include <optional>

#include "backends/kernel.h"

namespace everygrad::plan {

/// Whether an instruction reads its buffer with no bounds, lookup or offset.
bool is_plain_load(const backend::Instruction& instruction);

/// Returns `consumer` with its plain load `load` replaced by the program of `producer`. The producer has one store and
/// does not reduce. The load may be any view, since the producer is recomputed wherever it is read.
std::optional<backend::Kernel> inline_load(backend::Kernel producer, backend::Kernel consumer, int load);

/// Merges `producer` into `consumer`, which reads its results, and keeps the stores of both. Each element must be read
/// at the point where it is computed. This gives kernels with several outputs, Gemm epilogues, and Rows. The caller
/// must still `simplify` the result.
std::optional<backend::Kernel> merge(backend::Kernel producer, backend::Kernel consumer);

/// Merges two independent kernels over the same dimensions, and keeps the stores of both.
backend::Kernel side_by_side(backend::Kernel first, const backend::Kernel& second);

}  // namespace everygrad::plan
