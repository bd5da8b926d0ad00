// Identifies a run, so that a trainer can reject another run's checkpoint.
#pragma once

#include "everygrad/train.h"
#include "io/tensors/checkpoint.h"

namespace everygrad::train {

/// Returns the trainer and loader settings that must match on resuming. The length of the run may differ.
io::Metadata identity_of(const TrainerOptions& options, const data::DataLoader& loader);

/// Throws an error that names the first difference. Skips anything that only one of the two checkpoints records.
void check_same_run(const io::Checkpoint& saved, const io::Checkpoint& own);

}  // namespace everygrad::train
