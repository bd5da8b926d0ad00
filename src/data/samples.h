// Helpers shared by the data sets and the loader.
#pragma once

#include "everygrad/data.h"
#include "everygrad/random.h"

namespace everygrad::data {

/// Requests all the samples at once, and combines them with `collate` when they have arrived.
Future<Batch> collate_samples(Dataset& dataset, const std::vector<int64_t>& indices, Collate collate);

/// Validates and returns `seed`. If it is unset, draws a seed from the default generator.
int64_t seed_or_draw(std::optional<int64_t> seed);

/// Draws a number in [0, 1) from the default generator.
inline double draw_fraction() { return static_cast<double>(default_generator().next() >> 11) * 0x1p-53; }

}  // namespace everygrad::data
