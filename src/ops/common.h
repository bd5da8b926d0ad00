// What the ops share. An op validates its arguments, then composes other ops or records a primitive with its gradient.
#pragma once

#include <initializer_list>

#include "autograd/function.h"
#include "autograd/views.h"
#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/autograd.h"
#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "graph/export_tracer.h"
#include "graph/primitives.h"

namespace everygrad::ops {

using autograd::Context;
using autograd::record;
using autograd::Tensors;
using autograd::value_of;
using autograd::wrap;
using backend::ScalarOp;
using graph::TracedOp;
using graph::TraceScope;

/// An optional tensor as an argument of a note.
inline const graph::Value* value_if_any(const Tensor& tensor) { return tensor.defined() ? &value_of(tensor) : nullptr; }
/// Ends a note with `result`, and returns it.
inline Tensor traced(const TraceScope& note, Tensor result) {
  if (note) note.gives(value_of(result));
  return result;
}

/// A dimension of `tensor` counted from the front. A tensor with none accepts 0 and -1, and `extra` more are allowed.
int64_t wrap_dim(const Tensor& tensor, int64_t dim, int64_t extra = 0);
/// Distinct dimensions of `tensor`, counted from the front. An empty list is all of them.
IntList wrap_dims(const Tensor& tensor, const IntList& dims);

Shape broadcast_shapes(const Shape& a, const Shape& b);
/// Whether `from` broadcasts to exactly `to`.
bool broadcasts_to(const Shape& from, const Shape& to);

/// Those that are no tensor are passed over.
void check_same_device(std::initializer_list<Tensor> tensors);
/// Passes over an optional tensor that is not there.
void check_dtype(const Tensor& tensor, DType dtype, const char* name);
/// float32 tensors on one device, of which all but the first are optional.
void check_floating(std::initializer_list<Tensor> tensors);

/// `number` as an element of `dtype`, which it must fit.
double element_of(DType dtype, double number);
/// Integers and bools as float32.
inline Tensor to_floating(const Tensor& tensor) { return to(tensor, floating_dtype(tensor.dtype())); }
/// Sums and products of bytes and bools are int32.
inline Tensor widened(const Tensor& input) { return to(input, promote(input.dtype(), DType::int32)); }
/// A tensor with no dimensions as one of shape [1], for ops that work along a dimension.
inline Tensor with_dim(const Tensor& tensor) { return tensor.dim() == 0 ? reshape(tensor, 1) : tensor; }

/// As `to`, or with no dtype the tensor itself.
inline Tensor to_optional(const Tensor& tensor, std::optional<DType> dtype) {
  return dtype ? to(tensor, *dtype) : tensor;
}

/// Gives `target` the value and the history of `result`, and returns it.
Tensor write(const Tensor& target, const Tensor& result);
/// As `write`, for a value that is not made from the old one. What came before gets a gradient of zero.
Tensor overwrite(const Tensor& target, const Tensor& source);
/// The result of a function that has an `inplace` argument.
inline Tensor maybe_in_place(const Tensor& input, const Tensor& result, bool inplace) {
  return inplace ? write(input, result) : result;
}

/// `tensor`, with no history. Whatever is made from it fails to read, saying `rule`, unless all of `holds` is true.
Tensor require(const Tensor& tensor, const Tensor& holds, const char* rule);

/// A result that happens to be a view, as a tensor of its own.
inline Tensor fresh(Tensor result) {
  result.variable().view = {};
  return result;
}

/// Records a view of `input`, which `replay(input, arguments)` makes again. See `link_view` for `is_copy`.
template <class F>
Tensor view_op(const Tensor& input, graph::Value value, autograd::Replay replay, const IntList& arguments,
               const F& gradient, bool is_copy = false) {
  const Tensor view =
      record(wrap(std::move(value)), {input}, {}, [gradient](const Context& c) { return Tensors{gradient(c)}; });
  return autograd::link_view(view, input, replay, arguments, is_copy);
}

/// Replays `narrow`, from its dimension, start and length.
Tensor replay_narrow(const Tensor& input, const IntList& arguments);
/// As `narrow`, with its arguments checked and counted from the front.
Tensor narrow_unchecked(const Tensor& input, int64_t dim, int64_t first, int64_t length);
/// Gives a small new view of a tensor that is being assigned to a copy of its elements. It would otherwise keep its
/// version of the whole tensor alive, and a loop that reads one row and writes the next would keep every version.
Tensor copy_if_base_is_assigned(Tensor view);

/// The same values, dense in `order`.
Tensor in_order(const Tensor& input, const IntList& order);
/// Adds `before` and `after` entries of `fill` along each dimension. Negative amounts crop.
Tensor pad_dims(const Tensor& input, const IntList& before, const IntList& after, double fill);
/// As `pad_dims`, along one dimension.
Tensor pad_along(const Tensor& input, int64_t dim, int64_t before, int64_t after, double fill);
/// The int32 index along `dim`, with size 1 along the other dimensions of `options_like`.
Tensor iota_along(const Tensor& like, int64_t dim);

/// The largest or smallest value over `dims`, which keep size 1, and the row-major position of the first such value.
/// That one takes the whole gradient. With a mask, only the positions where it holds are `eligible`.
ValuesIndices first_extreme(const Tensor& input, const IntList& dims, bool largest, const Tensor& eligible = {});

/// Softmax, which with `empty_rows` gives zeros, and not NaN, for a row that is all -infinity.
Tensor softmax_along(const Tensor& input, int64_t dim, bool empty_rows);

/// The product of [..., M, K] and [..., K, N], whose leading dimensions are equal.
Tensor batched_product(const Tensor& left, const Tensor& right, backend::Triangle triangle);
/// As `batched_product`, but the batches broadcast.
Tensor multiply_matrices(const Tensor& a, const Tensor& b, backend::Triangle triangle);

/// As `gather`, with an int32 index that has been checked, and whose other sizes are those of `input`.
Tensor take_along(const Tensor& input, int64_t dim, const Tensor& index);
/// As `index_select`, for a list that is known to be in range. It keeps the memory order.
Tensor select_along(const Tensor& input, int64_t dim, const std::vector<int32_t>& list);
/// `base`, with each of `updates` at its checked `index` along `dim`. The last of equal indices wins.
Tensor replace_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates);
/// `input`, with `values`, of the region's shape, in the region.
Tensor put_region(const Tensor& input, const graph::Region& region, const Tensor& values);
/// `index` with those from -size to -1 counted from the end, and then as `checked_index`.
Tensor wrapped_index(const Tensor& index, int64_t size);
/// `index` as int32. Whatever is made from it fails to read if it is outside [0, limit) and not `ignored`.
Tensor checked_index(const Tensor& index, int64_t limit, std::optional<int64_t> ignored = {});

}  // namespace everygrad::ops
