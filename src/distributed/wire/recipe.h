// A job of tasks.h as a distributed run. The coordinator passes its description on unread, and workers make the model.
#pragma once

#include "distributed/worker/learner.h"
#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/worker.h"

namespace everygrad::distributed {

/// Fills in whatever the options leave to their job.
void follow_recipe(CoordinatorOptions& options);
/// What a checkpoint must agree with.
io::Metadata settings_of(const tasks::Job& job);
/// Has the job read whatever `match_checkpoint` will need for a checkpoint with these settings.
Future<> read_data_for(const tasks::Job& job, const io::Metadata& saved);
/// Has the job follow the recipe that a checkpoint with these settings was trained by. All its parts may then be new.
void match_checkpoint(const tasks::Job& job, const io::Metadata& saved);
/// What every worker is told first.
Body make_welcome(const CoordinatorOptions& options);
bool has_frozen(const train::Model& model);
/// The parameters that do not train, or null if there are none.
Body frozen_tensors(const train::Model& model);

/// The job that a welcome describes, on the default device, with the worker's own data if it has any.
/// `notes` gets a line for each kind of row in that data that is left out.
Future<std::shared_ptr<Learner>> learner_of(const Packet& welcome, const Packet* frozen, const WorkerOptions& options,
                                            std::vector<std::string>& notes);

}  // namespace everygrad::distributed
