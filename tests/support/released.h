// The runs that made the files of tests/released. They stand for users' programs, so they must stay as they are.
#pragma once

#include "everygrad/everygrad.h"

namespace everygrad::testing {

/// Has the column "kind" to predict, a category, and numbers with a gap.
io::Table released_table();
/// Twelve images [3, 4, 4] of two classes.
io::LabelledImages released_images();
std::string released_text();
/// Of twelve steps.
tasks::Job released_table_job(const io::Storage& storage = {});
/// A pipeline's metrics on that one of the three which it takes.
Numbers evaluate_released(const tasks::Pipeline& pipeline);

/// A run of twelve steps, with one of everything that a checkpoint keeps.
struct ReleasedRun {
  ReleasedRun();

  nn::Sequential model;
  std::optional<optim::Adam> adam;
  std::optional<optim::lr_scheduler::ExponentialLR> schedule;
  std::optional<data::DataLoader> loader, validation;
  std::optional<train::Trainer> trainer;
};

/// A coordinator and a worker, with a clock that stands still.
struct ReleasedPair {
  /// "sync" shares out a job's batches, in bfloat16. "local" has a worker take steps on its own model, in int8, after
  /// a custom task. With `is_first_recipe` the job is made as the first release made it, whose messages hold its model.
  explicit ReleasedPair(const std::string& mode, const io::Storage& storage = {}, bool is_first_recipe = false);

  std::optional<nn::Linear> served, own;
  std::optional<optim::SGD> sgd;
  std::optional<data::TensorDataset> samples;
  std::optional<distributed::Coordinator> coordinator;
  std::optional<distributed::Worker> worker;
};

}  // namespace everygrad::testing
