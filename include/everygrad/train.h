// The trainer: a state machine that its host steps. It needs no thread, no file system and no blocking read.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "everygrad/data.h"
#include "everygrad/io/files.h"
#include "everygrad/lr_scheduler.h"
#include "everygrad/module.h"

namespace everygrad::train {

struct MetricValues {
  Numbers values;
  /// If it was asked for: how many of each true class, a row, were given each class, a column.
  std::vector<std::vector<int64_t>> confusion_matrix;
};

/// Sums over batches, which stay on the device until `compute`. Beside "loss" there are "perplexity", "mae",
/// "accuracy", "top5_accuracy" and the like, "confusion_matrix", and as means over the classes that occur "precision",
/// "recall" and "f1".
class Metrics {
 public:
  explicit Metrics(const std::vector<std::string>& names = {});

  /// Adds a batch, whose `loss` is a mean. `output` is as `cross_entropy` takes it, or one logit for each target of 0
  /// or 1; negative targets do not count. The loss counts once for each target, or without those `count` times.
  /// A `loss_weight` says otherwise. With `counted`, bools for the targets, only those targets count where it holds.
  void update(const OptionalTensor& loss, const OptionalTensor& output = {}, const OptionalTensor& target = {},
              int64_t count = 1, const OptionalTensor& counted = {}, const OptionalTensor& loss_weight = {});
  /// Adds one batch's value of a metric of your own, which counts `count` times towards the mean of that name.
  void update_mean(std::string_view name, const Tensor& value, int64_t count = 1);
  /// The metrics of all batches so far.
  Future<MetricValues> compute() const;
  /// Forgets those batches.
  void reset();

  /// The sums.
  StateDict state_dict() const;
  /// Returns to saved sums.
  void load_state_dict(const StateDict& state_dict);

 private:
  bool wants(std::string_view name) const;
  void add(std::string_view name, const Tensor& amount);
  Tensor count_classes(const Tensor& output, const Tensor& target, const OptionalTensor& mask);

  std::vector<std::string> names_;
  StateDict sums_;
};

/// What the model makes of a batch. Only metrics need more than the loss.
struct StepOutput {
  Tensor loss;
  OptionalTensor output = {};
  OptionalTensor target = {};
  /// Your own, each one number for the batch. They are averaged over the samples.
  StateDict metrics = {};
};

using StepFunction = std::function<StepOutput(const data::Batch&)>;

/// What a trainer needs of a model. A module becomes one by itself, and must outlive it.
struct Model {
  /// Internal: the conversion.
  Model(nn::Module& module);
  /// Internal: for a binding's own modules.
  Model() = default;

  StateDict parameters;
  /// The persistent ones.
  StateDict buffers;
  /// Called before every batch, with whether it trains.
  std::function<void(bool)> set_mode;
};

/// Processes that train one model together, each from the same weights and batches. distributed/mpi.h makes one.
struct Group {
  int64_t rank = 0;
  int64_t size = 1;
  /// Begins to replace values by their sums over all. What it gives is called until that says that it has happened.
  std::function<std::function<bool()>(std::span<float>)> all_reduce = {};
};

struct TrainerOptions {
  /// With neither this nor `max_steps`, one.
  std::optional<int64_t> epochs = {};
  /// Steps of the optimizer.
  std::optional<int64_t> max_steps = {};
  /// Batches for each step. Their gradients are weighed by the targets that their losses count.
  int64_t accumulate = 1;
  /// Clips the joint norm of the gradients.
  std::optional<double> max_grad_norm = {};
  /// A ReduceLROnPlateau steps at each evaluation, with the monitored metric.
  optim::lr_scheduler::LRScheduler* scheduler = nullptr;
  /// Any other steps after each "step" or "epoch".
  std::string scheduler_interval = "step";
  /// Runs after each step of the optimizer, with no gradients, as to clamp parameters.
  std::function<void()> after_step = {};

  /// Names for Metrics.
  std::vector<std::string> metrics = {};
  /// The batches whose metrics get the prefix "val_".
  data::DataLoader* validation = nullptr;
  /// The steps between evaluations. With none, each epoch ends with one. So does the run.
  std::optional<int64_t> evaluate_every = {};
  /// Whether to validate before the first step too.
  bool evaluate_first = false;
  /// The metric that says which evaluation is best. With none: "val_loss", or with no validation "loss".
  std::string monitor = {};
  /// Stops after this many evaluations in a row that are not the best.
  std::optional<int64_t> patience = {};
  /// By how much an evaluation must beat the best.
  double min_delta = 0;
  /// Whether the model ends with the weights of the best evaluation.
  bool restore_best = false;

  /// Keeps the checkpoint "last", at each evaluation and when the run is cancelled, and "best".
  io::Storage storage = {};
  /// Whether to go on from the storage's "last", if it has one.
  bool resume = true;
  /// Saves "last" after this many steps too.
  std::optional<int64_t> checkpoint_every = {};
  /// Saves "last" after this many seconds too.
  std::optional<double> checkpoint_seconds = {};
  /// Whether checkpoints hold the parameters that do not train.
  bool save_frozen = true;
  /// What sets this run apart. A checkpoint with other settings is refused.
  io::Metadata settings = {};
  /// Each of its processes takes some rows of every batch. Cancelling one cancels all.
  Group group = {};
};

/// Something that has happened.
struct Event {
  /// "step", "evaluation" or "checkpoint".
  std::string type;
  /// The steps so far.
  int64_t step = 0;
  /// The epoch of the latest one, from 1.
  int64_t epoch = 0;
  /// Of a step: "loss", "lr" and "samples". Of an evaluation: those of the steps since the last, and of the validation.
  Numbers metrics = {};
  /// Of the validation, or with none of those steps.
  std::vector<std::vector<int64_t>> confusion_matrix = {};
  /// Of a checkpoint that is now stored: "last" or "best".
  std::string name = {};
};

/// Where a run stands.
struct Summary {
  /// "running", "cancelled", "finished" or "stopped_early".
  std::string status;
  int64_t step = 0;
  /// The steps of the whole run, if that is known.
  std::optional<int64_t> total_steps = {};
  /// The step of the best evaluation.
  std::optional<int64_t> best_step = {};
  /// The metrics of each evaluation, with its "step" and "epoch".
  std::vector<Numbers> history = {};
  /// The latest of those, or the best once the model has its weights again.
  Numbers metrics = {};
};

/// Trains a model, which it leaves in evaluation mode. Whatever it is given must outlive it.
class Trainer {
 public:
  Trainer(const Model& model, optim::Optimizer& optimizer, data::DataLoader& loader, const StepFunction& step,
          const TrainerOptions& options = {});

  /// Does the next piece of work: a step, a batch of the validation, or a save. Gives what has happened since the last
  /// call; on a GPU, the event of a step waits for its loss. It fails, and saves nothing, once a loss is not finite.
  Future<std::vector<Event>> advance();
  /// Whether the run has ended, or has been cancelled. After that, `advance` takes a cancelled run further.
  bool done() const;
  /// Advances until `done`. It gives a page no turn meanwhile.
  Future<Summary> fit(const std::function<void(const Event&)>& on_event = {});
  /// Makes the next `advance` save "last", and stop. A signal handler or another thread may call this.
  void cancel();
  Summary summary() const;

  /// The bytes of a checkpoint: the model, the optimizer, the schedule, the random state and the loader's position.
  Future<io::Bytes> save_checkpoint() const;
  /// Returns to a checkpoint of a like run, from any host, or throws before it has changed anything.
  void load_checkpoint(std::span<const std::byte> bytes);

  /// Internal.
  struct Run;
  /// Internal.
  Run& run() const { return *run_; }

 private:
  std::shared_ptr<Run> run_;
};

}  // namespace everygrad::train
