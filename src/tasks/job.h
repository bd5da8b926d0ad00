// What the three kinds of job share. Each makes the pipeline, the data sets and the optimizer; this does the rest.
#pragma once

#include "base/random_guard.h"
#include "tasks/parts.h"
#include "tasks/split.h"

namespace everygrad::tasks {

struct Job::Parts {
  explicit Parts(JobOptions given);

  /// Makes the job. `recipe` calls the functions below, and is kept for `match_checkpoint` to run again.
  void start(std::function<void(Parts&)> recipe);
  /// Gives the job a model. A Pipeline that the user has taken already stays the job's.
  void set_pipeline(Pipeline::Parts made);
  /// How many of `size` samples to hold out. `share` is the default.
  int64_t held_out_count(int64_t size, double share) const;
  /// Divides `all` into the training set and the validation set.
  void hold_out(std::shared_ptr<data::Dataset> all, const Split& split);
  /// Makes the loaders, and settles the length of the run. Where nothing is asked for, it is as many epochs as come
  /// nearest to `steps`, within `epochs`; or with no such range, just that many steps.
  void load(data::DataLoaderOptions loading, int64_t steps, std::optional<std::pair<int64_t, int64_t>> epochs);
  /// Makes the trainer, and the first note. `data` says what it learns from.
  void finish(train::TrainerOptions training, const std::string& data);
  /// Makes the job again by the recipe that a checkpoint with these settings was trained by, if that is another.
  /// The pipeline's model, the data sets, the loaders, the optimizer, the schedule and the settings are then new.
  void match_checkpoint(const io::Metadata& saved);

  /// Reads what `match_checkpoint` will need for such a checkpoint. It is empty for a job that needs nothing.
  std::function<Future<>(const io::Metadata&)> read_data_for;

  JobOptions options;
  /// A job draws from this while it is made.
  Generator random;
  std::shared_ptr<Pipeline::Parts> pipeline;
  std::vector<std::string> notes;
  /// What a checkpoint must agree with.
  io::Metadata settings;
  /// Fingerprints of the data and the base. They join the settings, except in the first recipe, which had none.
  io::Metadata identity;
  /// Whether the job has the split and the preprocessing of the first recipe, as a checkpoint of that needs.
  bool is_first_recipe = false;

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

 private:
  std::function<void()> make_;
};

/// Whether a checkpoint with these settings was trained by the first recipe.
bool is_of_first_recipe(const io::Metadata& settings);
/// How such a checkpoint's pictures were read, by a job that was given `options`.
io::ImageOptions first_recipe_image_options(const io::Metadata& settings, const io::ImageOptions& options);

}  // namespace everygrad::tasks
