// Whether a trace whose numbers follow the batch computes what the model does at one more size.
#pragma once

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// The number of elements of an entry at a size of the batch.
double elements_at(const Entry& entry, int64_t batch);

/// The op at which `line`, at this size, parts from `probe`, which was recorded at this size; or null.
const char* first_disagreement(const Trace& line, const Trace& probe, int64_t batch);

}  // namespace everygrad::io::onnx
