// PyTorch's `torch.optim`: the optimizers. lr_scheduler.h has the schedules, and nn.h describes the form.
//
// As in PyTorch, a parameter group holds its hyperparameters by name. They are the fields of the optimizer's options
// struct, with `betas` as "beta1" and "beta2", `ns_coefficients` as "ns_coefficient1" to "ns_coefficient3", and
// `adjust_lr_fn` as the flag "match_rms_adamw". They are host numbers, so changing one never plans a step anew.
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

    /// The tensor of that name, which starts as `fill` in the shape of `parameter`, and follows it from device to
    /// device.
    Tensor buffer(std::string_view name, const Tensor& parameter, double fill = 0);
  };

  /// `name` is a string literal. `defaults` has every hyperparameter, and `buffers` every name given to
  /// `State::buffer`. With a `rank`, every parameter must have that many dimensions.
  Optimizer(const char* name, const std::vector<ParamGroup>& groups, Numbers defaults, std::vector<std::string> buffers,
            std::optional<int64_t> rank = {});

  /// The parameter's next value, from ops on its present one. Gradients are not recorded meanwhile.
  virtual Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) = 0;

 private:
  const char* name_;
  Numbers defaults_;
  std::vector<std::string> buffers_;
  std::optional<int64_t> rank_;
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
  /// How the rate grows with a matrix: "original" or "match_rms_adamw".
  std::string adjust_lr_fn = "original";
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

/// Divides the gradient by a running root mean square of it.
class RMSprop : public Optimizer {
 public:
  explicit RMSprop(const std::vector<Tensor>& params, const RMSpropOptions& options = {});
  explicit RMSprop(const std::vector<ParamGroup>& params, const RMSpropOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Divides the gradient by the root of the sum of all its squares so far.
class Adagrad : public Optimizer {
 public:
  explicit Adagrad(const std::vector<Tensor>& params, const AdagradOptions& options = {});
  explicit Adagrad(const std::vector<ParamGroup>& params, const AdagradOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Scales the gradient by the ratio of two running root mean squares: of the updates, and of the gradient.
class Adadelta : public Optimizer {
 public:
  explicit Adadelta(const std::vector<Tensor>& params, const AdadeltaOptions& options = {});
  explicit Adadelta(const std::vector<ParamGroup>& params, const AdadeltaOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

/// Momentum that is made nearly orthogonal by Newton-Schulz steps, in float32. It takes only matrices.
class Muon : public Optimizer {
 public:
  explicit Muon(const std::vector<Tensor>& params, const MuonOptions& options = {});
  explicit Muon(const std::vector<ParamGroup>& params, const MuonOptions& options = {});

 private:
  Tensor update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) override;
};

}  // namespace everygrad::optim
