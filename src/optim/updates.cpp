// The update rules. Except for Muon, each is a few elementwise ops, which the planner fuses into one kernel per
// parameter. Values that change between steps are passed as scalars, so every step records the same ops and reuses
// the same plan. Those that depend on the count of steps come from `step_factors`.
#include <algorithm>
#include <cmath>

#include "autograd/state.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/optim.h"
#include "nn/numbers.h"
#include "optim/adam.h"
#include "optim/muon.h"

namespace everygrad::optim {
namespace {

using nn::number_at;

std::vector<ParamGroup> one_group(const std::vector<Tensor>& params) { return {ParamGroup{params}}; }

/// Returns the gradient to descend: negated if `maximize` is set, plus an L2 penalty of `weight_decay`.
Tensor objective_grad(const Tensor& parameter, const Tensor& grad, const Numbers& options, double weight_decay) {
  const Tensor descent = number_at(options, "maximize") != 0 ? -grad : grad;
  return weight_decay != 0 ? descent + parameter * weight_decay : descent;
}

/// Stores `next` in `buffer`, and returns it.
Tensor update_buffer(const Tensor& buffer, Tensor next) {
  autograd::update_state(buffer, next);
  return next;
}

template <class Options>
Numbers adam_defaults(const Options& options) {
  return {{"lr", options.lr},
          {"beta1", options.betas[0]},
          {"beta2", options.betas[1]},
          {"eps", options.eps},
          {"weight_decay", options.weight_decay},
          {"amsgrad", options.amsgrad},
          {"maximize", options.maximize}};
}

std::vector<std::string> adam_buffers() { return {"exp_avg", "exp_avg_sq", "max_exp_avg_sq"}; }

/// Updates Adam's moments, and returns the amount to subtract from the parameter. `state` is an `Optimizer::State`.
Tensor adam_descent(const Tensor& parameter, const Tensor& grad, const Numbers& options, auto& state) {
  const double beta1 = number_at(options, "beta1");
  const double beta2 = number_at(options, "beta2");
  const Tensor exp_avg = state.buffer("exp_avg", parameter);
  const Tensor exp_avg_sq = state.buffer("exp_avg_sq", parameter);
  const Tensor mean = update_buffer(exp_avg, exp_avg * beta1 + grad * (1 - beta1));
  Tensor square = update_buffer(exp_avg_sq, exp_avg_sq * beta2 + grad * (1 - beta2) * grad);
  if (number_at(options, "amsgrad") != 0) {
    const Tensor largest = state.buffer("max_exp_avg_sq", parameter);
    square = update_buffer(largest, largest.maximum(square));
  }
  return adam_ratio(mean, square, state.factors);
}

/// Runs Newton-Schulz iterations, which move the singular values of `matrix` towards 1. Uses the smaller Gram matrix.
Tensor orthogonalized(const Tensor& matrix, const Numbers& options) {
  const bool is_tall = matrix.size(0) > matrix.size(1);
  Tensor x = (is_tall ? matrix.t() : matrix) / matrix.norm().clamp(number_at(options, "eps"));
  for (auto left = static_cast<int64_t>(number_at(options, "ns_steps")); left > 0; --left) {
    const Tensor gram = mm(x, x.t());
    const Tensor factor =
        addmm(gram, gram, gram, number_at(options, "ns_coefficient2"), number_at(options, "ns_coefficient3"));
    x = addmm(x, factor, x, number_at(options, "ns_coefficient1"));
  }
  return is_tall ? x.t() : x;
}

}  // namespace

SGD::SGD(const std::vector<Tensor>& params, const SGDOptions& options) : SGD(one_group(params), options) {}

SGD::SGD(const std::vector<ParamGroup>& params, const SGDOptions& options)
    : Optimizer("SGD", params,
                {{"lr", options.lr},
                 {"momentum", options.momentum},
                 {"dampening", options.dampening},
                 {"weight_decay", options.weight_decay},
                 {"nesterov", options.nesterov},
                 {"maximize", options.maximize}},
                {"momentum_buffer"}) {}

Tensor SGD::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  Tensor direction = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  if (const double momentum = number_at(options, "momentum"); momentum != 0) {
    const bool is_dampened = number_at(options, "dampening") != 0 && !state.tensors.empty();
    const Tensor added = is_dampened ? direction * state.factors[0] : direction;
    const Tensor buffer = state.buffer("momentum_buffer", parameter);
    const Tensor velocity = update_buffer(buffer, buffer * momentum + added);
    direction = number_at(options, "nesterov") != 0 ? direction + velocity * momentum : velocity;
  }
  return parameter - direction * number_at(options, "lr");
}

// The weight of the gradient in the momentum. As in PyTorch, the first gradient is not dampened.
std::vector<Operand> SGD::step_factors(const Numbers& options, const Operand& step) const {
  const double dampening = number_at(options, "dampening");
  if (dampening == 0) return {};
  if (step.scalar()) return {step.scalar()->value() == 1 ? 1 : 1 - dampening};
  return {where(step.tensor() == 1, 1.0, 1 - dampening)};
}

Adam::Adam(const std::vector<Tensor>& params, const AdamOptions& options) : Adam(one_group(params), options) {}

Adam::Adam(const std::vector<ParamGroup>& params, const AdamOptions& options)
    : Optimizer("Adam", params, adam_defaults(options), adam_buffers()) {}

Tensor Adam::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const Tensor penalised = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  return parameter - adam_descent(parameter, penalised, options, state);
}

std::vector<Operand> Adam::step_factors(const Numbers& options, const Operand& step) const {
  return adam_factors(options, step);
}

AdamW::AdamW(const std::vector<Tensor>& params, const AdamWOptions& options) : AdamW(one_group(params), options) {}

AdamW::AdamW(const std::vector<ParamGroup>& params, const AdamWOptions& options)
    : Optimizer("AdamW", params, adam_defaults(options), adam_buffers()) {}

Tensor AdamW::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const double weight_decay = number_at(options, "weight_decay");
  const Tensor shrunk = weight_decay != 0 ? parameter * (1 - number_at(options, "lr") * weight_decay) : parameter;
  return shrunk - adam_descent(parameter, objective_grad(parameter, grad, options, 0), options, state);
}

std::vector<Operand> AdamW::step_factors(const Numbers& options, const Operand& step) const {
  return adam_factors(options, step);
}

RMSprop::RMSprop(const std::vector<Tensor>& params, const RMSpropOptions& options)
    : RMSprop(one_group(params), options) {}

RMSprop::RMSprop(const std::vector<ParamGroup>& params, const RMSpropOptions& options)
    : Optimizer("RMSprop", params,
                {{"lr", options.lr},
                 {"alpha", options.alpha},
                 {"eps", options.eps},
                 {"weight_decay", options.weight_decay},
                 {"momentum", options.momentum},
                 {"centered", options.centered},
                 {"maximize", options.maximize}},
                {"square_avg", "grad_avg", "momentum_buffer"}) {}

Tensor RMSprop::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const Tensor g = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  const double alpha = number_at(options, "alpha");
  const Tensor square_avg = state.buffer("square_avg", parameter);
  Tensor variance = update_buffer(square_avg, square_avg * alpha + g * (1 - alpha) * g);
  if (number_at(options, "centered") != 0) {
    const Tensor grad_avg = state.buffer("grad_avg", parameter);
    variance = variance - update_buffer(grad_avg, grad_avg * alpha + g * (1 - alpha)).square();
  }
  Tensor direction = g / (variance.sqrt() + number_at(options, "eps"));
  if (const double momentum = number_at(options, "momentum"); momentum > 0) {
    const Tensor buffer = state.buffer("momentum_buffer", parameter);
    direction = update_buffer(buffer, buffer * momentum + direction);
  }
  return parameter - direction * number_at(options, "lr");
}

Adagrad::Adagrad(const std::vector<Tensor>& params, const AdagradOptions& options)
    : Adagrad(one_group(params), options) {}

Adagrad::Adagrad(const std::vector<ParamGroup>& params, const AdagradOptions& options)
    : Optimizer("Adagrad", params,
                {{"lr", options.lr},
                 {"lr_decay", options.lr_decay},
                 {"weight_decay", options.weight_decay},
                 {"initial_accumulator_value", options.initial_accumulator_value},
                 {"eps", options.eps},
                 {"maximize", options.maximize}},
                {"sum"}) {}

Tensor Adagrad::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const Tensor g = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  const Tensor squares = state.buffer("sum", parameter, number_at(options, "initial_accumulator_value"));
  const Tensor sum = update_buffer(squares, squares + g * g);
  return parameter - g / (sum.sqrt() + number_at(options, "eps")) * state.factors[0];
}

// The learning rate, after its decay.
std::vector<Operand> Adagrad::step_factors(const Numbers& options, const Operand& step) const {
  const double lr = number_at(options, "lr"), decay = number_at(options, "lr_decay");
  if (step.scalar()) return {lr / (1 + (step.scalar()->value() - 1) * decay)};
  return {lr / (1 + (step.tensor() - 1) * decay)};
}

Adadelta::Adadelta(const std::vector<Tensor>& params, const AdadeltaOptions& options)
    : Adadelta(one_group(params), options) {}

Adadelta::Adadelta(const std::vector<ParamGroup>& params, const AdadeltaOptions& options)
    : Optimizer("Adadelta", params,
                {{"lr", options.lr},
                 {"rho", options.rho},
                 {"eps", options.eps},
                 {"weight_decay", options.weight_decay},
                 {"maximize", options.maximize}},
                {"square_avg", "acc_delta"}) {}

Tensor Adadelta::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const Tensor g = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  const double rho = number_at(options, "rho"), eps = number_at(options, "eps");
  const Tensor square_avg = state.buffer("square_avg", parameter), acc_delta = state.buffer("acc_delta", parameter);
  const Tensor variance = update_buffer(square_avg, square_avg * rho + g * (1 - rho) * g);
  const Tensor delta = ((acc_delta + eps) / (variance + eps)).sqrt() * g;
  update_buffer(acc_delta, acc_delta * rho + delta * (1 - rho) * delta);
  return parameter - delta * number_at(options, "lr");
}

Muon::Muon(const std::vector<Tensor>& params, const MuonOptions& options) : Muon(one_group(params), options) {}

Muon::Muon(const std::vector<ParamGroup>& params, const MuonOptions& options)
    : Optimizer("Muon", params,
                {{"lr", options.lr},
                 {"weight_decay", options.weight_decay},
                 {"momentum", options.momentum},
                 {"nesterov", options.nesterov},
                 {"ns_coefficient1", options.ns_coefficients[0]},
                 {"ns_coefficient2", options.ns_coefficients[1]},
                 {"ns_coefficient3", options.ns_coefficients[2]},
                 {"eps", options.eps},
                 {"ns_steps", static_cast<double>(options.ns_steps)},
                 {"match_rms_adamw", matches_adamw(options.adjust_lr_fn)}},
                {"momentum_buffer"}, 2) {}

Tensor Muon::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const double lr = number_at(options, "lr"), momentum = number_at(options, "momentum");
  const Tensor buffer = state.buffer("momentum_buffer", parameter);
  Tensor direction = update_buffer(buffer, buffer * momentum + grad * (1 - momentum));
  if (number_at(options, "nesterov") != 0) direction = direction * momentum + grad * (1 - momentum);
  const auto rows = static_cast<double>(parameter.size(0)), columns = static_cast<double>(parameter.size(1));
  const double lr_scale = number_at(options, "match_rms_adamw") != 0 ? 0.2 * std::sqrt(std::max(rows, columns))
                                                                     : std::sqrt(std::max(1.0, rows / columns));
  return parameter * (1 - lr * number_at(options, "weight_decay")) -
         orthogonalized(direction, options) * (lr * lr_scale);
}

}  // namespace everygrad::optim
