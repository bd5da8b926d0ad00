// Helpers shared by the data sets and the loader.
#pragma once

#include "everygrad/data.h"

namespace everygrad::data {

/// Requests all the samples at once, and combines them with `collate` when they have arrived.
Future<Batch> collate_samples(Dataset& dataset, const std::vector<int64_t>& indices, Collate collate);

/// Validates and returns `seed`. If it is unset, draws a seed from the default generator.
int64_t seed_or_draw(std::optional<int64_t> seed);

}  // namespace everygrad::data
