// Runs a job of tasks.h as a distributed run. The coordinator sends the model's description to each worker, without
// interpreting it, and the worker builds the model.
#pragma once

#include "distributed/wire/packet.h"
#include "everygrad/distributed/coordinator.h"
#include "tasks/spec.h"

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
/// The body of the welcome message, the first that every worker gets. `frozen_hash` may be empty.
Body make_welcome(const CoordinatorOptions& options, const std::string& frozen_hash);
/// Names an option of this run that a worker of the first release lacks, or returns null.
const char* newer_option(const CoordinatorOptions& options);
/// Whether such a worker could not build the job's model.
bool has_newer_model(const CoordinatorOptions& options);
/// Settings with which `match_checkpoint` gives a job that release's recipe.
io::Metadata first_recipe_settings();
/// For a new last layer on a base: how far a worker's step may move its outputs, if the other layers learn at `lr`.
std::optional<double> head_step(const tasks::Job& job, double lr);

Terms terms_of(const CoordinatorOptions& options);
/// The terms that a welcome stands for. `spec` is that of its job, if it has one.
Terms terms_of(const Packet& welcome, const tasks::Spec* spec);

}  // namespace everygrad::distributed
