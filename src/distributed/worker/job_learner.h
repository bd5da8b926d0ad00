// Builds the learner for a coordinator's job, from the description in its welcome.
#pragma once

#include "distributed/worker/learner.h"
#include "everygrad/distributed/worker.h"
#include "tasks/spec.h"

namespace everygrad::distributed {

/// The arguments of these functions must outlive their futures.
Future<tasks::Spec> spec_of(const Packet& welcome);

/// Returns the job's frozen parameters from the worker's cache or its base, or null if neither has them.
Future<Body> find_frozen(const Packet& welcome, const tasks::Spec& spec, const WorkerOptions& options,
                         tasks::Notes& notes);
/// Throws if the frozen parameters that the coordinator sent have the wrong hash. Otherwise caches them.
Future<> keep_frozen(const Packet& welcome, Body frozen, const WorkerOptions& options, tasks::Notes& notes);

/// Builds the model on the default device, with the worker's own data if it has any. `notes` gets a line for each kind
/// of row in that data that is left out.
Future<std::shared_ptr<Learner>> learner_of(const Packet& welcome, const tasks::Spec& spec, Body frozen,
                                            const WorkerOptions& options, tasks::Notes& notes);

}  // namespace everygrad::distributed
