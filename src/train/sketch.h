// A sketch is a few numbers that identify some tensors. A resumed run compares its sketches with its checkpoint's, and
// a coordinator compares its own with each worker's, so the tensors themselves are neither stored nor sent. Unlike a
// hash, a sketch allows for rounding: one seed gives slightly different values on a CPU and on a GPU.
#pragma once

#include "everygrad/train.h"

namespace everygrad::sketch {

/// Holds "count", and for each tensor "projection.NAME" and "tolerance.NAME". An empty sketch means that nothing is
/// known, as with a worker or a checkpoint of the first release.
using Sketch = Numbers;

/// Sketches each tensor under its own name. Integers must match exactly. "count" is the number of tensors.
Future<Sketch> of_tensors(StateDict tensors);
/// Sketches the parameters that do not train.
Future<Sketch> of_frozen(const train::Model& model);
/// Sketches some samples of a data set, and all of them if it holds them in memory. "count" is the number of samples.
/// A tensor that changes when its sample is read again, as with random augmentation, is left out.
Future<Sketch> of_samples(data::Dataset& dataset);
/// As `of_samples`, from the first batches of a loader that has a size. The loader keeps its position.
Future<Sketch> of_batches(data::DataLoader& loader);
/// Sketches what a trainer's checkpoint does not hold and a resumed run must share: the data, and any frozen weights
/// that are not saved. A user's own data set is asked for samples only if the trainer has a storage.
Future<Sketch> of_run(const train::TrainerOptions& options, const data::DataLoader& loader, const train::Model& model);

/// Returns the name of a tensor that both sketches describe, and whose values differ.
std::optional<std::string> first_changed(const Sketch& reference, const Sketch& other);
/// As `first_changed`, but a tensor that only one of two sketches describes also counts, unless the other is empty.
std::optional<std::string> first_changed_or_missing(const Sketch& reference, const Sketch& other);

/// Returns a hash of a sketch, from 1 to 2^53. It stands for private data, about which the sketch would tell too much.
int64_t hash_of(const Sketch& sketch);

}  // namespace everygrad::sketch
