#pragma once

#include "everygrad/distributed/coordinator.h"

namespace everygrad::distributed {

/// The options with their job's recipe and their defaults. Throws if they do not go together.
CoordinatorOptions completed(CoordinatorOptions options);

/// Whether every worker has the same data set, and is sent only the numbers of samples.
bool shares_data(const CoordinatorOptions& options);
/// The fewest updates that end a round of federated averaging.
int64_t quorum_of(const CoordinatorOptions& options);

}  // namespace everygrad::distributed
