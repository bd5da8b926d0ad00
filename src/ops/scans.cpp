// Cumulative sums and products, and sorting. Each result depends on a whole row, so these ops take log n passes, and a
// sort the square of that.
#include "graph/passes.h"
#include "ops/autocast.h"
#include "ops/precision.h"

namespace everygrad {

using namespace ops;

Tensor cumsum(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("cumsum");
  if (call.is_active()) return cumsum(call(input), dim, dtype);
  if (dtype) return to(cumsum(to(input, *dtype), dim), *dtype);
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return clone(widened(input));
  return record(wrap(graph::running_sum(value_of(widened(input)), d)), {input}, {},
                [d](const Context& c) { return Tensors{flip(cumsum(flip(c.grad, d), d), d)}; });
}

// Each pass is an ordinary recorded op, which gives the right gradient at zeros too.
Tensor cumprod(const Tensor& input, int64_t dim, std::optional<DType> dtype) {
  const AutocastCall call("cumprod");
  if (dtype) return to(cumprod(to(input, *dtype), dim), *dtype);
  const int64_t d = wrap_dim(input, dim);
  Tensor products = clone(widened(upcast(input)));
  for (int64_t distance = 1; distance < with_dim(input).size(d); distance *= 2) {
    products = products * pad_along(products, d, distance, -distance, 1);
  }
  return downcast(products, call.dtype_for(input.dtype()));
}

ValuesIndices sort(const Tensor& input, int64_t dim, bool descending, bool /*stable*/) {
  const Call call("sort");
  const int64_t d = wrap_dim(input, dim);
  if (input.dim() == 0) return {clone(input), zeros_like(input, {.dtype = DType::int32})};
  const Tensor indices = wrap(graph::sorting_order(value_of(input), d, descending));
  return {take_along(input, d, indices), indices};
}

Tensor argsort(const Tensor& input, int64_t dim, bool descending, bool stable) {
  const Call call("argsort");
  return sort(detach(input), dim, descending, stable).indices;
}

ValuesIndices topk(const Tensor& input, int64_t k, int64_t dim, bool largest, bool /*sorted*/) {
  const Call call("topk");
  const int64_t d = wrap_dim(input, dim);
  check(k >= 0 && k <= with_dim(input).size(d), "cannot take ", k, " along dimension ", dim, " of ", input.shape());
  if (input.dim() == 0) return sort(input);
  const Tensor indices = fresh(narrow(argsort(input, d, largest), d, 0, k));
  return {take_along(input, d, indices), indices};
}

}  // namespace everygrad
