// Runs a job of tasks.h as a distributed run. The coordinator sends the model's description to each worker, without
// interpreting it, and the worker builds the model.
#pragma once

#include "distributed/worker/learner.h"
#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/worker.h"

namespace everygrad::distributed {

/// Fills in each option that the user left unset from `options.job`.
void follow_recipe(CoordinatorOptions& options);
/// What a checkpoint must agree with.
io::Metadata settings_of(const tasks::Job& job);
/// Lets the job read whatever `match_checkpoint` will need for a checkpoint with these settings.
Future<> read_data_for(const tasks::Job& job, const io::Metadata& saved);
/// Does the work that comes before the job's first step, such as computing features.
Future<> prepare(const tasks::Job& job);
/// Rebuilds the job if a checkpoint with these settings was trained by another version of its recipe. Its model,
/// loaders and optimizer are then new objects.
void match_checkpoint(const tasks::Job& job, const io::Metadata& saved);
/// The body of the welcome message, the first that every worker gets.
Body make_welcome(const CoordinatorOptions& options);
/// Whether any parameter does not train.
bool has_frozen(const train::Model& model);
/// The parameters that do not train, or null if there are none.
Body frozen_tensors(const train::Model& model);

/// Builds the model that a welcome message describes, on the default device, with the worker's own data if it has any.
/// `notes` gets a line for each kind of row in that data that is left out.
Future<std::shared_ptr<Learner>> learner_of(const Packet& welcome, const Packet* frozen, const WorkerOptions& options,
                                            std::vector<std::string>& notes);

}  // namespace everygrad::distributed
