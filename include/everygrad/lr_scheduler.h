// PyTorch's `torch.optim.lr_scheduler`. Declarations follow the conventions in nn.h.
#pragma once

#include <functional>

#include "everygrad/optim.h"

namespace everygrad::optim::lr_scheduler {

/// The base class of all schedulers. The constructor sets the first learning rates. The optimizer must outlive the
/// scheduler.
class LRScheduler {
 public:
  LRScheduler(const LRScheduler&) = delete;
  LRScheduler& operator=(const LRScheduler&) = delete;
  virtual ~LRScheduler() = default;

  /// Advances the schedule. Call it after the optimizer's `step`. Only ReduceLROnPlateau needs `metrics`.
  void step(std::optional<double> metrics = {});
  /// Returns each group's current learning rate.
  std::vector<double> get_last_lr() const;
  /// Returns how many times `step` has been called.
  int64_t last_epoch() const { return last_epoch_; }

  /// Returns the position in the schedule. The learning rates themselves are in the optimizer's state.
  virtual Numbers state_dict() const;
  /// Restores a saved position.
  virtual void load_state_dict(const Numbers& state_dict);

 protected:
  /// Saves each group's learning rate as its "initial_lr", unless that is already set.
  explicit LRScheduler(Optimizer& optimizer);

  /// Sets one group's hyperparameters for `epoch`, based on its values at `epoch - 1` or on its initial values.
  virtual void apply(int64_t group, int64_t epoch) = 0;
  /// Receives the metric passed to `step`. Called before `apply`.
  virtual void observe(std::optional<double> /*metrics*/) {}
  /// Calls `apply` with `last_epoch` for every group. Call this at the end of a subclass's constructor.
  void apply_all();
  Optimizer& optimizer() const { return optimizer_; }
  /// Multiplies one group's learning rate by `factor`.
  void scale(int64_t group, double factor) const;
  /// Throws unless `count` is 1 or the number of groups.
  void check_per_group(size_t count, const char* name) const;

 private:
  friend class SequentialLR;
  /// Sets "initial_lr" on any group that lacks it. Returns the number of groups.
  int64_t init_new_groups() const;

  Optimizer& optimizer_;
  int64_t last_epoch_ = 0;
};

struct LinearLROptions {
  double start_factor = 1.0 / 3;
  double end_factor = 1;
  int64_t total_iters = 5;
};

struct CosineAnnealingLROptions {
  double eta_min = 0;
};

struct OneCycleLROptions {
  /// Set either this, or both `epochs` and `steps_per_epoch`.
  std::optional<int64_t> total_steps = {};
  std::optional<int64_t> epochs = {};
  std::optional<int64_t> steps_per_epoch = {};
  double pct_start = 0.3;
  /// "cos" or "linear".
  std::string anneal_strategy = "cos";
  bool cycle_momentum = true;
  double base_momentum = 0.85;
  double max_momentum = 0.95;
  double div_factor = 25;
  double final_div_factor = 1e4;
  bool three_phase = false;
};

struct ReduceLROnPlateauOptions {
  /// "min" if a lower metric is better, or "max" if a higher one is.
  std::string mode = "min";
  double factor = 0.1;
  int64_t patience = 10;
  double threshold = 1e-4;
  /// "rel" or "abs".
  std::string threshold_mode = "rel";
  int64_t cooldown = 0;
  /// One value for all groups, or one per group.
  std::vector<double> min_lr = {0};
  double eps = 1e-8;
};

/// Multiplies the learning rate by `gamma` every `step_size` steps.
class StepLR final : public LRScheduler {
 public:
  StepLR(Optimizer& optimizer, int64_t step_size, double gamma = 0.1);

 private:
  void apply(int64_t group, int64_t epoch) override;
  int64_t step_size_;
  double gamma_;
};

/// Multiplies the learning rate by `gamma` at each milestone.
class MultiStepLR final : public LRScheduler {
 public:
  MultiStepLR(Optimizer& optimizer, const IntList& milestones, double gamma = 0.1);

 private:
  void apply(int64_t group, int64_t epoch) override;
  IntList milestones_;
  double gamma_;
};

/// Multiplies the learning rate by `gamma` at every step.
class ExponentialLR final : public LRScheduler {
 public:
  ExponentialLR(Optimizer& optimizer, double gamma);

 private:
  void apply(int64_t group, int64_t epoch) override;
  double gamma_;
};

/// Scales the learning rate by `factor` for the first `total_iters` steps.
class ConstantLR final : public LRScheduler {
 public:
  explicit ConstantLR(Optimizer& optimizer, double factor = 1.0 / 3, int64_t total_iters = 5);

 private:
  void apply(int64_t group, int64_t epoch) override;
  double factor_;
  int64_t total_iters_;
};

/// Multiplies the learning rate by `factor` when the metric passed to `step` has not improved for more than `patience`
/// steps.
class ReduceLROnPlateau final : public LRScheduler {
 public:
  explicit ReduceLROnPlateau(Optimizer& optimizer, const ReduceLROnPlateauOptions& options = {});
  Numbers state_dict() const override;
  void load_state_dict(const Numbers& state_dict) override;

 private:
  void observe(std::optional<double> metrics) override;
  void apply(int64_t group, int64_t epoch) override;
  ReduceLROnPlateauOptions options_;
  std::optional<double> best_;
  int64_t num_bad_epochs_ = 0, cooldown_counter_ = 0;
  bool reduces_ = false;
};

/// Sets the learning rate to its initial value times `lr_lambda` of the step count.
class LambdaLR final : public LRScheduler {
 public:
  LambdaLR(Optimizer& optimizer, std::function<double(int64_t)> lr_lambda);
  /// Takes one function per group.
  LambdaLR(Optimizer& optimizer, std::vector<std::function<double(int64_t)>> lr_lambda);

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<std::function<double(int64_t)>> lr_lambda_;
};

/// Scales the learning rate by a factor that goes linearly from `start_factor` to `end_factor` in `total_iters` steps,
/// and then stays constant.
class LinearLR final : public LRScheduler {
 public:
  explicit LinearLR(Optimizer& optimizer, const LinearLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  LinearLROptions options_;
};

/// Lowers the learning rate to `eta_min` over `t_max` steps, following half a cosine wave.
class CosineAnnealingLR final : public LRScheduler {
 public:
  CosineAnnealingLR(Optimizer& optimizer, int64_t t_max, const CosineAnnealingLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  int64_t t_max_;
  double eta_min_;
};

/// Raises the learning rate to `max_lr`, then lowers it almost to zero. The momentum moves in the opposite direction.
class OneCycleLR final : public LRScheduler {
 public:
  OneCycleLR(Optimizer& optimizer, double max_lr, const OneCycleLROptions& options = {});
  /// Takes one `max_lr` per group.
  OneCycleLR(Optimizer& optimizer, const std::vector<double>& max_lr, const OneCycleLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<double> max_lr_;
  int64_t total_steps_;
  OneCycleLROptions options_;
};

/// Runs `schedulers` in turn, switching to the next at each milestone. They must outlive this scheduler.
class SequentialLR final : public LRScheduler {
 public:
  SequentialLR(Optimizer& optimizer, const std::vector<LRScheduler*>& schedulers, const IntList& milestones);

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<LRScheduler*> schedulers_;
  IntList milestones_;
};

}  // namespace everygrad::optim::lr_scheduler
