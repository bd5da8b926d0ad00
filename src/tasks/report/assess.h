// Measuring a model on labelled examples.
#pragma once

#include "tasks/pipeline.h"
#include "train/stage.h"

namespace everygrad::tasks {

/// Returns the metrics alone.
Future<Numbers> measure(Pipeline owner, Examples examples);

/// Returns all but the `answers` and the `history` of a report. For a language model, `known` metrics save a pass over
/// the examples.
Future<Report> assess(Pipeline owner, Examples examples, std::string part, train::Pause pause = train::never_pause,
                      Numbers known = {});

/// Returns a small copy of an image [C, H, W], as a data URL.
Future<std::string> thumbnail(Tensor image);

}  // namespace everygrad::tasks
