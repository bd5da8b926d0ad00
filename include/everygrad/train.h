// The trainer: a state machine that the caller advances. It needs no thread, file system or blocking read.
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
  /// Present if requested. Entry [i][j] counts the samples of class i that were predicted as class j.
  std::vector<std::vector<int64_t>> confusion_matrix;
};

/// Accumulates metrics over batches. The sums stay on the device until `compute`. "loss" is always tracked. The other
/// names are "perplexity", "mae", "accuracy", top-k names such as "top5_accuracy", "confusion_matrix", "precision",
/// "recall" and "f1". The last three are macro averages over the classes that occur.
class Metrics {
 public:
  explicit Metrics(const std::vector<std::string>& names = {});

  /// Adds a batch. `loss` is its mean loss. `output` holds logits as for `cross_entropy`, or one logit per binary
  /// target. Negative class targets are ignored, as are targets where the bool mask `counted` is false. The loss is
  /// weighted by `loss_weight` if given, or else by the number of targets, or by `count` if there are none.
  void update(const OptionalTensor& loss, const OptionalTensor& output = {}, const OptionalTensor& target = {},
              int64_t count = 1, const OptionalTensor& counted = {}, const OptionalTensor& loss_weight = {});
  /// Adds one batch's value of a custom metric, with weight `count` in that metric's mean.
  void update_mean(std::string_view name, const Tensor& value, int64_t count = 1);
  /// Returns the metrics over all batches since the last `reset`.
  Future<MetricValues> compute() const;
  /// Clears the accumulated sums.
  void reset();

  /// Returns the accumulated sums.
  StateDict state_dict() const;
  /// Restores saved sums.
  void load_state_dict(const StateDict& state_dict);

 private:
  bool wants(std::string_view name) const;
  void add(std::string_view name, const Tensor& amount);
  Tensor count_classes(const Tensor& output, const Tensor& target, const OptionalTensor& mask);

  std::vector<std::string> names_;
  StateDict sums_;
};

/// The result of a step function for one batch. `output` and `target` are needed only for metrics.
struct StepOutput {
  Tensor loss;
  OptionalTensor output = {};
  OptionalTensor target = {};
  /// Custom metrics, each a scalar for the batch. They are averaged over samples.
  StateDict metrics = {};
};

using StepFunction = std::function<StepOutput(const data::Batch&)>;

/// The parts of a model that a trainer uses. A Module converts to this implicitly, and must outlive it.
struct Model {
  /// Internal: the conversion.
  Model(nn::Module& module);
  /// Internal: for a binding's own modules.
  Model() = default;

  StateDict parameters;
  /// The persistent buffers.
  StateDict buffers;
  /// Called before every batch, with true for training and false for evaluation.
  std::function<void(bool)> set_mode;
};

/// A process group for data-parallel training. All processes start with the same weights and see the same batches.
/// distributed/mpi.h creates one.
struct Group {
  int64_t rank = 0;
  int64_t size = 1;
  /// Starts an in-place sum of the values across all processes. Returns a function that is polled until it returns
  /// true.
  std::function<std::function<bool()>(std::span<float>)> all_reduce = {};
};

struct TrainerOptions {
  /// The number of epochs. Defaults to 1 unless `max_steps` is set.
  std::optional<int64_t> epochs = {};
  /// The maximum number of optimizer steps.
  std::optional<int64_t> max_steps = {};
  /// Batches per optimizer step. Each batch's gradient is weighted by the number of targets in its loss.
  int64_t accumulate = 1;
  /// Clips the total gradient norm to this value.
  std::optional<double> max_grad_norm = {};
  /// The learning-rate scheduler. A ReduceLROnPlateau is stepped at each evaluation, with the `monitor` metric.
  optim::lr_scheduler::LRScheduler* scheduler = nullptr;
  /// When any other scheduler is stepped: after each "step" or each "epoch".
  std::string scheduler_interval = "step";
  /// Called after each optimizer step with gradient recording disabled, for example to clamp parameters.
  std::function<void()> after_step = {};

  /// The metrics to compute, named as in `Metrics`.
  std::vector<std::string> metrics = {};
  /// The validation data. Its metrics have the prefix "val_".
  data::DataLoader* validation = nullptr;
  /// The number of steps between evaluations. Defaults to once per epoch. The run always ends with an evaluation.
  std::optional<int64_t> evaluate_every = {};
  /// Whether to also evaluate before the first step.
  bool evaluate_first = false;
  /// The metric that selects the best evaluation. Defaults to "val_loss", or to "loss" without `validation`.
  std::string monitor = {};
  /// Stops early after this many consecutive evaluations without a new best.
  std::optional<int64_t> patience = {};
  /// The margin by which an evaluation must beat the best one to replace it.
  double min_delta = 0;
  /// Whether to restore the weights of the best evaluation when the run ends.
  bool restore_best = false;

  /// Where to save checkpoints: "last" at each evaluation and on cancellation, and "best" for the best evaluation.
  io::Storage storage = {};
  /// Whether to resume from the checkpoint "last", if `storage` has one.
  bool resume = true;
  /// Also saves "last" at this interval in steps.
  std::optional<int64_t> checkpoint_every = {};
  /// Also saves "last" at this interval in seconds.
  std::optional<double> checkpoint_seconds = {};
  /// Whether checkpoints include frozen parameters.
  bool save_frozen = true;
  /// Text that identifies this run. A checkpoint with different settings is rejected.
  io::Metadata settings = {};
  /// For data-parallel training. Each process takes part of every batch. Cancelling one process cancels all.
  Group group = {};
  /// With float16 or bfloat16, the step function runs under autocast, in validation too. Float16 also scales the loss,
  /// as a GradScaler does. The model's weights keep their dtypes.
  DType precision = DType::float32;
};

/// A progress event from a trainer.
struct Event {
  /// "step", "evaluation" or "checkpoint". A job also has "stage", for work before its steps and after them.
  std::string type;
  /// The number of steps completed.
  int64_t step = 0;
  /// The epoch of the latest step, counting from 1.
  int64_t epoch = 0;
  /// For a step: "loss", "lr" and "samples", and in float16 also "loss_scale" and "skipped", which is 0 or 1. For an
  /// evaluation: the training metrics since the previous evaluation, and the validation metrics. For a stage: its
  /// "progress", from 0 to 1.
  Numbers metrics = {};
  /// For an evaluation: the confusion matrix of the validation data, or of the training steps if there is none.
  std::vector<std::vector<int64_t>> confusion_matrix = {};
  /// For a checkpoint: the name that was just saved, "last" or "best". For a stage: what it does, in words.
  std::string name = {};
};

/// The current state of a run.
struct Summary {
  /// "running", "cancelled", "finished" or "stopped_early".
  std::string status;
  int64_t step = 0;
  /// The total number of steps in the run, if known.
  std::optional<int64_t> total_steps = {};
  /// The step of the best evaluation.
  std::optional<int64_t> best_step = {};
  /// The metrics of each evaluation, with its "step" and "epoch".
  std::vector<Numbers> history = {};
  /// The latest entry of `history`, or the best one after the best weights have been restored.
  Numbers metrics = {};
};

/// Trains a model, and leaves it in evaluation mode. Everything passed to the trainer must outlive it.
class Trainer {
 public:
  Trainer(const Model& model, optim::Optimizer& optimizer, data::DataLoader& loader, const StepFunction& step,
          const TrainerOptions& options = {});

  /// Runs one training step, one validation batch or one save. Returns the events since the previous call. On a GPU, a
  /// step's event is delayed until its loss has been read. If a loss is not finite, it fails without saving.
  Future<std::vector<Event>> advance();
  /// Returns true if the run has ended or was cancelled. Calling `advance` on a cancelled run resumes it.
  bool done() const;
  /// Calls `advance` until `done`. In a browser, it does not yield to the event loop between steps.
  Future<Summary> fit(const std::function<void(const Event&)>& on_event = {});
  /// Makes the next `advance` save "last" and stop. Safe to call from a signal handler or another thread.
  void cancel();
  /// Returns the current state of the run.
  Summary summary() const;

  /// Returns a checkpoint of the model, optimizer, scheduler, random state and loader position.
  Future<io::Bytes> save_checkpoint() const;
  /// Loads a checkpoint of a run with the same configuration, from any platform. If it throws, nothing has changed.
  void load_checkpoint(std::span<const std::byte> bytes);

  /// Internal.
  struct Run;
  /// Internal.
  Run& run() const { return *run_; }

 private:
  std::shared_ptr<Run> run_;
};

}  // namespace everygrad::train
