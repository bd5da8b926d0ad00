// What a trainer knows of its own run, by which it refuses the checkpoint of another.
#pragma once

#include "everygrad/train.h"
#include "io/tensors/checkpoint.h"

namespace everygrad::train {

/// The settings of a trainer and of its loaders that a resumed run must share. The length of the run is not among them.
io::Metadata identity_of(const TrainerOptions& options, const data::DataLoader& loader);

/// Throws, and names the first difference. What only one of the two records is passed over.
void check_same_run(const io::Checkpoint& saved, const io::Checkpoint& own);

}  // namespace everygrad::train
