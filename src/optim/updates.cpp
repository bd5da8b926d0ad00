// The update rules. Each is a few elementwise ops, which the planner fuses into one kernel a parameter. Whatever varies
// from step to step is folded into host numbers, so that every step has the same ops and finds the same plan.
#include <cmath>

#include "autograd/state.h"
#include "everygrad/operators.h"
#include "everygrad/optim.h"
#include "nn/numbers.h"

namespace everygrad::optim {
namespace {

using nn::number_at;

std::vector<ParamGroup> one_group(const std::vector<Tensor>& params) { return {ParamGroup{params}}; }

/// The gradient of what is minimised, with an L2 penalty of `weight_decay`.
Tensor objective_grad(const Tensor& parameter, const Tensor& grad, const Numbers& options, double weight_decay) {
  const Tensor descent = number_at(options, "maximize") != 0 ? -grad : grad;
  return weight_decay != 0 ? descent + parameter * weight_decay : descent;
}

/// Makes `next` the value of `buffer`, and returns it.
Tensor advance(const Tensor& buffer, Tensor next) {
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

/// Advances Adam's moments, and returns what to subtract from the parameter. `state` is an `Optimizer::State`.
Tensor adam_descent(const Tensor& parameter, const Tensor& grad, const Numbers& options, auto& state) {
  const double beta1 = number_at(options, "beta1");
  const double beta2 = number_at(options, "beta2");
  const Tensor exp_avg = state.buffer("exp_avg", parameter);
  const Tensor exp_avg_sq = state.buffer("exp_avg_sq", parameter);
  const Tensor mean = advance(exp_avg, exp_avg * beta1 + grad * (1 - beta1));
  Tensor square = advance(exp_avg_sq, exp_avg_sq * beta2 + grad * (1 - beta2) * grad);
  if (number_at(options, "amsgrad") != 0) {
    const Tensor largest = state.buffer("max_exp_avg_sq", parameter);
    square = advance(largest, largest.maximum(square));
  }
  // Both bias corrections move into the step size and eps, which leaves one root and one division an element.
  const auto step = static_cast<double>(state.step);
  const double root_correction = std::sqrt(1 - std::pow(beta2, step));
  const double step_size = number_at(options, "lr") * root_correction / (1 - std::pow(beta1, step));
  return mean / (square.sqrt() + number_at(options, "eps") * root_correction) * step_size;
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
    // The first gradient enters the buffer whole.
    const double dampening = number_at(options, "dampening");
    const bool first = state.step == 1 || state.tensors.empty();
    const Tensor added = dampening != 0 ? direction * (first ? 1 : 1 - dampening) : direction;
    const Tensor buffer = state.buffer("momentum_buffer", parameter);
    const Tensor velocity = advance(buffer, buffer * momentum + added);
    direction = number_at(options, "nesterov") != 0 ? direction + velocity * momentum : velocity;
  }
  return parameter - direction * number_at(options, "lr");
}

Adam::Adam(const std::vector<Tensor>& params, const AdamOptions& options) : Adam(one_group(params), options) {}

Adam::Adam(const std::vector<ParamGroup>& params, const AdamOptions& options)
    : Optimizer("Adam", params, adam_defaults(options), adam_buffers()) {}

Tensor Adam::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const Tensor penalised = objective_grad(parameter, grad, options, number_at(options, "weight_decay"));
  return parameter - adam_descent(parameter, penalised, options, state);
}

AdamW::AdamW(const std::vector<Tensor>& params, const AdamWOptions& options) : AdamW(one_group(params), options) {}

AdamW::AdamW(const std::vector<ParamGroup>& params, const AdamWOptions& options)
    : Optimizer("AdamW", params, adam_defaults(options), adam_buffers()) {}

Tensor AdamW::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const double weight_decay = number_at(options, "weight_decay");
  const Tensor shrunk = weight_decay != 0 ? parameter * (1 - number_at(options, "lr") * weight_decay) : parameter;
  return shrunk - adam_descent(parameter, objective_grad(parameter, grad, options, 0), options, state);
}

}  // namespace everygrad::optim
