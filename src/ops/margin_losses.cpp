// The losses that ask for a margin between scores or distances. Each computes in float32.
#include "ops/autocast.h"
#include "ops/precision.h"
#include "ops/reduce_losses.h"

namespace everygrad {

using namespace ops;

Tensor soft_margin_loss(const Tensor& input, const Tensor& target, const SoftMarginLossOptions& options) {
  const AutocastCall call("soft_margin_loss");
  check_paired(input, target);
  return reduce_losses(-logsigmoid(upcast(input) * upcast(target)), call.dtype_for(input.dtype()),
                       reduction_of(options), {target});
}

Tensor multilabel_soft_margin_loss(const Tensor& input, const Tensor& target,
                                   const BinaryCrossEntropyOptions& options) {
  const AutocastCall call("multilabel_soft_margin_loss");
  check_paired(input, target);
  const Tensor x = upcast(input), t = upcast(target), each = (t - 1) * logsigmoid(-x) - t * logsigmoid(x);
  const Tensor losses = mean(options.weight.defined() ? each * upcast(options.weight) : each, -1);
  return reduce_losses(losses, call.dtype_for(input.dtype()), reduction_of(options), {target});
}

Tensor margin_ranking_loss(const Tensor& input1, const Tensor& input2, const Tensor& target,
                           const MarginLossOptions& options) {
  const AutocastCall call("margin_ranking_loss");
  check_paired(input1, input2);
  check_paired(input1, target);
  const Tensor losses = clamp(options.margin - upcast(target) * (upcast(input1) - upcast(input2)), 0);
  return reduce_losses(losses, call.dtype_for(input1.dtype()), reduction_of(options), {target});
}

Tensor cosine_embedding_loss(const Tensor& input1, const Tensor& input2, const Tensor& target,
                             const MarginLossOptions& options) {
  const AutocastCall call("cosine_embedding_loss");
  check(target.dim() <= 1 && input1.dim() == target.dim() + 1 && input2.dim() == input1.dim(),
        "expected inputs [N, D] and a target [N], not ", input1.shape(), ", ", input2.shape(), " and ", target.shape());
  constexpr double kEps = 1e-12;
  const Tensor a = upcast(input1), b = upcast(input2);
  const Tensor cosine = sum(a * b, -1) / sqrt((sum(a * a, -1) + kEps) * (sum(b * b, -1) + kEps));
  const Tensor losses = where(eq(target, 1), 1 - cosine, where(eq(target, -1), clamp(cosine - options.margin, 0), 0));
  return reduce_losses(losses, call.dtype_for(input1.dtype()), reduction_of(options), {target});
}

Tensor hinge_embedding_loss(const Tensor& input, const Tensor& target, const HingeEmbeddingLossOptions& options) {
  const AutocastCall call("hinge_embedding_loss");
  check_paired(input, target);
  const Tensor x = upcast(input),
               losses = where(ne(target, -1), x, 0) + where(ne(target, 1), clamp(options.margin - x, 0), 0);
  return reduce_losses(losses, call.dtype_for(input.dtype()), reduction_of(options), {target});
}

Tensor multi_margin_loss(const Tensor& input, const Tensor& target, const MultiMarginLossOptions& options) {
  const AutocastCall call("multi_margin_loss");
  check_any_floating({input, options.weight});
  const Tensor x = atleast_2d(upcast(input));
  check(input.dim() <= 2 && target.dim() <= 1 && target.numel() == x.size(0),
        "expected scores [N, C] and a target [N], not ", input.shape(), " and ", target.shape());
  check(options.p == 1 || options.p == 2, "p must be 1 or 2, not ", options.p);
  check(!options.weight.defined() || options.weight.numel() == x.size(1), "there must be a weight for each class");
  const Tensor labels = reshape(checked_index(target, x.size(1)), {x.size(0), 1});
  const Tensor shortfalls = relu(options.margin - take_along(x, 1, labels) + x);
  Tensor losses = mean(where(eq(iota_along(x, 1), labels), 0, options.p == 1 ? shortfalls : square(shortfalls)), 1);
  if (options.weight.defined()) losses = losses * take(upcast(options.weight), flatten(labels));
  return reduce_losses(reshape(losses, target.shape()), call.dtype_for(input.dtype()), reduction_of(options), {target});
}

Tensor triplet_margin_loss(const Tensor& anchor, const Tensor& positive, const Tensor& negative,
                           const TripletMarginLossOptions& options) {
  const AutocastCall call("triplet_margin_loss");
  check(anchor.dim() == positive.dim() && anchor.dim() == negative.dim(),
        "the three inputs must have one number of dimensions");
  check(options.margin > 0, "margin must be positive, not ", options.margin);
  const auto distance = [&](const Tensor& a, const Tensor& b) {
    return pairwise_distance(upcast(a), upcast(b), options.p, options.eps);
  };
  const Tensor apart =
      options.swap ? minimum(distance(anchor, negative), distance(positive, negative)) : distance(anchor, negative);
  const Tensor losses = clamp(options.margin + distance(anchor, positive) - apart, 0);
  return reduce_losses(losses, call.dtype_for(anchor.dtype()), reduction_of(options), {detach(losses)});
}

}  // namespace everygrad
