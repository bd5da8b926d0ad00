// A trainer's state. trainer.cpp advances it, and checkpoints.cpp saves and restores it.
#pragma once

#include <atomic>
#include <deque>

#include "everygrad/amp.h"
#include "everygrad/random.h"
#include "everygrad/train.h"
#include "io/tensors/checkpoint.h"
#include "train/data_parallel.h"
#include "train/stage.h"

namespace everygrad::train {

/// The counters that a checkpoint stores.
struct Position {
  int64_t step = 0;
  /// The number of completed epochs.
  int64_t epochs = 0;
  /// The epoch of the latest step, counting from 1.
  int64_t epoch = 0;
  /// Whether an evaluation must come before the next step.
  int64_t evaluation_due = 0;
  /// The 1-based index of the best evaluation in the history, or 0 if there is none.
  int64_t best = 0;
};

/// What a job does beside its steps.
struct Stages {
  /// It runs whenever a run begins or resumes, and skips what its state shows to be done.
  Stage before_steps = {};
  /// What that stage has computed, which checkpoints hold.
  std::function<StateDict()> state = {};
  std::function<void(const StateDict&)> load_state = {};
  /// Whether that stage does all the fitting.
  bool takes_no_steps = false;
  /// It runs after the best weights have been restored. Checkpoints keep the weights from before it.
  Stage after_steps = {};
};

struct Trainer::Run {
  Run(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step, TrainerOptions options);
  /// Sets the model, data and options of the run. Only the constructor and `before_load` call this.
  void configure(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step,
                 TrainerOptions options);

  Future<> advance();
  Summary summary() const;

  /// Serialises a checkpoint. Throws if a weight is not finite or cannot be read. If `has_history` is false, the
  /// history holds only the latest evaluation.
  Future<io::Bytes> save(bool has_history = true);
  /// Does the asynchronous work that `load` needs. Await it before `load` on a platform that cannot block.
  Future<> prepare_to_load(std::span<const std::byte> bytes);
  void load(std::span<const std::byte> bytes);
  /// Writes "last" to storage. First writes "best", if `is_best` is set or a best checkpoint is waiting in memory.
  Future<> store(bool is_best = false);
  /// Writes whichever checkpoints are due after an evaluation.
  Future<> store_evaluation(bool is_best);
  /// Returns the sketch of the data and the frozen weights. It is computed once.
  Future<Numbers> take_sketch();
  Future<> resume();
  Future<> restore_best();
  /// For a step function that gives no output in training.
  void measure_only_training_loss() { training_metrics_ = Metrics(); }

  /// Called with a checkpoint's settings before it is loaded. May call `configure` to match them.
  std::function<void(const io::Metadata&)> before_load;
  /// Called once a checkpoint has been loaded.
  std::function<void()> after_load;
  /// Called with a checkpoint's settings before `before_load`, to read any data that it will need.
  std::function<Future<>(const io::Metadata&)> read_data_for;
  /// Whether the settings identify the data and the frozen weights, so that the run needs no sketch.
  bool settings_identify_data = false;
  Stages stages;
  /// Events that `advance` has not yet returned.
  std::vector<Event> events;
  std::atomic<bool> cancel_asked = false;
  bool is_busy = false;
  std::string status = "running";

 private:
  /// A step whose loss is still being read from the device.
  struct Pending {
    Event event;
    /// The loss. With a scaler, it is followed by whether the step was skipped, and by the scale that it used.
    Future<std::vector<double>> loss;
  };

  /// The loss of this process's part of a batch.
  struct BatchLoss {
    Tensor loss;
    /// The result of `weight_of`.
    Tensor weight;
    bool is_sum;
    /// The fraction of the batch's rows in this part.
    double share;
  };

  Future<> advance_stage(StageRunner& runner, const Stage& stage);
  Future<> claim_storage();
  Future<> train_step();
  /// Stores what is due, and restores the best weights.
  Future<> end_steps();
  void learn_from(const std::vector<data::Batch>& batches);
  Future<> check_not_all_skipped();
  Future<> validate_batch();
  Future<> end_evaluation();
  Future<> report_steps(size_t most_pending);
  BatchLoss run_model(const data::Batch& batch, bool training);
  void exchange();
  Event event(const char* type) const;
  bool is_evaluated() const;
  bool is_out_of_patience() const;
  bool is_checkpoint_due() const;

  void note_start();
  bool can_postpone_storing() const;
  io::Checkpoint capture(bool has_history = true) const;
  StateDict saved_weights() const;
  void apply(const io::Checkpoint& checkpoint);

  Model model_;
  optim::Optimizer* optimizer_ = nullptr;
  data::DataLoader* loader_ = nullptr;
  StepFunction step_;
  TrainerOptions options_;
  optim::lr_scheduler::ReduceLROnPlateau* plateau_ = nullptr;
  /// It is enabled if the precision or a parameter is float16.
  amp::GradScaler scaler_;
  /// Null for single-process training.
  std::unique_ptr<DataParallel> data_parallel_;
  /// Whether the whole group knows of a cancellation. All processes must stop at the same step.
  bool cancel_agreed_ = false;

  Position at_;
  Generator random_;
  Metrics training_metrics_, validation_metrics_;
  std::vector<Numbers> history_;

  bool has_begun_ = false, has_claimed_storage_ = false, is_validating_ = false, has_best_weights_ = false;
  Numbers validation_start_;
  std::deque<Pending> pending_;
  double stored_at_ = 0;
  /// How long the latest `store` took, in seconds.
  double store_seconds_ = 0;
  /// The number of evaluations since "last" was stored.
  int64_t unstored_ = 0;
  /// The best checkpoint, while it is not in storage. Its history holds only its own evaluation.
  std::optional<io::Bytes> best_;
  /// Whether any "best" in storage is known to belong to this run.
  bool owns_best_ = false;

  /// The optimizer's hyperparameters and the number of trainable parameters at the start of the run.
  Numbers start_;
  std::optional<Future<Numbers>> sketch_;

  /// The weights that the steps ended with, once `after_steps` has begun.
  std::optional<StateDict> weights_after_steps_;
  StageRunner before_steps_, after_steps_;
};

}  // namespace everygrad::train
