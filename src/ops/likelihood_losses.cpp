// Negative log likelihoods of numbers, of counts and of sequences. Each computes in float32.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/autocast.h"
#include "ops/precision.h"
#include "ops/reduce_losses.h"

namespace everygrad {
namespace {

using namespace ops;

/// Stands for the logarithm of zero, whose gradients would be NaN.
constexpr double kImpossible = -1e30;

/// Returns -log p(labels) by the forward algorithm (Graves et al., 2006). The states are the labels [N, S], with a
/// blank before, between and after them.
Tensor alignment_losses(const Tensor& log_probs, const Tensor& labels, const Tensor& input_lengths,
                        const Tensor& target_lengths, int64_t blank) {
  const Tensor states = pad(flatten(stack({full_like(labels, blank), labels}, 2), 1), {0, 1}, "constant", blank);
  const Tensor may_skip = ne(states, pad_along(pad_along(states, 1, 2, 0, static_cast<double>(blank)), 1, 0, -2, 0));
  const Tensor emitted = clamp(take_along(log_probs, 2, expand(states, {log_probs.size(0), -1, -1})), kImpossible);
  const Tensor places = iota_along(states, 1), ends = unsqueeze(target_lengths, 1) * 2;
  Tensor paths = expand_as(where(eq(places, 0), 0, kImpossible), states);
  int64_t time = 0;
  for (const Tensor& now : unbind(emitted)) {
    const Tensor padded = pad_along(paths, 1, 2, 0, kImpossible);
    const Tensor skipping = where(may_skip, narrow(padded, 1, 0, states.size(1)), kImpossible);
    const Tensor next = logaddexp(logaddexp(paths, narrow(padded, 1, 1, states.size(1))), skipping) + now;
    paths = where(gt(unsqueeze(input_lengths, 1), time++), clamp(next, kImpossible), paths);
  }
  return -logsumexp(where(logical_or(eq(places, ends), eq(places, ends - 1)), paths, kImpossible), 1);
}

/// `longest` is at least the length of each target.
Tensor ctc(const Tensor& log_probs, const Tensor& targets, const Tensor& input_lengths, const Tensor& target_lengths,
           int64_t longest, const CTCLossOptions& options) {
  const AutocastCall call("ctc_loss");
  check_floating({log_probs});
  check(log_probs.dim() == 2 || log_probs.dim() == 3, "expected log probabilities [T, N, C] or [T, C], not ",
        log_probs.shape());
  const Tensor x = upcast(log_probs.dim() == 2 ? unsqueeze(log_probs, 1) : log_probs);
  const int64_t count = x.size(1), classes = x.size(2);
  check(input_lengths.numel() == count && target_lengths.numel() == count, "it needs ", count, " lengths of each kind");
  check(targets.dim() == 1 || (targets.dim() == 2 && targets.size(0) == count),
        "expected targets [N, S] or a list, not ", targets.shape());
  check(options.blank >= 0 && options.blank < classes, "blank must be a class, not ", options.blank);
  const Tensor frames = checked_index(flatten(input_lengths), x.size(0) + 1),
               lengths = checked_index(flatten(target_lengths), targets.size(-1) + 1);
  const Tensor starts =
      targets.dim() == 1 ? cumsum(lengths, 0) - lengths : arange(count, {.device = x.device()}) * targets.size(1);
  const Tensor steps = arange(std::clamp<int64_t>(longest, 0, targets.size(-1)), {.device = x.device()}),
               is_label = lt(steps, unsqueeze(lengths, 1));
  const Tensor labels = where(is_label, take(targets, where(is_label, unsqueeze(starts, 1) + steps, 0)), options.blank);
  const Tensor found = alignment_losses(x, checked_index(labels, classes), frames, lengths, options.blank);
  Tensor losses = where(gt(found, -kImpossible / 2), options.zero_infinity ? 0 : INFINITY, found);
  if (options.reduction == "mean") losses = losses / maximum(lengths, 1);
  return reduce_losses(log_probs.dim() == 2 ? squeeze(losses, 0) : losses, call.dtype_for(log_probs.dtype()),
                       options.reduction, {lengths});
}

}  // namespace

Tensor gaussian_nll_loss(const Tensor& input, const Tensor& target, const Operand& var,
                         const GaussianNLLLossOptions& options) {
  const AutocastCall call("gaussian_nll_loss");
  check_floating({input});
  Tensor given = var.scalar() ? full({}, *var.scalar(), {.device = input.device()}) : upcast(var.tensor());
  if (input.dim() > 1 && given.shape() == input.shape().slice(0, input.dim() - 1)) given = unsqueeze(given, -1);
  check(given.dim() == 0 || (given.dim() == input.dim() && broadcasts_to(given.shape(), input.shape())),
        "the variance ", given.shape(), " does not fit the input ", input.shape());
  // As in PyTorch, a variance that is raised to `eps` still gets its gradient.
  const Tensor variance =
      record(require(clamp(given, options.eps), logical_not(lt(given, 0)), "the variance cannot be negative"), {given},
             {}, [](const Context& c) { return Tensors{c.grad}; });
  const Tensor twice = log(variance) + square(upcast(input) - upcast(target)) / variance;
  return reduce_losses((options.full ? twice + std::log(2 * std::numbers::pi) : twice) * 0.5,
                       call.dtype_for(input.dtype()), options.reduction, {target});
}

Tensor poisson_nll_loss(const Tensor& input, const Tensor& target, const PoissonNLLLossOptions& options) {
  const AutocastCall call("poisson_nll_loss");
  check_paired(input, target);
  const Tensor x = upcast(input), counts = upcast(target), many = clamp(counts, 1);
  Tensor losses = options.log_input ? exp(x) - counts * x : x - counts * log(x + options.eps);
  if (options.full)
    losses = losses + where(gt(counts, 1), many * log(many) - many + log(many * (2 * std::numbers::pi)) * 0.5, 0);
  return reduce_losses(losses, call.dtype_for(input.dtype()), reduction_of(options), {target});
}

Tensor ctc_loss(const Tensor& log_probs, const Tensor& targets, const Tensor& input_lengths,
                const Tensor& target_lengths, const CTCLossOptions& options) {
  // A target that is longer than the input is impossible, and stays so when it is cut to one label more.
  return ctc(log_probs, targets, input_lengths, target_lengths, with_dim(log_probs).size(0) + 1, options);
}

Tensor ctc_loss(const Tensor& log_probs, const Tensor& targets, const IntList& input_lengths,
                const IntList& target_lengths, const CTCLossOptions& options) {
  const auto upload = [&](const IntList& list) {
    return tensor(std::span(list.begin(), list.size()), list.size(), {.device = log_probs.device()});
  };
  return ctc(log_probs, targets, upload(input_lengths), upload(target_lengths),
             target_lengths.empty() ? 0 : std::ranges::max(target_lengths), options);
}

}  // namespace everygrad
