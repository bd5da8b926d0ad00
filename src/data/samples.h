// What the data sets and the loader share.
#pragma once

#include "everygrad/data.h"

namespace everygrad::data {

/// Asks for all of the samples at once, and joins them with `collate` when they have come.
Future<Batch> collate_samples(Dataset& dataset, const std::vector<int64_t>& indices, Collate collate);

/// `seed`, checked; or with none, one from the default generator.
int64_t seed_or_draw(std::optional<int64_t> seed);

}  // namespace everygrad::data
