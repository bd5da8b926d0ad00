// PyTorch's `torch.optim.lr_scheduler`: the schedules that set an optimizer's learning rates. nn.h describes the form.
#pragma once

#include <functional>

#include "everygrad/optim.h"

namespace everygrad::optim::lr_scheduler {

/// The base of all schedules. One sets its first rates when it is made; its optimizer must outlive it.
class LRScheduler {
 public:
  LRScheduler(const LRScheduler&) = delete;
  LRScheduler& operator=(const LRScheduler&) = delete;
  virtual ~LRScheduler() = default;

  /// Sets the next rates. Call it after the optimizer's `step`. Only ReduceLROnPlateau needs `metrics`.
  void step(std::optional<double> metrics = {});
  /// Each group's present rate.
  std::vector<double> get_last_lr() const;
  /// How many times `step` has been called.
  int64_t last_epoch() const { return last_epoch_; }

  /// The position in the schedule. The rates themselves are part of the optimizer's state.
  virtual Numbers state_dict() const;
  /// Returns to a saved position.
  virtual void load_state_dict(const Numbers& state_dict);

 protected:
  /// Notes each group's rate as its "initial_lr", unless it has one.
  explicit LRScheduler(Optimizer& optimizer);

  /// Moves one group's hyperparameters from those of `epoch - 1`, or from its initial ones, to those of `epoch`.
  virtual void apply(int64_t group, int64_t epoch) = 0;
  /// Sees the metrics of a step, before `apply`.
  virtual void observe(std::optional<double> /*metrics*/) {}
  /// Applies `last_epoch` to every group. A subclass's constructor ends with this.
  void apply_all();
  Optimizer& optimizer() const { return optimizer_; }
  /// Multiplies one group's rate.
  void scale(int64_t group, double factor) const;
  /// Throws unless there is one of something for all groups, or one for each.
  void check_per_group(size_t count, const char* name) const;

 private:
  friend class SequentialLR;
  /// The number of groups. Those that are new get their "initial_lr".
  int64_t meet_groups() const;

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
  /// Give either this, or `epochs` and `steps_per_epoch`.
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
  /// Whether the metric should fall, "min", or rise, "max".
  std::string mode = "min";
  double factor = 0.1;
  int64_t patience = 10;
  double threshold = 1e-4;
  /// "rel" or "abs".
  std::string threshold_mode = "rel";
  int64_t cooldown = 0;
  /// One for all groups, or one for each.
  std::vector<double> min_lr = {0};
  double eps = 1e-8;
};

/// Multiplies the rate by `gamma` every `step_size` steps.
class StepLR final : public LRScheduler {
 public:
  StepLR(Optimizer& optimizer, int64_t step_size, double gamma = 0.1);

 private:
  void apply(int64_t group, int64_t epoch) override;
  int64_t step_size_;
  double gamma_;
};

/// Multiplies the rate by `gamma` at each milestone.
class MultiStepLR final : public LRScheduler {
 public:
  MultiStepLR(Optimizer& optimizer, const IntList& milestones, double gamma = 0.1);

 private:
  void apply(int64_t group, int64_t epoch) override;
  IntList milestones_;
  double gamma_;
};

/// Multiplies the rate by `gamma` at every step.
class ExponentialLR final : public LRScheduler {
 public:
  ExponentialLR(Optimizer& optimizer, double gamma);

 private:
  void apply(int64_t group, int64_t epoch) override;
  double gamma_;
};

/// Scales the rate by `factor` for the first `total_iters` steps.
class ConstantLR final : public LRScheduler {
 public:
  explicit ConstantLR(Optimizer& optimizer, double factor = 1.0 / 3, int64_t total_iters = 5);

 private:
  void apply(int64_t group, int64_t epoch) override;
  double factor_;
  int64_t total_iters_;
};

/// Multiplies the rate by `factor` when the metric given to `step` has not improved for more than `patience` steps.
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

/// The initial rate times a function of the number of steps.
class LambdaLR final : public LRScheduler {
 public:
  LambdaLR(Optimizer& optimizer, std::function<double(int64_t)> lr_lambda);
  /// With a function for each group.
  LambdaLR(Optimizer& optimizer, std::vector<std::function<double(int64_t)>> lr_lambda);

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<std::function<double(int64_t)>> lr_lambda_;
};

/// Scales the rate by a factor that moves in a straight line, and then stays.
class LinearLR final : public LRScheduler {
 public:
  explicit LinearLR(Optimizer& optimizer, const LinearLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  LinearLROptions options_;
};

/// Lowers the rate to `eta_min` along half a cosine, in `t_max` steps.
class CosineAnnealingLR final : public LRScheduler {
 public:
  CosineAnnealingLR(Optimizer& optimizer, int64_t t_max, const CosineAnnealingLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  int64_t t_max_;
  double eta_min_;
};

/// Raises the rate to `max_lr` and then lowers it almost to zero, while the momentum does the opposite.
class OneCycleLR final : public LRScheduler {
 public:
  OneCycleLR(Optimizer& optimizer, double max_lr, const OneCycleLROptions& options = {});
  /// With a highest rate for each group.
  OneCycleLR(Optimizer& optimizer, const std::vector<double>& max_lr, const OneCycleLROptions& options = {});

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<double> max_lr_;
  int64_t total_steps_;
  OneCycleLROptions options_;
};

/// Follows each of `schedulers` in turn, starting the next at each milestone. They must outlive it.
class SequentialLR final : public LRScheduler {
 public:
  SequentialLR(Optimizer& optimizer, const std::vector<LRScheduler*>& schedulers, const IntList& milestones);

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::vector<LRScheduler*> schedulers_;
  IntList milestones_;
};

}  // namespace everygrad::optim::lr_scheduler
