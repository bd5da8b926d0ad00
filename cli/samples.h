// Reads the files that `predict` and `embed` are given, a part at a time.
#pragma once

#include <functional>

#include "commands.h"

namespace everygrad::cli {

/// Gives the row, the file or the number of a sample, by its index in a part.
using SourceOf = std::function<Json(int64_t)>;
using SampleVisitor = std::function<void(const tasks::TaskData&, const SourceOf&)>;

/// Calls `visit` with each part. A picture or a recording that cannot be read is named, and the others go on. It then
/// throws if that file was itself one of the inputs, or if no file could be read.
void read_samples(const tasks::Pipeline& model, const SampleFlags& flags, const SampleVisitor& visit);

}  // namespace everygrad::cli
