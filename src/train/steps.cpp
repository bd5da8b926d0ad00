#include "train/steps.h"

#include <optional>

#include "ops/common.h"
#include "ops/loss_watch.h"

namespace everygrad::train {

std::pair<StepOutput, Counted> run_step(const StepFunction& step, const data::Batch& batch) {
  using Form = ops::LossTerm::Form;
  std::optional<ops::LossWatch> watch(std::in_place);
  StepOutput result = step(batch);
  check(result.loss.defined() && result.loss.numel() == 1, "Trainer: the step must give a loss of one number");
  std::optional<ops::LossTerm> main;
  std::optional<ops::LossTargets> targets;
  if (const ops::LossTerm* term = watch->main_term(result.loss)) {
    main = *term;
    targets = term->targets;
  }
  if (const ops::LossTerm* term = result.target.defined() ? watch->term_with(result.target) : nullptr) {
    // Another loss on the same targets, such as a custom metric, does not override the main loss.
    if (!main || !ops::is_same_elements(main->targets.target, result.target)) targets = term->targets;
  }
  watch.reset();
  const bool is_main_loss = main && main->result.get() == ops::value_of(result.loss).node.get();
  result.loss = ops::upcast(result.loss);

  const NoGradGuard no_grad;
  Counted counted;
  if (targets && result.target.defined()) counted.targets = targets->counted_among(result.target);
  counted.is_sum = is_main_loss && main->form == Form::sum;
  // If the step rescaled a summed loss, its divisor is unknown, so the weight stays undefined.
  if (counted.is_sum || (main && main->form == Form::mean)) {
    const Operand& divisor = main->divisor;
    counted.weight = divisor.scalar() ? result.loss.new_full({}, *divisor.scalar())
                                      : divisor.tensor().detach().reshape({}).type_as(result.loss);
    if (!divisor.scalar()) counted.mean_weight = counted.weight / main->targets.target.numel();
  }
  return {result, counted};
}

Tensor weight_of(const StepOutput& result, const Counted& counted, const data::Batch& batch) {
  return counted.weight.defined() ? counted.weight : result.loss.new_full({}, samples_in(batch));
}

void measure(Metrics& metrics, const StepOutput& result, const data::Batch& batch, const Counted& counted) {
  const Tensor mean = counted.is_sum ? result.loss.detach() / counted.weight : result.loss;
  metrics.update(mean, result.output, result.target, samples_in(batch), counted.targets, counted.weight);
  for (const auto& [name, value] : result.metrics) metrics.update_mean(name, value, samples_in(batch));
}

}  // namespace everygrad::train
