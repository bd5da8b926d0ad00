// PyTorch's `torch.optim`. lr_scheduler.h has the schedulers. Declarations follow the conventions in nn.h.
//
// As in PyTorch, a parameter group stores its hyperparameters by name. The names are the fields of the optimizer's
// options struct, except that `betas` becomes "beta1" and "beta2", `ns_coefficients` becomes "ns_coefficient1" to
// "ns_coefficient3", and `adjust_lr_fn` becomes the flag "match_rms_adamw". Hyperparameters are passed to kernels as
// arguments, so adjusting one does not recompile the step.
//
// An update is computed in float32, and so is the state. For a 16-bit parameter the optimizer also keeps a "master
// copy" in float32, which collects the updates that are too small to change the parameter at once. If a float16
// gradient is infinite or NaN, the whole step is skipped. A float16 element whose new value would overflow stays as it
// is.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::optim {

/// Parameters that share hyperparameters.
struct ParamGroup {
  std::vector<Tensor> params;
  /// Overrides of the optimizer's hyperparameters for this group.
  Numbers options = {};
};

/// Everything an optimizer needs to resume. Parameters are numbered consecutively across the groups.
struct OptimizerState {
  /// Has keys such as "state.0.exp_avg". If steps can be skipped, as with a GradScaler, it also has "state.0.step".
  StateDict tensors;
  /// Has keys such as "state.0.step" and "param_groups.0.lr".
  Numbers numbers;
};

/// The base class of all optimizers. It stores the groups and the state. A subclass implements the update rule.
class Optimizer {
 public:
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;
  virtual ~Optimizer() = default;

  /// Updates every parameter that has a gradient, and starts running the step's pending ops.
  void step();
  /// Internal: the step of a GradScaler. It changes no state if the bool scalar `skip` is true. If `inverse_scale` is
  /// defined, the gradients are first multiplied by it.
  void step_unless(const Tensor& skip, const Tensor& inverse_scale);
  /// Clears every parameter's gradient. If `set_to_none` is false, fills it with zeros instead.
  void zero_grad(bool set_to_none = true);

  /// Adds a parameter group. Its parameters must not be in another group.
  void add_param_group(const ParamGroup& param_group);
  /// Returns the groups, each with all of its hyperparameters.
  const std::vector<ParamGroup>& param_groups() const { return groups_; }
  /// Returns one hyperparameter of one group, such as "lr".
  double option(int64_t group, std::string_view name) const;
  /// Sets one hyperparameter of one group.
  void set_option(int64_t group, std::string_view name, double value);

  /// Returns the state. Its tensors share storage with the optimizer.
  OptimizerState state_dict() const;
  /// Loads the state of an optimizer with the same type and parameter shapes. If it throws, nothing has changed.
  void load_state_dict(const OptimizerState& state_dict);

 protected:
  /// The optimizer state of one parameter.
  struct State {
    /// The number of updates so far, including the current one. The host cannot know which were skipped, so this counts
    /// those too. `step_factors` gets the count without them.
    int64_t step = 0;
    StateDict tensors;
    /// During `update`, the result of `step_factors`.
    std::vector<Operand> factors = {};
    /// Internal: the number of updates that were not skipped, as an int32 scalar. It is undefined until a step could
    /// have been skipped. Parameters that were always updated together share one.
    Tensor count = {};
    /// Internal: the master copy of a 16-bit parameter.
    Tensor master = {};
    /// Internal: the `fill` of each tensor that `buffer` has made, which it keeps if its first step is skipped.
    Numbers fills = {};

    /// Returns the named state tensor, on the device of `parameter`. The first call creates it with the shape and
    /// dtype of `parameter`, filled with `fill`.
    Tensor buffer(std::string_view name, const Tensor& parameter, double fill = 0);
  };

  /// `name` must be a string literal. `defaults` lists every hyperparameter, and `buffers` lists every name passed to
  /// `State::buffer`. If `rank` is set, every parameter must have that many dimensions.
  Optimizer(const char* name, const std::vector<ParamGroup>& groups, Numbers defaults, std::vector<std::string> buffers,
            std::optional<int64_t> rank = {});

  /// Returns the parameter's new value. `parameter` and `grad` are float32, whatever the model's dtype. Runs with
  /// gradient recording disabled.
  virtual Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) = 0;
  /// Returns the numbers in an update that depend on `step`, which counts from 1, such as Adam's bias corrections. If
  /// steps can be skipped, `step` is a float32 scalar on the device, and so must the results be. This is called once
  /// for all parameters that have the same options and count. By default there are none.
  virtual std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const;
  /// Returns a tensor with the shape and dtype of the named state of `parameter`, for `load_state_dict`. By default
  /// that is the parameter's shape, and float32.
  virtual Tensor empty_buffer(std::string_view name, const Tensor& parameter) const;

 private:
  struct SharedStep;

  SharedStep begin_step(const Numbers& options, const State& state, const Device& device, const Tensor& skip,
                        const Tensor& inverse_scale) const;
  void update_parameter(const Tensor& parameter, const Numbers& options, const SharedStep& shared, State& state);
  void run_step(const Tensor& skip, const Tensor& inverse_scale);

  const char* name_;
  Numbers defaults_;
  std::vector<std::string> buffers_;
  std::optional<int64_t> rank_;
  std::vector<ParamGroup> groups_;
  std::vector<State> states_;
  // Lets a deferred step detect that the optimizer was destroyed. A step inside a binding's `scope` runs when that
  // ends.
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

struct RMSpropOptions {
  double lr = 1e-2;
  double alpha = 0.99;
  double eps = 1e-8;
  double weight_decay = 0;
  double momentum = 0;
  bool centered = false;
  bool maximize = false;
};

struct AdagradOptions {
  double lr = 1e-2;
  double lr_decay = 0;
  double weight_decay = 0;
  double initial_accumulator_value = 0;
  double eps = 1e-10;
  bool maximize = false;
};

struct AdadeltaOptions {
  double lr = 1;
  double rho = 0.9;
  double eps = 1e-6;
  double weight_decay = 0;
  bool maximize = false;
};

struct MuonOptions {
  double lr = 1e-3;
  double weight_decay = 0.1;
  double momentum = 0.95;
  bool nesterov = true;
  std::array<double, 3> ns_coefficients = {3.4445, -4.775, 2.0315};
  double eps = 1e-7;
  int64_t ns_steps = 5;
  /// How the learning rate scales with the matrix shape: "original" or "match_rms_adamw".
  std::string adjust_lr_fn = "original";
};

/// Stochastic gradient descent, with optional momentum.
class SGD : public Optimizer {
 public:
  explicit SGD(const std::vector<Tensor>& params, const SGDOptions& options = {});
  explicit SGD(const std::vector<ParamGroup>& params, const SGDOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
  std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const override;
};

/// Adam. Weight decay is added to the gradient as an L2 penalty.
class Adam : public Optimizer {
 public:
  explicit Adam(const std::vector<Tensor>& params, const AdamOptions& options = {});
  explicit Adam(const std::vector<ParamGroup>& params, const AdamOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
  std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const override;
};

/// Adam with decoupled weight decay, which shrinks the parameter directly.
class AdamW : public Optimizer {
 public:
  explicit AdamW(const std::vector<Tensor>& params, const AdamWOptions& options = {});
  explicit AdamW(const std::vector<ParamGroup>& params, const AdamWOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
  std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const override;
};

/// RMSprop, which divides the gradient by its running root mean square.
class RMSprop : public Optimizer {
 public:
  explicit RMSprop(const std::vector<Tensor>& params, const RMSpropOptions& options = {});
  explicit RMSprop(const std::vector<ParamGroup>& params, const RMSpropOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Adagrad, which divides the gradient by the square root of the sum of all squared gradients so far.
class Adagrad : public Optimizer {
 public:
  explicit Adagrad(const std::vector<Tensor>& params, const AdagradOptions& options = {});
  explicit Adagrad(const std::vector<ParamGroup>& params, const AdagradOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
  std::vector<Operand> step_factors(const Numbers& options, const Operand& step) const override;
};

/// Adadelta, which scales the gradient by the ratio of the running root mean squares of the updates and the gradients.
class Adadelta : public Optimizer {
 public:
  explicit Adadelta(const std::vector<Tensor>& params, const AdadeltaOptions& options = {});
  explicit Adadelta(const std::vector<ParamGroup>& params, const AdadeltaOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Muon, which approximately orthogonalises the momentum with Newton-Schulz steps in float32. Parameters must be 2-D.
class Muon : public Optimizer {
 public:
  explicit Muon(const std::vector<Tensor>& params, const MuonOptions& options = {});
  explicit Muon(const std::vector<ParamGroup>& params, const MuonOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

}  // namespace everygrad::optim
