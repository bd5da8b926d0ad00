// The inside of a Job. A task's recipe chooses the model, the data sets and the optimizer, and this does the rest.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "base/random_guard.h"
#include "tasks/pipeline.h"
#include "tasks/split.h"
#include "train/run.h"

namespace everygrad::tasks {

/// A recipe is a function that fills in a job, in this order:
///   1. `set_pipeline`;
///   2. `hold_out`, or else `training_set` and `validation_set` directly; and perhaps `stages` and `refit`;
///   3. `make_loaders`;
///   4. `optimizer`, and perhaps a `schedule`, for which `total_steps` is now known;
///   5. `make_trainer`.
///
/// A checkpoint holds neither the preprocessing nor the split, so a job that resumes makes them again from the data.
/// The recipes for tables, images and text have changed once. Each can still do as its first version did, the "first
/// recipe", in order to resume a checkpoint of that version.
struct Job::Impl {
  using Recipe = std::function<void(Impl&)>;

  /// Throws if an option is out of range.
  explicit Impl(JobOptions given);

  /// Runs the recipe with the job's seed, and keeps it so that `match_checkpoint` can run it again.
  void start(Recipe recipe);
  /// Runs the recipe again if a checkpoint with these settings was trained by its other version. The pipeline's model,
  /// the data sets, the loaders, the optimizer, the schedule and the settings are then all new objects.
  void match_checkpoint(const io::Metadata& saved);

  /// Gives the job its model. A Pipeline that the user already has from this job sees the new model.
  void set_pipeline(Pipeline::Impl made);
  /// How many of `size` samples to hold out. `default_share` applies if the options have no `validation_split`.
  int64_t held_out_count(int64_t size, double default_share) const;
  /// Divides `all` into the training set and the validation set.
  void hold_out(Examples all, const Split& split);
  /// Whether the data's own test set may stand in for held-out samples. It must choose neither the weights nor when to
  /// stop, so `patience` needs a validation set.
  bool may_use_test_set() const { return options.validation_split.value_or(0) == 0 && !options.patience; }
  /// Whether to end by fitting on the held-out samples too. `is_cheap` is the default, if the options leave it open.
  bool wants_refit(bool is_cheap) const;
  /// Sets `refit` to train a second model on all samples, by the recipe of `start`, as far as the first did best.
  void refit_from_scratch();
  /// Makes the loaders, and sets `total_steps`. The job's options override the batch size in `loading`. If they give no
  /// length, the run takes `default_steps`: exactly, or rounded up to whole epochs within `epoch_range`.
  void make_loaders(data::DataLoaderOptions loading, int64_t default_steps,
                    std::optional<std::pair<int64_t, int64_t>> epoch_range);
  /// Makes the trainer, and the first note. `data` describes the training data in that note.
  void make_trainer(train::TrainerOptions training, const std::string& data);
  /// Makes the first note, and adds the model to the settings. `make_trainer` calls it.
  void note_model(const std::string& data);
  /// Reports on the model as it is now.
  Future<Report> assess_now(train::Pause pause);

  JobOptions options;
  /// The random generator that the recipe draws from.
  Generator random;
  std::shared_ptr<Pipeline::Impl> pipeline;
  Notes notes;
  /// What a checkpoint must agree with.
  io::Metadata settings;
  /// Fingerprints of the "data" and of the "base". They are added to the settings, except in the first recipe.
  io::Metadata fingerprints;
  /// Whether the settings tell this job's data from any other. If not, the trainer fingerprints the data itself.
  bool settings_identify_data = false;
  /// Whether the recipe must do as its first version did.
  bool is_first_recipe = false;
  /// Reads what `match_checkpoint` will need for a checkpoint with these settings. Empty if it needs nothing.
  std::function<Future<>(const io::Metadata&)> read_data_for;

  Examples all_samples, training_set, validation_set;
  /// Whether the validation set is the data's own test set.
  bool has_test_set = false;
  /// The indices of the samples that `hold_out` held out.
  std::vector<int64_t> held_out;
  std::unique_ptr<data::DataLoader> loader, validation_loader;
  int64_t total_steps = 0, batch_size = 0;
  /// For a text: the tokens in a sample. Workers cut their own texts to this length.
  int64_t context = 0;
  /// Whether a language model's data is chats, and not a text.
  bool has_chats = false;
  /// Copies of two of the trainer's options, for a coordinator.
  std::optional<double> max_grad_norm;
  std::optional<int64_t> evaluate_every;
  std::unique_ptr<optim::Optimizer> optimizer;
  std::unique_ptr<optim::lr_scheduler::LRScheduler> schedule;
  /// Optional: the trainer's step, in place of the pipeline's.
  train::StepFunction step;
  /// It is null for a job that has only a description of its data.
  std::unique_ptr<train::Trainer> trainer;

  /// Its `after_steps` is set by `make_trainer`.
  train::Stages stages;
  /// Fits the model to the held-out samples too. `report` is made before that, and is kept.
  train::Stage refit;
  std::optional<Report> report;
  /// If this job is another's refit, and so holds nothing out: that job's model.
  std::shared_ptr<const Pipeline::Impl> refit_of;
  /// Optional: whether the first stage has made the features that the data sets consist of.
  std::function<bool()> has_features;
  /// Optional: makes the `answers` of a report.
  std::function<Future<std::vector<Answer>>()> make_answers;

 private:
  Future<> after_steps(train::Pause pause);
  Future<> train_again(train::Pause pause);

  Recipe recipe_;
  /// The model that the trainer has, once a second one has taken its place in the pipeline.
  std::shared_ptr<Pipeline::Impl> replaced_;
  JobOptions given_options_;
  std::function<void()> run_recipe_;
};

/// Makes a job by a recipe that has only one version. The recipe is not kept, so it may refer to the caller's data.
Job build_job(const JobOptions& options, const Job::Impl::Recipe& recipe);

/// Whether a checkpoint with these settings was trained by the first recipe.
bool is_of_first_recipe(const io::Metadata& settings);

}  // namespace everygrad::tasks
