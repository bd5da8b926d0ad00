// What the three kinds of job share. Each makes the pipeline, the data sets and the optimizer; this does the rest.
#pragma once

#include "base/random_guard.h"
#include "tasks/parts.h"

namespace everygrad::tasks {

struct Job::Parts {
  explicit Parts(JobOptions given);

  /// Holds out a random share of `all`, which by default is `share`.
  void split(std::shared_ptr<data::Dataset> all, double share);
  /// Makes the loaders, and settles the length of the run. Where nothing is asked for, it is as many epochs as come
  /// nearest to `steps`, within `epochs`; or with no such range, just that many steps.
  void load(data::DataLoaderOptions loading, int64_t steps, std::optional<std::pair<int64_t, int64_t>> epochs);
  /// Makes the trainer, and the first note. `data` says what it learns from.
  void finish(train::TrainerOptions training, const std::string& data);
  /// Makes the job again by the recipe that a checkpoint with these settings was trained by, if that is another.
  /// The pipeline's model, the data sets, the loaders, the optimizer, the schedule and the settings are then new.
  void match_checkpoint(const io::Metadata& saved);

  JobOptions options;
  /// A job draws from this while it is made.
  Generator random;
  std::shared_ptr<Pipeline::Parts> pipeline;
  std::vector<std::string> notes;
  /// What a checkpoint must agree with.
  io::Metadata settings;

  std::shared_ptr<data::Dataset> whole, training_set, validation_set;
  std::vector<int64_t> held_out;
  std::unique_ptr<data::DataLoader> loader, validation_loader;
  int64_t total_steps = 0, batch_size = 0;
  /// The tokens in a window of a text.
  int64_t context = 0;
  /// These two are the trainer's.
  std::optional<double> max_grad_norm;
  std::optional<int64_t> evaluate_every;
  std::unique_ptr<optim::Optimizer> optimizer;
  std::unique_ptr<optim::lr_scheduler::LRScheduler> schedule;
  std::unique_ptr<train::Trainer> trainer;
};

/// A short text that differs for other bytes.
std::string fingerprint(std::string_view bytes);

}  // namespace everygrad::tasks
