// Ops that turn class indices into vectors.
#include "autograd/state.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Rescales the rows `ids` of `weight` in place, so that their norms are at most `max_norm`.
void limit_norms(const Tensor& weight, const Tensor& ids, double max_norm, double norm_type) {
  const NoGradGuard no_grad;
  const Tensor rows = upcast(index_select(weight, 0, ids));
  const Tensor norms = norm(rows, norm_type, 1, true);
  autograd::update_state(weight,
                         index_put(weight, {ids}, where(gt(norms, max_norm), rows * max_norm / (norms + 1e-7), rows)));
}

}  // namespace

Tensor embedding(const Tensor& input, const Tensor& weight, const EmbeddingOptions& options) {
  const Call call("embedding");
  check(weight.dim() == 2, "the weight must be a matrix, but its shape is ", weight.shape());
  const int64_t count = weight.size(0);
  const int64_t padding = options.padding_idx.value_or(0);
  check(!options.padding_idx || (padding >= -count && padding < count), "padding_idx ", padding,
        " is out of range for ", weight.shape());
  const Tensor ids = flatten(input);
  if (options.max_norm)
    limit_norms(weight, to(ids, promote(ids.dtype(), DType::int32)), *options.max_norm, options.norm_type);
  Tensor rows = index_select(weight, 0, ids);
  if (options.scale_grad_by_freq) {
    const TensorOptions counts{DType::float32, weight.device()};
    const Tensor uses = index_add(zeros(count, counts), 0, ids, ones(ids.shape(), counts));
    rows = record(wrap(value_of(rows)), {rows}, {unsqueeze(index_select(uses, 0, ids), 1)},
                  [](const Context& c) { return Tensors{c.grad / c.saved[0]}; });
  }
  if (options.padding_idx) rows = where(eq(unsqueeze(ids, 1), (padding + count) % count), detach(rows), rows);
  Shape shape = input.shape();
  shape.push_back(weight.size(1));
  return fresh(reshape(rows, shape));
}

Tensor embedding_bag(const Tensor& input, const Tensor& weight, const EmbeddingBagOptions& options) {
  const Call call("embedding_bag");
  const Tensor &offsets = options.offsets, &factors = options.per_sample_weights;
  const bool takes_maximum = choice_of("mode", options.mode, {"max", "sum", "mean"}) == 0;
  check(input.dim() == (offsets.defined() ? 1 : 2) && (!offsets.defined() || offsets.dim() == 1),
        "expected indices [N, K], or a list of indices with a list of offsets, not ", input.shape());
  check(!factors.defined() || (options.mode == "sum" && factors.shape() == input.shape()),
        R"(per_sample_weights needs the mode "sum", and the input's shape)");
  const Tensor ids = flatten(input), places = arange(ids.numel(), {.device = ids.device()});
  Tensor rows = upcast(
      embedding(ids, weight, {options.padding_idx, options.max_norm, options.norm_type, options.scale_grad_by_freq}));
  if (factors.defined()) rows = rows * unsqueeze(flatten(upcast(factors)), 1);

  // What belongs to no bag goes to a further one, which is dropped.
  const int64_t bags = offsets.defined() ? offsets.numel() - (options.include_last_offset ? 1 : 0) : input.size(0);
  check(bags >= 0, "include_last_offset needs an offset");
  Tensor bag = offsets.defined() ? searchsorted(offsets, places, false, true) - 1
                                 : div(places, std::max<int64_t>(input.size(1), 1), "trunc");
  if (offsets.defined() && offsets.numel() > 0) {
    const Tensor are_in_order = all(ge(diff(offsets, 1, 0, {}, new_full(offsets, 1, ids.numel())), 0));
    bag = require(bag, logical_and(are_in_order, eq(offsets[0], 0)),
                  "the offsets must rise from 0 to at most the input's length");
  }
  if (options.padding_idx) bag = where(eq(ids, (*options.padding_idx + weight.size(0)) % weight.size(0)), bags, bag);
  const Tensor combined =
      scatter_reduce(new_zeros(rows, {bags + 1, rows.size(1)}), 0, expand_as(unsqueeze(bag, 1), rows), rows,
                     takes_maximum ? "amax" : options.mode, false);
  return fresh(downcast(narrow(combined, 0, 0, bags), weight.dtype()));
}

Tensor one_hot(const Tensor& input, int64_t num_classes) {
  const Call call("one_hot");
  if (num_classes == -1) {
    const graph::Value& value = value_of(input);
    check(input.numel() > 0 && value.node->range_is_tight && graph::is_dense(value, graph::memory_order(value)),
          "give num_classes: the largest of these indices is known only to the device, and no op reads values back");
    num_classes = value.node->range.high + 1;
  }
  check(num_classes > 0, "num_classes must be positive, not ", num_classes);
  const Tensor classes = arange(num_classes, {.device = input.device()});
  return to(eq(unsqueeze(checked_index(input, num_classes), -1), classes), DType::int32);
}

}  // namespace everygrad
