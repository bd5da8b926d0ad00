// A trainer's state. trainer.cpp moves it on, and checkpoints.cpp saves and restores it.
#pragma once

#include <atomic>
#include <deque>

#include "everygrad/random.h"
#include "everygrad/train.h"
#include "io/tensors/checkpoint.h"
#include "train/data_parallel.h"

namespace everygrad::train {

/// The counters that a checkpoint keeps.
struct Position {
  int64_t step = 0;
  /// Those that have ended.
  int64_t epochs = 0;
  /// That of the latest step, from 1.
  int64_t epoch = 0;
  /// Whether an evaluation must come before the next step.
  int64_t evaluation_due = 0;
  /// The place of the best evaluation in the history, from 1; or 0.
  int64_t best = 0;
};

struct Trainer::Run {
  Run(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step, TrainerOptions options);
  /// Sets what the run trains, and how. Only the constructor and `before_load` call this.
  void configure(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step,
                 TrainerOptions options);

  Future<> advance();
  Summary summary() const;

  /// Throws if a weight is not finite, or cannot be read. Without `has_history` it holds only the latest evaluation.
  Future<io::Bytes> save(bool has_history = true);
  /// Does the waiting that `load` needs. A host that cannot block calls this first.
  Future<> prepare_to_load(std::span<const std::byte> bytes);
  void load(std::span<const std::byte> bytes);
  /// Stores "last", and before it "best" if that `is_best` or has yet to be stored.
  Future<> store(bool is_best = false);
  /// Stores what is due after an evaluation.
  Future<> store_evaluation(bool is_best);
  /// Returns the sketch of the data and the frozen weights. It is computed once.
  Future<Numbers> take_sketch();
  Future<> resume();
  Future<> restore_best();

  /// Sees a checkpoint's settings before it is loaded, and may `configure` the run to suit it.
  std::function<void(const io::Metadata&)> before_load;
  /// Sees a checkpoint's settings first, and may read data that `before_load` will need.
  std::function<Future<>(const io::Metadata&)> read_data_for;
  /// Whether the settings identify the data and the frozen weights, so that the run needs no sketch.
  bool settings_identify_data = false;
  /// What has happened, and has not yet been told.
  std::vector<Event> events;
  std::atomic<bool> cancel_asked = false;
  bool is_busy = false;
  std::string status = "running";

 private:
  /// A step whose loss is on its way from the device.
  struct Pending {
    Event event;
    Future<std::vector<double>> loss;
  };

  /// The loss of this process's part of a batch.
  struct BatchLoss {
    Tensor loss;
    /// As `weight_of` gives it.
    Tensor weight;
    bool is_sum;
    /// The part's share of the batch's rows.
    double share;
  };

  Future<> train_step();
  void learn_from(const std::vector<data::Batch>& batches);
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
  /// None for a trainer that is alone.
  std::unique_ptr<DataParallel> data_parallel_;
  /// Whether the group has heard of a cancel. Its processes must all stop at the same step.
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
  /// The evaluations that the stored "last" lacks.
  int64_t unstored_ = 0;
  /// The best checkpoint, with only its own evaluation for a history, while no storage has it.
  std::optional<io::Bytes> best_;
  /// Whether the storage's "best", if it has one, is known to be of this run.
  bool owns_best_ = false;

  /// The optimizer's hyperparameters, and the number of trained parameters, when the run began.
  Numbers start_;
  std::optional<Future<Numbers>> sketch_;
};

}  // namespace everygrad::train
