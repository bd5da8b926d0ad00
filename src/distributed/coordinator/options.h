#pragma once

#include "everygrad/distributed/coordinator.h"

namespace everygrad::distributed {

/// Fills in the defaults, and the options that the job's recipe determines. Throws if the options contradict each
/// other.
CoordinatorOptions with_defaults(CoordinatorOptions options);

/// True if every worker holds the same data set, so that tasks carry only the indices of samples.
bool shares_data(const CoordinatorOptions& options);
/// The minimum number of updates that completes a federated round.
int64_t quorum_of(const CoordinatorOptions& options);
/// With differential privacy: the number of noisy sums that the budget allows, and what a sum of so many `updates` is
/// divided by.
int64_t most_releases(const CoordinatorOptions& options);
double private_divisor(const CoordinatorOptions& options, int64_t updates);

}  // namespace everygrad::distributed
