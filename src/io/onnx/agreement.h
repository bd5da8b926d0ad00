// Checks a fitted trace, whose numbers depend on the batch size and the length, against a probe at one pair of them.
#pragma once

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// Returns the number of elements of an entry.
double elements_at(const Entry& entry, const Sizes& sizes);

/// Returns the name of an op at which `fitted`, evaluated at `sizes`, differs from `probe`, which was recorded at
/// `sizes`. Returns null if they agree.
const char* first_disagreement(const Trace& fitted, const Trace& probe, const Sizes& sizes);

}  // namespace everygrad::io::onnx
