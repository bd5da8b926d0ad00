#include "ops/common.h"

#include <algorithm>
#include <cmath>

namespace everygrad::ops {

int64_t wrap_dim(const Tensor& tensor, int64_t dim, int64_t extra) {
  const int64_t rank = std::max<int64_t>(tensor.dim() + extra, 1);
  check(dim >= -rank && dim < rank, "dimension ", dim, " is out of range for the shape ", tensor.shape());
  return dim < 0 ? dim + rank : dim;
}

IntList wrap_dims(const Tensor& tensor, const IntList& dims) {
  if (dims.empty()) return graph::row_major_order(tensor.dim());
  IntList wrapped;
  for (const int64_t dim : dims) {
    const int64_t d = wrap_dim(tensor, dim);
    check(std::ranges::count(wrapped, d) == 0, "dimension ", d, " appears twice in ", dims);
    wrapped.push_back(d);
  }
  return tensor.dim() == 0 ? IntList{} : wrapped;
}

Shape broadcast_shapes(const Shape& a, const Shape& b) {
  if (a == b) return a;
  Shape shape = a.size() >= b.size() ? a : b;
  const Shape& shorter = a.size() >= b.size() ? b : a;
  for (size_t own = 0, d = shape.size() - shorter.size(); d < shape.size(); ++own, ++d) {
    check(shape[d] == shorter[own] || shape[d] == 1 || shorter[own] == 1, "shapes do not broadcast: ", a, " and ", b);
    if (shape[d] == 1) shape[d] = shorter[own];
  }
  graph::check_shape(shape);
  return shape;
}

bool broadcasts_to(const Shape& from, const Shape& to) {
  return from.size() <= to.size() && std::equal(from.begin(), from.end(), to.end() - from.size(),
                                                [](int64_t own, int64_t size) { return own == 1 || own == size; });
}

void check_same_device(std::initializer_list<Tensor> tensors) {
  const Tensor* first = nullptr;
  for (const Tensor& tensor : tensors) {
    if (!tensor.defined()) continue;
    if (first == nullptr) first = &tensor;
    if (&value_of(tensor).engine() == &value_of(*first).engine()) continue;
    fail(ErrorKind::invalid_argument, "tensors are on different devices: ", first->device().name(), " and ",
         tensor.device().name(), "; move one with to(device)");
  }
}

void check_dtype(const Tensor& tensor, DType dtype, const char* name) {
  if (tensor.defined()) check(tensor.dtype() == dtype, name, " must be ", dtype, ", not ", tensor.dtype());
}

void check_floating(std::initializer_list<Tensor> tensors) {
  const DType dtype = tensors.begin()->dtype();
  check(is_floating(dtype), "tensors must be floating-point, not ", dtype);
  for (const Tensor& tensor : tensors) check_dtype(tensor, dtype, "tensors");
  check_same_device(tensors);
}

double element_of(DType dtype, double number) {
  if (dtype == DType::boolean) return number != 0 ? 1 : 0;
  if (is_half(dtype) && std::isfinite(number)) {
    check(std::abs(number) <= dtype_info(dtype).highest, "the number ", number, " does not fit ", dtype);
  }
  if (is_floating(dtype)) return number;
  const double whole = std::trunc(number);
  check(whole >= dtype_info(dtype).lowest && whole <= dtype_info(dtype).highest, "the number ", number,
        " does not fit ", dtype);
  return number;
}

Tensor require(const Tensor& tensor, const Tensor& holds, const char* rule) {
  const Tensor faults = count_nonzero(logical_not(holds));
  return wrap(graph::with_validation(value_of(tensor), value_of(faults), [call = Call::current(), rule](int32_t count) {
    if (count != 0) throw Error(ErrorKind::invalid_argument, concat(call, ": ", rule));
  }));
}

Tensor require_differentiable(const Tensor& tensor, const Tensor& holds, const char* rule) {
  return record(require(tensor, holds, rule), {tensor}, {}, [](const Context& c) { return Tensors{c.grad}; });
}

size_t choice_of(const char* name, std::string_view word, std::initializer_list<std::string_view> words) {
  std::string listed;
  for (const std::string_view& own : words) {
    if (own == word) return &own - words.begin();
    listed += concat(listed.empty() ? "\"" : &own + 1 == words.end() ? " or \"" : ", \"", own, "\"");
  }
  fail(ErrorKind::invalid_argument, name, " must be ", listed, ", not \"", word, "\"");
}

Tensor iota_along(const Tensor& like, int64_t dim) {
  return wrap(graph::iota_along(value_of(like).engine(), like.shape(), dim));
}

}  // namespace everygrad::ops
