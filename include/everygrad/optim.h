// PyTorch's `torch.optim`: optimizers, and the schedules that set their learning rates. nn.h describes the form.
//
// As in PyTorch, a parameter group holds its hyperparameters by name. They are the fields of the optimizer's options
// struct, with `betas` as "beta1" and "beta2". They are host numbers, so changing one never plans a step anew.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::optim {

/// Parameters that are trained alike.
struct ParamGroup {
  std::vector<Tensor> params;
  /// Those that are left out take the optimizer's.
  Numbers options = {};
};

/// All that an optimizer needs to resume. Parameters are numbered through the groups, in order.
struct OptimizerState {
  /// Such as "state.0.exp_avg".
  StateDict tensors;
  /// Such as "state.0.step" and "param_groups.0.lr".
  Numbers numbers;
};

/// The base of all optimizers. It keeps the groups and the state; a subclass gives the update of one parameter.
class Optimizer {
 public:
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;
  virtual ~Optimizer() = default;

  /// Updates every parameter that has a gradient, and starts the work recorded for this step.
  void step();
  /// Clears every parameter's gradient, or fills it with zeros.
  void zero_grad(bool set_to_none = true);

  /// Adds parameters, which no other group may hold.
  void add_param_group(const ParamGroup& param_group);
  /// The groups, each with all of its hyperparameters.
  const std::vector<ParamGroup>& param_groups() const { return groups_; }
  /// One hyperparameter of one group, such as "lr".
  double option(int64_t group, std::string_view name) const;
  /// Changes one hyperparameter of one group.
  void set_option(int64_t group, std::string_view name, double value);

  /// The state. Its tensors share the optimizer's cells.
  OptimizerState state_dict() const;
  /// Copies the state of a like optimizer, or throws before it has changed anything.
  void load_state_dict(const OptimizerState& state_dict);

 protected:
  /// What is remembered about one parameter.
  struct State {
    /// How many updates it has had, the current one included.
    int64_t step = 0;
    StateDict tensors;

    /// The tensor of that name, which starts as zeros like `parameter`, and follows it from device to device.
    Tensor buffer(std::string_view name, const Tensor& parameter);
  };

  /// `name` is a string literal. `defaults` has every hyperparameter, and `buffers` every name given to
  /// `State::buffer`.
  Optimizer(const char* name, const std::vector<ParamGroup>& groups, Numbers defaults,
            std::vector<std::string> buffers);

  /// The parameter's next value, from ops on its present one. Gradients are not recorded meanwhile.
  virtual Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) = 0;

 private:
  const char* name_;
  Numbers defaults_;
  std::vector<std::string> buffers_;
  std::vector<ParamGroup> groups_;
  std::vector<State> states_;
  // A step inside a binding's scope runs later, perhaps when this optimizer is gone.
  std::shared_ptr<Optimizer*> self_ = std::make_shared<Optimizer*>(this);
};

struct SGDOptions {
  double lr = 1e-3;
  double momentum = 0;
  double dampening = 0;
  double weight_decay = 0;
  bool nesterov = false;
  bool maximize = false;
};

struct AdamOptions {
  double lr = 1e-3;
  std::array<double, 2> betas = {0.9, 0.999};
  double eps = 1e-8;
  double weight_decay = 0;
  bool amsgrad = false;
  bool maximize = false;
};

struct AdamWOptions {
  double lr = 1e-3;
  std::array<double, 2> betas = {0.9, 0.999};
  double eps = 1e-8;
  double weight_decay = 1e-2;
  bool amsgrad = false;
  bool maximize = false;
};

/// Stochastic gradient descent, with or without momentum.
class SGD : public Optimizer {
 public:
  explicit SGD(const std::vector<Tensor>& params, const SGDOptions& options = {});
  explicit SGD(const std::vector<ParamGroup>& params, const SGDOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Adam. Its weight decay is added to the gradient.
class Adam : public Optimizer {
 public:
  explicit Adam(const std::vector<Tensor>& params, const AdamOptions& options = {});
  explicit Adam(const std::vector<ParamGroup>& params, const AdamOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Adam whose weight decay shrinks the parameter directly.
class AdamW : public Optimizer {
 public:
  explicit AdamW(const std::vector<Tensor>& params, const AdamWOptions& options = {});
  explicit AdamW(const std::vector<ParamGroup>& params, const AdamWOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

namespace lr_scheduler {

/// The base of all schedules. One sets its first rates when it is made; its optimizer must outlive it.
class LRScheduler {
 public:
  LRScheduler(const LRScheduler&) = delete;
  LRScheduler& operator=(const LRScheduler&) = delete;
  virtual ~LRScheduler() = default;

  /// Sets the next rates. Call it after the optimizer's `step`.
  void step();
  /// Each group's present rate.
  std::vector<double> get_last_lr() const;
  /// How many times `step` has been called.
  int64_t last_epoch() const { return last_epoch_; }

  /// The position in the schedule. The rates themselves are part of the optimizer's state.
  Numbers state_dict() const;
  /// Returns to a saved position.
  void load_state_dict(const Numbers& state_dict);

 protected:
  /// Notes each group's rate as its "initial_lr", unless it has one.
  explicit LRScheduler(Optimizer& optimizer);

  /// Moves one group's hyperparameters from those of `epoch - 1`, or from its initial ones, to those of `epoch`.
  virtual void apply(int64_t group, int64_t epoch) = 0;
  /// Applies `last_epoch` to every group. A subclass's constructor ends with this.
  void apply_all();
  Optimizer& optimizer() const { return optimizer_; }

 private:
  friend class SequentialLR;
  Optimizer& optimizer_;
  int64_t groups_;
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
  std::string_view anneal_strategy = "cos";
  bool cycle_momentum = true;
  double base_momentum = 0.85;
  double max_momentum = 0.95;
  double div_factor = 25;
  double final_div_factor = 1e4;
  bool three_phase = false;
};

/// The initial rate times a function of the number of steps.
class LambdaLR final : public LRScheduler {
 public:
  LambdaLR(Optimizer& optimizer, std::function<double(int64_t)> lr_lambda);

 private:
  void apply(int64_t group, int64_t epoch) override;
  std::function<double(int64_t)> lr_lambda_;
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

 private:
  void apply(int64_t group, int64_t epoch) override;
  double max_lr_;
  int64_t total_steps_;
  bool cosine_;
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

}  // namespace lr_scheduler

}  // namespace everygrad::optim
