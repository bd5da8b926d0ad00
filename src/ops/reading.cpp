// Ops that must read values on the host, such as those whose output shape depends on the data. Each captures its
// arguments at the call, so later writes to them have no effect.
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// The row-major positions of the nonzero elements.
Future<Tensor> positions_in(const Tensor& input) {
  const Device device = input.device();
  const std::vector<std::byte> flags = co_await to(input, DType::boolean).read_bytes();
  std::vector<int32_t> positions;
  for (size_t i = 0; i < flags.size(); ++i) {
    if (flags[i] != std::byte{0}) positions.push_back(static_cast<int32_t>(i));
  }
  co_return tensor(positions, std::ssize(positions), {.device = device});
}

// NOLINTBEGIN(performance-unnecessary-value-param): a coroutine outlives its caller's arguments.
Future<Tensor> coordinates(Future<Tensor> finding, Shape shape) {
  const Tensor positions = co_await finding;
  const TensorOptions there{.device = positions.device()};
  const IntList strides = graph::row_major_strides(shape);
  const auto row = [&](const IntList& list) {
    return tensor(std::span(list.begin(), list.size()), list.size(), there);
  };
  co_return fmod(div(unsqueeze(positions, 1), row(strides), "trunc"), row(shape));
}

Future<Tensors> columns(Future<Tensor> finding) { co_return unbind(co_await finding, 1); }

Future<Tensor> select_at(Future<Tensor> finding, Tensor elements) {
  const Tensor positions = co_await finding;
  const GradModeGuard as_at_the_call(elements.requires_grad());
  co_return index_select(elements, 0, positions);
}
// NOLINTEND(performance-unnecessary-value-param)

Future<bool> is_all_true(const Tensor& bools) { co_return (co_await all(bools).read_bytes())[0] != std::byte{0}; }

}  // namespace

Future<Tensor> nonzero(const Tensor& input) {
  const Call call("nonzero");
  return coordinates(positions_in(input), input.shape());
}

Future<Tensors> nonzero_as_tuple(const Tensor& input) {
  const Call call("nonzero");
  return columns(nonzero(with_dim(input)));
}

Future<Tensor> masked_select(const Tensor& input, const Tensor& mask) {
  const Call call("masked_select");
  check_same_device({input, mask});
  check_dtype(mask, DType::boolean, "the mask");
  const Shape shape = broadcast_shapes(input.shape(), mask.shape());
  return select_at(positions_in(expand(mask, shape)), flatten(expand(input, shape)));
}

Future<bool> equal(const Tensor& input, const Tensor& other) {
  const Call call("equal");
  return is_all_true(input.shape() == other.shape() ? eq(input, other) : new_zeros(input, {}));
}

Future<bool> allclose(const Tensor& input, const Tensor& other, double rtol, double atol, bool equal_nan) {
  const Call call("allclose");
  return is_all_true(isclose(input, other, rtol, atol, equal_nan));
}

}  // namespace everygrad
