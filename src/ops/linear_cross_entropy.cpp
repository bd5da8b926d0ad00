// The cross-entropy of a linear layer's output, without ever holding all of that output (the logits). A language
// model's logits are its largest array by far.
//
// The rows are taken in chunks. The gradient of a chunk's logits needs nothing but those logits, except for one factor:
// the gradient that reaches the loss. For a sum or a mean that factor is one number. So the forward pass already
// multiplies out the gradients of the input, the weight and the bias, and the backward pass only scales them. No matrix
// product is repeated. Unreduced losses each get their own factor, so their backward pass computes the logits again.
//
// In the shapes below, N counts the rows, E their features, and C the classes. Each row has D losses, usually one.
#include <algorithm>
#include <array>
#include <cmath>

#include "graph/engine.h"
#include "graph/fusion_barrier.h"
#include "ops/autocast.h"
#include "ops/common.h"
#include "ops/plain_gradient.h"
#include "ops/reduce_losses.h"

namespace everygrad {
namespace {

using namespace ops;
using backend::Triangle;

/// For the input, the weight and the bias, whether a gradient is needed.
using Needs = std::array<bool, 3>;

/// The arguments that are not tensors.
struct Settings {
  int64_t classes, ignore_index;
  double smoothing;
};

/// The arguments for some rows, in their general shapes.
struct Problem {
  /// [N, E], [C * D, E] and, if there is one, [C * D].
  Tensor input, weight, bias;
  /// Labels [N, 1, D], or probabilities [N, C, D].
  Tensor target;
  /// If there is one, float32 [1, C, 1].
  Tensor class_weight;
  Settings settings;

  static constexpr size_t kTensors = 5;
  Tensors tensors() const { return {input, weight, bias, target, class_weight}; }
  static Problem of(const Tensors& list, Settings settings) {
    return {list[0], list[1], list[2], list[3], list[4], settings};
  }

  bool has_labels() const { return !is_floating(target.dtype()); }
  /// Whether each target is all on one class.
  bool is_one_hot() const { return has_labels() && settings.smoothing == 0; }
  Tensor is_counted() const { return ne(target, settings.ignore_index); }

  Problem rows(int64_t first, int64_t count) const {
    return {narrow(input, 0, first, count), weight, bias, narrow(target, 0, first, count), class_weight, settings};
  }

  /// Returns [N, C, D], in the input's dtype.
  Tensor logits() const {
    Tensor product = batched_product(input, t(weight), Triangle::none, bias.defined() ? DType::float32 : input.dtype());
    if (bias.defined()) product = to(product + upcast(bias), input.dtype());
    return reshape(product, {input.size(0), settings.classes, target.size(2)});
  }

  /// Returns the weight of each label, which is 0 if it is ignored.
  Tensor label_weights() const {
    if (!class_weight.defined()) return to_floating(is_counted());
    const Tensor weights = expand(class_weight, {target.size(0), settings.classes, target.size(2)});
    return where(is_counted(), take_along(weights, 1, target), 0);
  }

  /// Returns 1 at each label, and 0 at the other classes of `logits`.
  Tensor one_hot_labels(const Tensor& logits) const { return to_floating(eq(iota_along(logits, 1), target)); }

  /// Returns how much each class counts in each loss, which is -sum(mass * log_softmax(logits)).
  Tensor mass(const Tensor& logits) const {
    const double smoothing = settings.smoothing;
    Tensor shares = has_labels() ? one_hot_labels(logits) : upcast(target);
    if (smoothing > 0) shares = shares * (1 - smoothing) + smoothing / static_cast<double>(settings.classes);
    if (class_weight.defined()) shares = shares * class_weight;
    return has_labels() ? where(is_counted(), shares, 0) : shares;
  }
};

/// The softmax of a problem's logits. It stores only the logits. Each expression over them is written out wherever it
/// is used, so that it fuses into that use.
class Softmax {
 public:
  explicit Softmax(const Problem& problem)
      : problem_(problem),
        logits_(problem.logits()),
        peak_(amax(upcast(detach(logits_)), 1, true)),
        total_(sum(exp(shifted()), 1, true)) {}

  /// Returns float32 [N, 1, D].
  Tensor losses() const {
    if (problem_.is_one_hot()) {
      const Tensor picked = upcast(take_along(logits_, 1, problem_.target)) - peak_;
      return where(problem_.is_counted(), (log(total_) - picked) * problem_.label_weights(), 0);
    }
    const Tensor each = sum((log(total_) - shifted()) * problem_.mass(logits_), 1, true);
    return problem_.has_labels() ? where(problem_.is_counted(), each, 0) : each;
  }

  /// Returns the gradient of the logits, as [N, C * D] in their dtype, given that of the losses.
  Tensor gradient(const Tensor& loss_grads) const {
    const auto times_softmax = [&](const Operand& factor) { return exp(shifted()) * (factor / total_); };
    Tensor grad;
    if (problem_.is_one_hot()) {
      const Tensor factors = loss_grads * problem_.label_weights();
      grad = (times_softmax(1) - problem_.one_hot_labels(logits_)) * factors;
    } else {
      grad = (times_softmax(sum(problem_.mass(logits_), 1, true)) - problem_.mass(logits_)) * loss_grads;
    }
    return flatten(to(grad, logits_.dtype()), 1);
  }

 private:
  Tensor shifted() const { return upcast(logits_) - peak_; }

  const Problem& problem_;
  Tensor logits_, peak_, total_;
};

/// Returns the number of rows in a chunk. Each chunk reads the whole weight, and adds to its whole gradient, so it
/// needs enough rows for the products to outweigh that.
int64_t rows_per_chunk(const Problem& problem) {
  // The sizes are those of a chunk's logits. Their gradient takes as much again.
  constexpr int64_t kCpuBytes = 8 << 20, kGpuBytes = 32 << 20, kMaxBytes = 160 << 20;
  constexpr int64_t kCpuRows = 128, kGpuRows = 512, kRowGrain = 64;
  const graph::Engine& engine = value_of(problem.input).engine();
  const bool is_cpu = engine.backend().kind() == DeviceKind::cpu;
  const auto row_bytes = static_cast<int64_t>(engine.traits().bytes(problem.input.dtype(), problem.weight.size(0)));
  const auto max_bytes = static_cast<int64_t>(std::min<uint64_t>(kMaxBytes, engine.traits().max_buffer_bytes));
  const int64_t wanted = is_cpu ? std::max(kCpuBytes / row_bytes, kCpuRows) : std::max(kGpuBytes / row_bytes, kGpuRows);
  const int64_t rows = std::max<int64_t>(std::min(wanted, max_bytes / row_bytes), 1);
  return rows > kRowGrain ? rows / kRowGrain * kRowGrain : rows;
}

/// Returns a number by which to multiply `loss_grads`, so that the gradient of the logits uses the range of its dtype.
/// In float16 the probabilities of a large vocabulary would underflow, and a scaled loss could overflow.
Tensor range_factor(const Problem& problem, const Tensor& loss_grads) {
  constexpr double kLargestGradient = 1 << 14, kTiny = 1e-30;
  if (problem.input.dtype() != DType::float16) return new_ones(loss_grads, {});
  Tensor bound = amax(abs(loss_grads));
  if (problem.class_weight.defined()) bound = bound * amax(abs(problem.class_weight));
  if (!problem.has_labels()) bound = bound * maximum(amax(sum(abs(upcast(problem.target)), 1)), 1);
  return kLargestGradient / maximum(bound, kTiny);
}

struct ChunkResults {
  Tensor losses;
  /// The float32 gradients of the input, the weight and the bias, each times `factor`.
  Tensors grads;
  Tensor factor;
};

/// Computes the losses and the gradients that are needed. `loss_grads` is the gradient of the losses, [N, 1, D].
ChunkResults run_chunks(const Problem& problem, const Tensor& loss_grads, Needs needs) {
  const NoGradGuard no_grad;
  const int64_t count = problem.input.size(0), step = rows_per_chunk(problem);
  ChunkResults results{.grads = Tensors(3), .factor = range_factor(problem, loss_grads)};
  const auto add_to = [&](Tensor& total, const Tensor& term) {
    total = total.defined() ? total + term : term;
    if (step < count) total = wrap(graph::fusion_barrier(value_of(total)));
  };
  const auto multiply = [](const Tensor& a, const Tensor& b) {
    return batched_product(a, b, Triangle::none, DType::float32);
  };
  Tensors losses, input_grads;
  for (int64_t first = 0; first < count; first += step) {
    const int64_t rows = std::min(step, count - first);
    const Problem chunk = problem.rows(first, rows);
    const Softmax softmax(chunk);
    // Recording is cheap, and what nothing uses is never computed.
    const Tensor grad = softmax.gradient(narrow(loss_grads, 0, first, rows) * results.factor);
    losses.push_back(softmax.losses());
    if (needs[2]) add_to(results.grads[2], sum(upcast(grad), 0));
    if (needs[0]) input_grads.push_back(multiply(grad, chunk.weight));
    if (needs[1]) add_to(results.grads[1], multiply(t(grad), chunk.input));
  }
  results.losses = cat(losses);
  if (needs[0]) results.grads[0] = cat(input_grads);
  // Reading the losses alone would have to keep every chunk's logits for the gradients.
  if (needs != Needs{}) value_of(problem.input).engine().run_together();
  return results;
}

/// Returns the losses [N, 1, D]. If `is_reduced`, they must get one and the same gradient, as from a sum. That gradient
/// is taken as 0 if `mean_divisor` is given and is 0.
Tensor chunked_losses(const Problem& problem, bool is_reduced, const Tensor& mean_divisor) {
  const Tensors inputs = problem.tensors();
  Needs needs{};
  for (size_t i = 0; i < needs.size(); ++i) needs[i] = autograd::is_recorded({&inputs[i], 1});
  const Tensor one = ones({}, {DType::float32, problem.input.device()});
  const ChunkResults forward = run_chunks(problem, expand(one, {problem.input.size(0), 1, problem.target.size(2)}),
                                          is_reduced ? needs : Needs{});
  if (needs == Needs{}) return forward.losses;

  Tensors saved = inputs;
  saved.insert(saved.end(), {forward.grads[0], forward.grads[1], forward.grads[2], forward.factor, mean_divisor});
  const auto gradient = [settings = problem.settings, is_reduced, needs](const Context& c) {
    if (is_grad_enabled()) {
      return gradients_of_plain_form(c, [&](const Tensors& in) { return Softmax(Problem::of(in, settings)).losses(); });
    }
    const Tensor* kept = &c.saved[Problem::kTensors];
    ChunkResults found{.grads = {kept[0], kept[1], kept[2]}, .factor = kept[3]};
    if (!is_reduced) found = run_chunks(Problem::of(c.saved, settings), c.grad, needs);
    Tensor scale = (is_reduced ? Operand(select(flatten(c.grad), 0, 0)) : Operand(1)) / found.factor;
    if (kept[4].defined()) scale = where(eq(kept[4], 0), 0, scale);
    for (Tensor& grad : found.grads) {
      if (grad.defined()) grad = grad * scale;
    }
    return found.grads;
  };
  autograd::attach({&forward.losses, 1}, inputs, saved, gradient);
  return forward.losses;
}

/// Checks the arguments, and brings them to their general shapes.
Problem problem_of(const Tensor& input, const Tensor& weight, const Tensor& target,
                   const LinearCrossEntropyOptions& options) {
  const Tensor &bias = options.linear_bias, &class_weight = options.weight;
  check_same_device({input, weight, bias, target, class_weight});
  check((input.dim() == 1 || input.dim() == 2) && weight.dim() >= 2 && input.size(-1) == weight.size(-1),
        "expected an input [E] or [N, E] and a linear_weight [C, ..., E], not ", input.shape(), " and ",
        weight.shape());
  check(weight.dim() == 2 || input.dim() == 2, "the linear_weight ", weight.shape(), " needs an input [N, E], not ",
        input.shape());
  const Shape outputs = weight.shape().slice(0, weight.dim() - 1);
  const int64_t classes = outputs[0], count = input.dim() == 2 ? input.size(0) : 1;
  const int64_t per_row = outputs.slice(1, outputs.size()).product();
  if (bias.defined()) check(bias.shape() == outputs, "linear_bias must be ", outputs, ", not ", bias.shape());
  if (class_weight.defined()) {
    check(is_floating(class_weight.dtype()) && class_weight.shape() == Shape{classes},
          "the weight must be floating-point [", classes, "], not ", class_weight.dtype(), " ", class_weight.shape());
  }
  check(options.label_smoothing >= 0 && options.label_smoothing <= 1, "label_smoothing must be from 0 to 1, not ",
        options.label_smoothing);

  const bool has_labels = !is_floating(target.dtype());
  Shape expected = has_labels ? outputs.slice(1, outputs.size()) : outputs;
  if (input.dim() == 2) expected.insert(0, count);
  check(target.shape() == expected, "a target of ", has_labels ? "class indices" : "probabilities", " must be ",
        expected, ", not ", target.shape());
  check(has_labels || options.ignore_index == LinearCrossEntropyOptions().ignore_index,
        "ignore_index does not apply to a target of probabilities");
  const Tensor checked = has_labels ? checked_index(target, classes, options.ignore_index) : target;
  return {.input = reshape(input, {count, input.size(-1)}),
          .weight = reshape(weight, {classes * per_row, input.size(-1)}),
          .bias = bias.defined() ? flatten(bias) : bias,
          .target = reshape(checked, {count, has_labels ? 1 : classes, per_row}),
          .class_weight = class_weight.defined() ? reshape(upcast(class_weight), {1, classes, 1}) : class_weight,
          .settings = {classes, options.ignore_index, options.label_smoothing}};
}

}  // namespace

Tensor linear_cross_entropy(const Tensor& input, const Tensor& linear_weight, const Tensor& target,
                            const LinearCrossEntropyOptions& options) {
  const AutocastCall call("linear_cross_entropy");
  const Tensor rows = call(input);
  // Products take factors of any dtype, so autocast need not copy a frozen weight from one 16-bit dtype to the other.
  const bool is_kept = call.is_active() && is_half(linear_weight.dtype()) && !linear_weight.requires_grad();
  const Tensor weight = is_kept ? linear_weight : call(linear_weight);
  check_floating({rows, is_kept ? Tensor() : weight, call(options.linear_bias)});
  const Problem problem = problem_of(rows, weight, target, options);

  const bool has_labels = problem.has_labels();
  const Tensor divisor = has_labels ? sum(problem.label_weights()) : Tensor();
  // The gradient of a target is as large as the logits, so chunks would save nothing.
  const bool is_plain = problem.input.numel() == 0 || problem.weight.numel() == 0 ||
                        autograd::is_recorded(Tensors{problem.target, problem.class_weight}) ||
                        graph::ExportTracer::active != nullptr;
  const Tensor losses =
      is_plain ? Softmax(problem).losses()
               : chunked_losses(problem, options.reduction != "none", options.reduction == "mean" ? divisor : Tensor());

  Shape shape = target.shape();
  if (!has_labels) shape.erase(input.dim() - 1);
  const LossTargets targets =
      has_labels ? LossTargets{target, options.ignore_index, options.weight} : LossTargets{target};
  return reduce_losses(reshape(losses, shape), DType::float32, options.reduction, targets,
                       has_labels ? Operand(divisor) : Operand());
}

}  // namespace everygrad
