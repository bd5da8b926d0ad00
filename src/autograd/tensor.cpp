#include "everygrad/tensor.h"

#include <cstring>

#include "autograd/checkpoint.h"
#include "autograd/function.h"
#include "autograd/variable.h"
#include "autograd/views.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "graph/engine.h"
#include "graph/primitives.h"

namespace everygrad {
namespace {

using autograd::value_of;

/// The dtype that holds values of the C++ type `T`.
template <Element T>
constexpr DType kDTypeOf = std::floating_point<T>     ? DType::float32
                           : std::same_as<T, bool>    ? DType::boolean
                           : std::same_as<T, uint8_t> ? DType::uint8
                                                      : DType::int32;

template <class T, class Stored>
std::vector<T> convert(const std::vector<std::byte>& bytes) {
  std::vector<T> values(bytes.size() / sizeof(Stored));
  for (size_t i = 0; i < values.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, &bytes[i * sizeof(Stored)], sizeof stored);
    values[i] = static_cast<T>(stored);
  }
  return values;
}

[[gnu::always_inline]] inline bool is_stale(const autograd::ViewLink& view) {
  return view.base != nullptr && view.version != view.base->cell->version;
}

/// The slow path of `Tensor::variable`: reports the tensor to checkpoints, and refreshes a stale view.
[[gnu::noinline]] void prepare(const std::shared_ptr<autograd::Variable>& variable) {
  check(variable != nullptr, "expected a tensor, but got none");
  const autograd::ViewLink& view = variable->view;
  if (autograd::is_in_checkpoint()) autograd::note_use_in_checkpoints(view.base != nullptr ? view.base : variable);
  if (is_stale(view)) autograd::refresh_view(variable);
}

}  // namespace

Tensor::Tensor(const Tensor& other) noexcept = default;
Tensor& Tensor::operator=(const Tensor& other) noexcept = default;
Tensor& Tensor::operator=(Tensor&& other) noexcept = default;
Tensor::~Tensor() = default;

Operand::Operand(const Tensor& tensor) noexcept : tensor_(tensor) {}
Operand::Operand(Scalar scalar) noexcept : scalar_(scalar) {}

uint64_t autograd::next_version() {
  static uint64_t version = 0;
  return ++version;
}

Tensor autograd::wrap(graph::Value value) {
  auto variable = std::allocate_shared<Variable>(SlabAllocator<Variable>());
  variable->cell = std::allocate_shared<Cell>(SlabAllocator<Cell>(), Cell{std::move(value)});
  return Tensor(std::move(variable));
}

void autograd::assign(const Tensor& target, const graph::Value& value) {
  check(!value_of(target).node->is_quantized(),
        "a quantized tensor cannot be changed in place; use load_state_dict, or first unpack it with nn.dequantize");
  if (is_view(target)) {
    const NoGradGuard no_grad;
    return assign(Tensor(target.variable().view.base), value_of(base_with(target, wrap(value))));
  }
  Cell& cell = *target.variable().cell;
  cell = {graph::dense(value, graph::memory_order(cell.value))};
}

// Every use of a tensor passes through here.
autograd::Variable& Tensor::variable() const {
  if (variable_ == nullptr || autograd::is_in_checkpoint() || is_stale(variable_->view)) [[unlikely]] {
    prepare(variable_);
  }
  return *variable_;
}

const Shape& Tensor::shape() const { return value_of(*this).shape; }
int64_t Tensor::dim() const { return static_cast<int64_t>(shape().size()); }
int64_t Tensor::numel() const { return shape().product(); }
DType Tensor::dtype() const { return value_of(*this).dtype(); }
Device Tensor::device() const { return Device(value_of(*this).engine().shared()); }
bool Tensor::is_same(const Tensor& other) const { return variable().cell == other.variable().cell; }
bool Tensor::requires_grad() const { return variable().edge.requires_grad; }
bool Tensor::is_leaf() const { return variable().edge.function == nullptr; }
Tensor Tensor::grad() const { return variable().grad; }

int64_t Tensor::size(int64_t dim) const {
  const Call call("size");
  check(dim >= -this->dim() && dim < this->dim(), "dimension ", dim, " is out of range for the shape ", shape());
  return shape()[dim < 0 ? dim + this->dim() : dim];
}

Tensor Tensor::requires_grad_(bool requires_grad) const {
  const Call call("requires_grad_");
  check(is_leaf() || requires_grad, "only a leaf can stop requiring a gradient; use detach()");
  check(is_floating(dtype()) || !requires_grad, "only floating-point tensors can have gradients, not ", dtype());
  check(!value_of(*this).node->is_quantized() || !requires_grad,
        "a quantized tensor cannot require a gradient; train a LoRA on it, or first unpack it with nn.dequantize");
  if (!is_leaf()) return *this;
  variable().edge = {.leaf = variable_, .requires_grad = requires_grad};
  if (requires_grad) {
    autograd::unlink_view(*this);
    // Only the layout may change, so views of this tensor stay valid.
    graph::Value& value = variable().cell->value;
    value = graph::dense(value, graph::memory_order(value));
  }
  return *this;
}

void Tensor::retain_grad() const {
  const Call call("retain_grad");
  check(requires_grad(), "the tensor does not require a gradient");
  if (is_leaf()) return;
  auto& retained = variable().edge.function->retained;
  std::erase_if(retained, [&](const auto& entry) { return entry.second.lock() == variable_; });
  retained.emplace_back(variable().edge.output, variable_);
}

RemovableHandle Tensor::register_hook(std::function<OptionalTensor(const Tensor&)> hook) const {
  const Call call("register_hook");
  check(requires_grad() && hook != nullptr, "it needs a function, and a tensor that requires a gradient");
  const auto checked = [hook = std::move(hook)](const Tensor& grad) {
    // Other tensors may share this gradient, so the hook gets one of its own.
    const Tensor given = autograd::snapshot(grad), result = hook(given);
    check(!result.defined() ||
              (result.shape() == grad.shape() && result.dtype() == grad.dtype() && result.device() == grad.device()),
          "backward: a hook must return a gradient of the same shape, dtype and device");
    return result.defined() ? result : given;
  };
  if (is_leaf()) return variable().hooks.add(checked);
  return variable().edge.function->hooks.add([checked, output = variable().edge.output](autograd::Tensors& grads) {
    if (grads[output].defined()) grads[output] = checked(grads[output]);
  });
}

void Tensor::set_grad(const Tensor& grad) const {
  const Call call("grad");
  if (grad.defined()) {
    check(grad.shape() == shape() && grad.dtype() == dtype(), "a gradient must be like its tensor, ", dtype(), " ",
          shape(), ", not ", grad.dtype(), " ", grad.shape());
    check(grad.device() == device(), "a gradient must be on its tensor's device");
    check(grad.variable_ != variable_, "a tensor cannot be its own gradient");
  }
  variable().grad = grad;
}

Future<std::vector<std::byte>> Tensor::read_bytes() const { return graph::download(value_of(*this)); }

template <Element T>
Future<std::vector<T>> Tensor::read() const {
  const DType stored = dtype();
  const std::vector<std::byte> bytes = co_await read_bytes();
  co_return visit_host_type(stored, [&]<class Stored>(Stored /*zero*/) { return convert<T, Stored>(bytes); });
}

template <Element T>
T Tensor::item() const {
  const Call call("item");
  check(numel() == 1, "the tensor must have one element, but its shape is ", shape());
  return to_vector<T>()[0];
}

Tensor from_bytes(std::span<const std::byte> bytes, DType dtype, const Shape& shape, const TensorOptions& options) {
  const Call call("tensor");
  graph::check_shape(shape);
  check(bytes.size() == static_cast<uint64_t>(shape.product()) * element_size(dtype), "the shape ", shape, " needs ",
        shape.product(), " values, not ", static_cast<double>(bytes.size()) / static_cast<double>(element_size(dtype)));
  const Device device = options.device ? *options.device : default_device();
  // Any byte other than 0 counts as true.
  const graph::Value raw = graph::upload(device.engine(), bytes, dtype == DType::boolean ? DType::uint8 : dtype, shape);
  const Tensor result = autograd::wrap(graph::cast(graph::cast(raw, dtype), options.dtype.value_or(dtype)));
  return options.requires_grad ? result.requires_grad_() : result;
}

template <Element T>
Tensor tensor(std::span<const T> values, const Shape& shape, const TensorOptions& options) {
  if constexpr (sizeof(T) <= 4) {
    return from_bytes(std::as_bytes(values), kDTypeOf<T>, shape, options);
  } else {
    const Call call("tensor");
    const auto narrowed = [&]<class Narrow>(std::vector<Narrow> narrow) {
      for (size_t i = 0; i < values.size(); ++i) {
        check(std::floating_point<Narrow> || (values[i] >= INT32_MIN && values[i] <= INT32_MAX), "the value ",
              values[i], " at position ", i, " does not fit int32");
        narrow[i] = static_cast<Narrow>(values[i]);
      }
      return tensor(narrow, shape, options);
    };
    const bool as_floats = options.dtype ? kind_of(*options.dtype) != DTypeKind::integer : std::floating_point<T>;
    return as_floats ? narrowed(std::vector<float>(values.size())) : narrowed(std::vector<int32_t>(values.size()));
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EG_INSTANTIATE(T)                                  \
  template Future<std::vector<T>> Tensor::read<T>() const; \
  template T Tensor::item<T>() const;                      \
  template Tensor tensor<T>(std::span<const T>, const Shape&, const TensorOptions&);
// NOLINTEND(bugprone-macro-parentheses)
EG_INSTANTIATE(float)
EG_INSTANTIATE(double)
EG_INSTANTIATE(int32_t)
EG_INSTANTIATE(int64_t)
EG_INSTANTIATE(uint8_t)
EG_INSTANTIATE(bool)
#undef EG_INSTANTIATE

}  // namespace everygrad
