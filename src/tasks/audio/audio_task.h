// Classifying recordings, and transcribing them.
#pragma once

#include "tasks/task.h"

namespace everygrad::tasks {

/// Returns a task that gives a network as much of each sound as it can take.
std::shared_ptr<Task> whole_sound_task(const ModelConfig& config);

/// Calls `on_transcript` for each of the sounds [N, samples], with a Whisper pipeline.
Future<> transcribe_each(Pipeline owner, Tensor sounds, std::function<void(Prediction)> on_transcript);

/// The start of the `length` samples that have the most energy, or with `quietest` the least. There are at least as
/// many.
size_t find_window(std::span<const float> samples, size_t length, bool quietest = false);

}  // namespace everygrad::tasks
