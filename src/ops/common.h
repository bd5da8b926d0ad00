// Helpers that the ops share. An op validates its arguments. Then it composes other ops, or records a primitive with
// its gradient.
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

namespace everygrad {

// As in operators.h, these spare each call its own Operands, which keeps the wasm download small.
#define EVERYGRAD_TAKING_NUMBER(function)                   \
  template <std::same_as<Tensor> Input, class Number>       \
    requires std::is_arithmetic_v<Number>                   \
  Tensor function(const Input& input, Number other) {       \
    return function(input, Operand(other));                 \
  }                                                         \
  template <std::same_as<Tensor> Other>                     \
  Tensor function(const Other& input, const Other& other) { \
    return function(input, Operand(other));                 \
  }
EVERYGRAD_TAKING_NUMBER(eq)
EVERYGRAD_TAKING_NUMBER(ne)
EVERYGRAD_TAKING_NUMBER(lt)
EVERYGRAD_TAKING_NUMBER(le)
EVERYGRAD_TAKING_NUMBER(gt)
EVERYGRAD_TAKING_NUMBER(ge)
EVERYGRAD_TAKING_NUMBER(maximum)
#undef EVERYGRAD_TAKING_NUMBER

template <class Input, class Other>
Tensor where(const Tensor& condition, const Input& input, const Other& other) {
  return where(condition, Operand(input), Operand(other));
}

}  // namespace everygrad

namespace everygrad::ops {

using autograd::Context;
using autograd::record;
using autograd::Tensors;
using autograd::value_of;
using autograd::wrap;
using backend::ScalarOp;
using graph::TracedOp;
using graph::TraceScope;

/// Passes an optional tensor to a `TraceScope`.
inline const graph::Value* value_if_any(const Tensor& tensor) { return tensor.defined() ? &value_of(tensor) : nullptr; }
/// Reports `result` to a `TraceScope`, and returns it.
inline Tensor traced(const TraceScope& note, Tensor result) {
  if (note) note.gives(value_of(result));
  return result;
}

/// Checks a dimension of `tensor`, and makes it non-negative. A zero-dimensional tensor accepts 0 and -1. `extra` adds
/// to the rank, as `unsqueeze` needs.
int64_t wrap_dim(const Tensor& tensor, int64_t dim, int64_t extra = 0);
/// As `wrap_dim`, for a list of distinct dimensions. An empty list means all of them.
IntList wrap_dims(const Tensor& tensor, const IntList& dims);

Shape broadcast_shapes(const Shape& a, const Shape& b);
/// Whether `from` broadcasts to exactly `to`.
bool broadcasts_to(const Shape& from, const Shape& to);

/// Throws unless the tensors are on one device. Undefined tensors are ignored.
void check_same_device(std::initializer_list<Tensor> tensors);
/// Throws unless `tensor` has `dtype`, or is undefined.
void check_dtype(const Tensor& tensor, DType dtype, const char* name);
/// Throws unless the tensors have one floating-point dtype and are on one device. All but the first may be undefined.
void check_floating(std::initializer_list<Tensor> tensors);

/// Returns `number` for storing in a tensor of `dtype`. Throws if it does not fit.
double element_of(DType dtype, double number);
/// Converts integers and bools to float32, and leaves floats as they are.
inline Tensor to_floating(const Tensor& tensor) { return to(tensor, floating_dtype(tensor.dtype())); }
/// Converts 16-bit floats to float32, and leaves other tensors as they are, undefined ones too. Every op rounds its
/// result, so an op of several steps widens its inputs with this, and converts only its result back. The conversions
/// fuse, and cost no memory.
inline Tensor upcast(const Tensor& tensor) {
  return tensor.defined() && is_half(tensor.dtype()) ? to(tensor, DType::float32) : tensor;
}
/// Converts bytes and bools to int32, which is the dtype of their sums and products.
inline Tensor widened(const Tensor& input) { return to(input, promote(input.dtype(), DType::int32)); }
/// Reshapes a zero-dimensional tensor to [1], for ops that work along a dimension.
inline Tensor with_dim(const Tensor& tensor) { return tensor.dim() == 0 ? reshape(tensor, 1) : tensor; }

/// Converts `tensor` to `dtype`, if one is given.
inline Tensor to_optional(const Tensor& tensor, std::optional<DType> dtype) {
  return dtype ? to(tensor, *dtype) : tensor;
}

/// Implements an in-place op: gives `target` the value and the history of `result`, and returns it.
Tensor write(const Tensor& target, const Tensor& result);
/// As `write`, for a value that does not depend on the old one. The old value gets a gradient of zero.
Tensor overwrite(const Tensor& target, const Tensor& source);
/// Returns `result`. If `inplace` is set, writes it to `input` and returns that.
inline Tensor maybe_in_place(const Tensor& input, const Tensor& result, bool inplace) {
  return inplace ? write(input, result) : result;
}

/// Checks a condition on the device. Returns `tensor` with no history. Unless all of `holds` is true, reading it or
/// anything computed from it fails with the message `rule`.
Tensor require(const Tensor& tensor, const Tensor& holds, const char* rule);
/// As `require`, but gradients flow back to `tensor`.
Tensor require_differentiable(const Tensor& tensor, const Tensor& holds, const char* rule);
/// Returns the position of `word` among `words`, or throws an error that lists them as the choices for `name`.
size_t choice_of(const char* name, std::string_view word, std::initializer_list<std::string_view> words);

/// Makes a result independent of its base, for an op that happens to end in a view but is no view in PyTorch.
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

/// The `Replay` of `narrow`. The arguments are its dimension, start and length.
Tensor replay_narrow(const Tensor& input, const IntList& arguments);
/// As `narrow`, for arguments that are already checked and non-negative.
Tensor narrow_unchecked(const Tensor& input, int64_t dim, int64_t first, int64_t length);
/// If an indexed assignment made the base of a small new view, copies the view's elements. The view would otherwise
/// keep that whole version of the base alive, and a loop that reads one row and writes the next would keep every
/// version.
Tensor copy_if_base_is_assigned(Tensor view);

/// Returns the same values, dense in the memory order `order`.
Tensor in_order(const Tensor& input, const IntList& order);
/// Adds `before` and `after` entries of `fill` along each dimension. Negative amounts crop.
Tensor pad_dims(const Tensor& input, const IntList& before, const IntList& after, double fill);
/// As `pad_dims`, along one dimension.
Tensor pad_along(const Tensor& input, int64_t dim, int64_t before, int64_t after, double fill);
/// Returns the int32 index along `dim`, with size 1 along the other dimensions of `like`.
Tensor iota_along(const Tensor& like, int64_t dim);

/// Returns the largest or smallest value over `dims`, which keep size 1, and the row-major position of its first
/// occurrence. That element takes the whole gradient. If `eligible` is given, only positions where it is true are
/// returned.
ValuesIndices first_extreme(const Tensor& input, const IntList& dims, bool largest, const Tensor& eligible = {});

/// Computes softmax. With `empty_rows`, a row that is all -infinity gives zeros instead of NaN.
Tensor softmax_along(const Tensor& input, int64_t dim, bool empty_rows);

/// Multiplies [..., M, K] by [..., K, N]. The leading dimensions must be equal. Floating-point factors may differ in
/// dtype. The float32 sums are rounded to `result`, which defaults to the dtype of `left`.
Tensor batched_product(const Tensor& left, const Tensor& right, backend::Triangle triangle,
                       std::optional<DType> result = {});
/// As `batched_product`, but the batches broadcast.
Tensor multiply_matrices(const Tensor& a, const Tensor& b, backend::Triangle triangle,
                         std::optional<DType> result = {});

/// As `gather`, for an int32 index that is already checked, and has the sizes of `input` except along `dim`.
Tensor take_along(const Tensor& input, int64_t dim, const Tensor& index);
/// As `index_select`, for a list that is known to be in range. It keeps the memory order.
Tensor select_along(const Tensor& input, int64_t dim, const std::vector<int32_t>& list);
/// Returns `base` with each of `updates` written at its `index` along `dim`. The index is already checked. The last of
/// equal indices wins.
Tensor replace_along(const Tensor& base, int64_t dim, const Tensor& index, const Tensor& updates);
/// Returns `input` with `values` written to `region`. The values have the region's shape.
Tensor put_region(const Tensor& input, const graph::Region& region, const Tensor& values);
/// As `checked_index`, but indices from -size to -1 count from the end.
Tensor wrapped_index(const Tensor& index, int64_t size);
/// Converts `index` to int32. Reading anything computed from it fails if an index is outside [0, limit) and is not
/// `ignored`.
Tensor checked_index(const Tensor& index, int64_t limit, std::optional<int64_t> ignored = {});

}  // namespace everygrad::ops
