// Checks a fitted trace, whose numbers are linear in the batch size, against a probe recorded at one batch size.
#pragma once

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// Returns the number of elements of an entry at a batch size.
double elements_at(const Entry& entry, int64_t batch);

/// Returns the name of an op at which `fitted`, evaluated at `batch`, differs from `probe`, which was recorded at
/// `batch`. Returns null if they agree.
const char* first_disagreement(const Trace& fitted, const Trace& probe, int64_t batch);

}  // namespace everygrad::io::onnx
