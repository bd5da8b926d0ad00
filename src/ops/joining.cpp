// Padding, joining and splitting, which are each other's gradients.
#include <algorithm>
#include <numeric>

#include "base/integers.h"
#include "graph/passes.h"
#include "ops/common.h"

namespace everygrad {

using namespace ops;

Tensor ops::pad_dims(const Tensor& input, const IntList& before, const IntList& after, double fill) {
  return record(wrap(graph::pad(value_of(input), before, after, fill)), {input}, {}, [=](const Context& c) {
    IntList first = before, last = after;
    for (IntList* amounts : {&first, &last}) std::ranges::transform(*amounts, amounts->begin(), std::negate());
    return Tensors{pad_dims(c.grad, first, last, 0)};
  });
}

Tensor ops::pad_along(const Tensor& input, int64_t dim, int64_t before, int64_t after, double fill) {
  IntList befores = IntList::filled(input.dim(), 0), afters = befores;
  befores[dim] = before;
  afters[dim] = after;
  return pad_dims(input, befores, afters, fill);
}

// Split is recorded as one function with many outputs, so its gradient is one `cat`, and not a padded tensor for each
// piece.
std::vector<Tensor> split(const Tensor& input, const IntList& split_size, int64_t dim) {
  const Call call("split");
  check(input.dim() > 0, "the input has no dimensions");
  const int64_t d = wrap_dim(input, dim);
  const bool fits = std::ranges::all_of(split_size, [&](int64_t size) { return size >= 0 && size <= input.size(d); });
  check(fits && std::reduce(split_size.begin(), split_size.end()) == input.size(d), "the sizes ", split_size,
        " do not add up to dimension ", dim, " of ", input.shape());
  Tensors pieces;
  int64_t start = 0;
  for (const int64_t size : split_size) {
    pieces.push_back(wrap(graph::narrow(value_of(input), d, start, size)));
    start += size;
  }
  const auto gradient = [=, options = TensorOptions{input.dtype(), input.device()}](const Context& c) {
    Tensors grads = c.grads;
    Shape shape = c.shape(0);
    const Tensor zero = zeros({}, options);
    for (size_t i = 0; i < grads.size(); ++i) {
      shape[d] = split_size[i];
      if (!grads[i].defined()) grads[i] = expand(zero, shape);
    }
    return Tensors{cat(grads, d)};
  };
  if (autograd::is_recorded({&input, 1})) autograd::attach(pieces, {&input, 1}, {}, gradient);
  start = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    autograd::link_view(pieces[i], input, replay_narrow, {d, start, split_size[i]});
    start += split_size[i];
  }
  return pieces;
}

std::vector<Tensor> split(const Tensor& input, int64_t split_size, int64_t dim) {
  const Call call("split");
  const int64_t size = input.size(dim);
  check(split_size > 0 || (split_size == 0 && size == 0), "split_size must be positive, not ", split_size);
  if (split_size >= size) return split(input, IntList{size}, dim);
  IntList sizes = IntList::filled(size / split_size, split_size);
  if (size % split_size != 0) sizes.push_back(size % split_size);
  return split(input, sizes, dim);
}

std::vector<Tensor> chunk(const Tensor& input, int64_t chunks, int64_t dim) {
  const Call call("chunk");
  check(chunks > 0 && chunks <= INT32_MAX, "chunks must be positive, not ", chunks);
  const int64_t size = input.size(dim);
  return size == 0 ? split(input, IntList::filled(chunks, 0), dim) : split(input, ceil_div(size, chunks), dim);
}

std::vector<Tensor> unbind(const Tensor& input, int64_t dim) {
  const Call call("unbind");
  Tensors pieces = split(input, IntList::filled(input.size(dim), 1), dim);
  for (Tensor& piece : pieces) piece = squeeze(piece, dim);
  return pieces;
}

Tensor cat(const std::vector<Tensor>& tensors, int64_t dim) {
  const Call call("cat");
  check(!tensors.empty(), "there are no tensors");
  // As in PyTorch, a tensor of shape [0] can be joined to a tensor of any shape.
  const auto counts = [](const Tensor& tensor) { return tensor.shape() != Shape{0}; };
  const auto found = std::ranges::find_if(tensors, counts);
  const Tensor& first = found != tensors.end() ? *found : tensors[0];
  check(first.dim() > 0, "tensors with no dimensions cannot be joined; use stack");
  const int64_t d = wrap_dim(first, dim);
  DType dtype = first.dtype();
  for (const Tensor& tensor : tensors) dtype = promote(dtype, tensor.dtype());

  Shape shape = first.shape();
  Tensors inputs;
  IntList sizes;
  std::vector<graph::Value> parts;
  for (Tensor tensor : tensors) {
    shape[d] = 0;
    if (!counts(tensor)) tensor = reshape(tensor, shape);
    if (tensor.dim() == first.dim()) shape[d] = tensor.size(d);
    check(tensor.shape() == shape, "shapes differ in more than dimension ", dim, ": ", first.shape(), " and ",
          tensor.shape());
    check_same_device({first, tensor});
    inputs.push_back(to(tensor, dtype));
    sizes.push_back(shape[d]);
    if (shape[d] > 0) parts.push_back(value_of(inputs.back()));
  }
  shape[d] = std::reduce(sizes.begin(), sizes.end());
  graph::check_shape(shape);
  const Tensor joined = wrap(parts.empty() ? value_of(inputs[0]) : graph::concatenate(std::move(parts), d));
  if (autograd::is_recorded(inputs)) {
    autograd::attach({&joined, 1}, inputs, {}, [=](const Context& c) { return split(c.grad, sizes, d); });
  }
  return joined;
}

Tensor stack(const std::vector<Tensor>& tensors, int64_t dim) {
  const Call call("stack");
  Tensors slices;
  for (const Tensor& tensor : tensors) {
    check(tensor.shape() == tensors[0].shape(), "shapes differ: ", tensors[0].shape(), " and ", tensor.shape());
    slices.push_back(unsqueeze(tensor, dim));
  }
  return cat(slices, dim);
}

}  // namespace everygrad
