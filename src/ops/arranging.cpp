// NumPy's ways to arrange tensors, composed of views, `cat` and padding.
#include <algorithm>

#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

Tensors apply_to_each(Tensors tensors, Tensor (*function)(const Tensor&)) {
  for (Tensor& tensor : tensors) tensor = function(tensor);
  return tensors;
}

}  // namespace

Tensor fliplr(const Tensor& input) {
  const Call call("fliplr");
  check(input.dim() >= 2, "it needs two dimensions, not ", input.shape());
  return flip(input, 1);
}

Tensor flipud(const Tensor& input) {
  const Call call("flipud");
  check(input.dim() >= 1, "it needs a dimension");
  return flip(input, 0);
}

Tensor rot90(const Tensor& input, int64_t k, const IntList& dims) {
  const Call call("rot90");
  check(dims.size() == 2 && input.dim() >= 2 && wrap_dims(input, dims).size() == 2, "it needs two dimensions, not ",
        dims);
  const int64_t quarters = (k % 4 + 4) % 4;
  if (quarters % 2 == 0) return quarters == 0 ? clone(input) : flip(input, dims);
  return fresh(transpose(flip(input, dims[quarters == 1 ? 1 : 0]), dims[0], dims[1]));
}

Tensor atleast_1d(const Tensor& tensor) { return with_dim(tensor); }
Tensor atleast_2d(const Tensor& tensor) { return tensor.dim() < 2 ? reshape(tensor, {1, tensor.numel()}) : tensor; }
Tensor atleast_3d(const Tensor& tensor) { return tensor.dim() < 3 ? unsqueeze(atleast_2d(tensor), 2) : tensor; }
Tensors atleast_1d(const Tensors& tensors) { return apply_to_each(tensors, atleast_1d); }
Tensors atleast_2d(const Tensors& tensors) { return apply_to_each(tensors, atleast_2d); }
Tensors atleast_3d(const Tensors& tensors) { return apply_to_each(tensors, atleast_3d); }

Tensors broadcast_tensors(const Tensors& tensors) {
  const Call call("broadcast_tensors");
  Shape shape;
  for (const Tensor& tensor : tensors) shape = broadcast_shapes(shape, tensor.shape());
  Tensors expanded;
  for (const Tensor& tensor : tensors) expanded.push_back(expand(tensor, shape));
  return expanded;
}

Tensors meshgrid(const Tensors& tensors, std::string_view indexing) {
  const Call call("meshgrid");
  const bool swaps = choice_of("indexing", indexing, {"ij", "xy"}) == 1 && tensors.size() > 1;
  check(!tensors.empty(), "it needs a tensor");
  Tensors lines;
  for (size_t i = 0; i < tensors.size(); ++i) {
    check(tensors[i].dim() <= 1, "expected vectors, not ", tensors[i].shape());
    Shape line = IntList::filled(tensors.size(), 1);
    line[swaps && i < 2 ? 1 - i : i] = tensors[i].numel();
    lines.push_back(reshape(tensors[i], line));
  }
  return broadcast_tensors(lines);
}

Tensors tensor_split(const Tensor& input, int64_t sections, int64_t dim) {
  const Call call("tensor_split");
  check(sections > 0 && sections <= INT32_MAX, "sections must be positive, not ", sections);
  IntList sizes = IntList::filled(sections, input.size(dim) / sections);
  for (int64_t i = 0; i < input.size(dim) % sections; ++i) ++sizes[i];
  return split(input, sizes, dim);
}

Tensors tensor_split(const Tensor& input, const IntList& indices, int64_t dim) {
  const Call call("tensor_split");
  const int64_t size = input.size(dim);
  Tensors pieces;
  int64_t start = 0;
  for (size_t i = 0; i <= indices.size(); ++i) {
    const int64_t given = i < indices.size() ? indices[i] : size;
    const int64_t end = std::clamp<int64_t>(given < 0 ? given + size : given, 0, size);
    pieces.push_back(narrow(input, dim, start, std::max<int64_t>(end - start, 0)));
    start = end;
  }
  return pieces;
}

Tensor hstack(const Tensors& tensors) {
  const Call call("hstack");
  return cat(atleast_1d(tensors), !tensors.empty() && tensors[0].dim() > 1 ? 1 : 0);
}

Tensor vstack(const Tensors& tensors) {
  const Call call("vstack");
  return cat(atleast_2d(tensors), 0);
}

Tensor dstack(const Tensors& tensors) {
  const Call call("dstack");
  return cat(atleast_3d(tensors), 2);
}

Tensor column_stack(const Tensors& tensors) {
  const Call call("column_stack");
  return cat(apply_to_each(tensors, [](const Tensor& x) { return x.dim() < 2 ? t(atleast_2d(x)) : x; }), 1);
}

Tensor block_diag(const Tensors& tensors) {
  const Call call("block_diag");
  Tensors blocks = atleast_2d(tensors);
  int64_t before = 0, after = 0;
  for (const Tensor& block : blocks) after += block.size(1);
  for (Tensor& block : blocks) {
    check(block.dim() == 2, "expected matrices, not ", block.shape());
    const int64_t width = block.size(1);
    after -= width;
    block = pad(block, {before, after});
    before += width;
  }
  return blocks.empty() ? zeros({1, 0}) : cat(blocks);
}

}  // namespace everygrad
