// Products that are composed of `matmul`, or of broadcasting.
#include <algorithm>

#include "everygrad/linalg.h"
#include "ops/autocast.h"
#include "ops/precision.h"

namespace everygrad {

using namespace ops;

Tensor addmv(const Tensor& input, const Tensor& mat, const Tensor& vec, Scalar beta, Scalar alpha) {
  const AutocastCall call("addmv");
  check(input.dim() <= 1 && vec.dim() == 1, "expected vectors, not ", input.shape(), " and ", vec.shape());
  return fresh(squeeze(addmm(unsqueeze(call(input), -1), call(mat), unsqueeze(call(vec), 1), beta, alpha), 1));
}

Tensor addbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, Scalar beta, Scalar alpha) {
  const AutocastCall call("addbmm");
  check(batch1.dim() == 3 && batch2.dim() == 3 && batch1.size(0) == batch2.size(0) && batch1.size(2) == batch2.size(1),
        "cannot multiply the batches ", batch1.shape(), " and ", batch2.shape());
  return addmm(call(input), flatten(transpose(call(batch1), 0, 1), 1), flatten(call(batch2), 0, 1), beta, alpha);
}

Tensor addr(const Tensor& input, const Tensor& vec1, const Tensor& vec2, Scalar beta, Scalar alpha) {
  const AutocastCall call("addr");
  check(vec1.dim() == 1 && vec2.dim() == 1, "expected two vectors, not ", vec1.shape(), " and ", vec2.shape());
  return addmm(call(input), unsqueeze(call(vec1), 1), unsqueeze(call(vec2), 0), beta, alpha);
}

Tensor tensordot(const Tensor& a, const Tensor& b, const std::vector<IntList>& dims) {
  const AutocastCall call("tensordot", {a, b});
  check(dims.size() == 2 && dims[0].size() == dims[1].size(), "dims must be two lists of one length");
  const size_t count = dims[0].size();
  IntList first, last;
  for (size_t i = 0; i < count; ++i) {
    first.push_back(static_cast<int64_t>(i));
    last.push_back(static_cast<int64_t>(i) - static_cast<int64_t>(count));
  }
  const Tensor left = movedim(call(a), dims[0], last), right = movedim(call(b), dims[1], first);
  Shape shape = left.shape().slice(0, left.dim() - count);
  const Shape columns = right.shape().slice(count, right.dim());
  const Shape summed = broadcast_shapes(left.shape().slice(shape.size(), left.dim()), right.shape().slice(0, count));
  const auto joined = [](Shape front, const Shape& back) {
    for (const int64_t size : back) front.push_back(size);
    return front;
  };
  const Tensor product = mm(reshape(expand(left, joined(shape, summed)), {shape.product(), summed.product()}),
                            reshape(expand(right, joined(summed, columns)), {summed.product(), columns.product()}));
  return fresh(reshape(product, joined(shape, columns)));
}

Tensor tensordot(const Tensor& a, const Tensor& b, int64_t dims) {
  check(dims >= 0 && dims <= std::min(a.dim(), b.dim()), "tensordot: cannot sum over ", dims, " dimensions of ",
        a.shape(), " and ", b.shape());
  std::vector<IntList> lists(2);
  for (int64_t i = 0; i < dims; ++i) {
    lists[0].push_back(i - dims);
    lists[1].push_back(i);
  }
  return tensordot(a, b, lists);
}

Tensor inner(const Tensor& input, const Tensor& other) {
  const Call call("inner");
  if (input.dim() == 0 || other.dim() == 0) return input * other;
  check(input.size(-1) == other.size(-1), "the last sizes differ: ", input.shape(), " and ", other.shape());
  return tensordot(input, other, std::vector<IntList>(2, -1));
}

Tensor kron(const Tensor& input, const Tensor& other) {
  const Call call("kron");
  Shape left, right, shape;
  for (int64_t d = -std::max(input.dim(), other.dim()); d < 0; ++d) {
    const int64_t a = -d <= input.dim() ? input.size(d) : 1, b = -d <= other.dim() ? other.size(d) : 1;
    for (const int64_t size : {a, int64_t{1}}) left.push_back(size);
    for (const int64_t size : {int64_t{1}, b}) right.push_back(size);
    shape.push_back(a * b);
  }
  return fresh(reshape(reshape(input, left) * reshape(other, right), shape));
}

Tensor trace(const Tensor& input) {
  const Call call("trace");
  check(input.dim() == 2, "expected a matrix, not ", input.shape());
  return sum(diagonal(input));
}

Tensor bilinear(const Tensor& input1, const Tensor& input2, const Tensor& weight, const OptionalTensor& bias) {
  const AutocastCall call("bilinear", {input1, input2, weight});
  check(weight.dim() == 3 && input1.dim() > 0 && input1.dim() == input2.dim() && input1.size(-1) == weight.size(1) &&
            input2.size(-1) == weight.size(2) &&
            input1.shape().slice(0, input1.dim() - 1) == input2.shape().slice(0, input2.dim() - 1),
        "the inputs ", input1.shape(), " and ", input2.shape(), " do not fit the weight ", weight.shape());
  const Tensor pairs = unsqueeze(call(input1), -1) * unsqueeze(call(input2), -2);
  return linear(flatten(pairs, -2), flatten(call(weight), 1), call(bias));
}

Tensor linalg::cross(const Tensor& a, const Tensor& other, int64_t dim) {
  const Call call("cross");
  check(a.dim() == other.dim() && a.size(dim) == 3 && other.size(dim) == 3, "expected vectors of 3 along dimension ",
        dim, ", not ", a.shape(), " and ", other.shape());
  const Tensor x = upcast(a), y = upcast(other);
  return downcast(roll(x * roll(y, -1, dim) - roll(x, -1, dim) * y, -1, dim), a.dtype());
}

}  // namespace everygrad
