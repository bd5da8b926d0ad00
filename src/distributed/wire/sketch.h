// A sketch is a few numbers that show whether two machines hold the same tensors, so that the tensors need not be sent.
// Unlike a hash it allows for rounding: one seed gives slightly different values on a CPU and on a GPU.
#pragma once

#include "everygrad/train.h"

namespace everygrad::distributed {

/// Has "count", and for each tensor "projection.NAME" and "tolerance.NAME". An empty one means that nothing is known,
/// as of a worker of the first release.
using Sketch = Numbers;

/// Of the parameters that do not train. "count" is their number.
Future<Sketch> sketch_frozen(const train::Model& model);
/// Of some samples of a data set, and of all if it holds them in memory. "count" is their number. A tensor of the
/// samples that is not the same when it is read again, as with random augmentation, is left out.
Future<Sketch> sketch_data(data::Dataset& dataset);
/// The same of a loader that has a size, from its first batches in a fixed order. It keeps its position.
Future<Sketch> sketch_batches(data::DataLoader& loader);

/// The name of a frozen parameter that differs, or that only one of the two has.
std::optional<std::string> frozen_difference(const Sketch& reference, const Sketch& other);
/// Whether two data sets agree in all that both sketches describe.
bool is_same_data(const Sketch& reference, const Sketch& other);

/// A hash of a sketch, from 1 to 2^53. It stands for private data, of which the sketch itself would tell too much.
int64_t fingerprint_of(const Sketch& sketch);

}  // namespace everygrad::distributed
