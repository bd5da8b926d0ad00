// The recipe for any data with an `epsilon`: DP-SGD (Abadi et al., 2016). It leaves out all that the other recipes fit
// to the data beside their steps: scales, class weights, a first fit of the last layer, and the choice of the best
// weights.
#pragma once

#include "tasks/described/description.h"

namespace everygrad::tasks {

/// The model comes from the job's description. Without one it comes from `plain_spec`, which is empty if the data would
/// have to be read for it.
Job private_job(const TaskData& data, const DescribedJobOptions& options, const JobOptions& job,
                const std::function<Spec()>& plain_spec = {});

}  // namespace everygrad::tasks
