// The runs that produced the files in tests/released. They represent users' programs, so do not change them.
#pragma once

#include "everygrad/everygrad.h"

namespace everygrad::testing {

/// Returns a table with the target column "kind", a categorical column, and a numeric column with a missing value.
io::Table released_table();
/// Returns twelve images [3, 4, 4] in two classes.
io::LabelledImages released_images();
std::string released_text();
/// Returns a table with the target column "kind", and a column "message" in the characters of that text.
io::Table released_messages();
/// Returns twelve tones in two classes.
io::LabelledAudio released_audio();
/// Returns a job of twelve steps.
tasks::Job released_table_job(const io::Storage& storage = {});
/// Evaluates a pipeline on whichever of those it takes as input.
Numbers evaluate_released(const tasks::Pipeline& pipeline);

/// A run of twelve steps that has every kind of state that a checkpoint stores.
struct ReleasedRun {
  /// In float16, it has a scaler, and a layer so wide that AdamW8bit stores its moments in bytes.
  explicit ReleasedRun(DType precision = DType::float32);

  nn::Sequential model;
  std::unique_ptr<optim::Optimizer> adam;
  std::optional<optim::lr_scheduler::ExponentialLR> schedule;
  std::optional<data::DataLoader> loader, validation;
  std::optional<train::Trainer> trainer;
};

/// A coordinator and a worker, with a frozen clock.
struct ReleasedPair {
  /// In "sync" mode, the coordinator distributes a job's batches and sends bfloat16. In "local" mode, the worker runs a
  /// custom task, then trains its own model and sends int8. `is_first_recipe` builds the job as the first release did,
  /// to match the model in its recorded messages.
  explicit ReleasedPair(const std::string& mode, const io::Storage& storage = {}, bool is_first_recipe = false);

  std::optional<nn::Linear> served, own;
  std::optional<optim::SGD> sgd;
  std::optional<data::TensorDataset> samples;
  std::optional<distributed::Coordinator> coordinator;
  std::optional<distributed::Worker> worker;
};

/// Returns the options of a federated run with a budget of privacy, for sites that hold `released_table`.
distributed::CoordinatorOptions released_private_run(const io::Storage& storage);

}  // namespace everygrad::testing
