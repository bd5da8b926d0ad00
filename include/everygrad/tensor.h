// A tensor is a shared cell that holds an immutable value. Copies of a Tensor share the cell; in-place ops rebind it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "everygrad/device.h"
#include "everygrad/dtype.h"
#include "everygrad/error.h"
#include "everygrad/future.h"
#include "everygrad/shape.h"

namespace everygrad {

namespace autograd {
struct Variable;
}
class Index;
class Operand;
class Tensor;
struct ValuesIndices;

/// A parameter that may be `{}`, as Python's `None`.
using OptionalTensor = Tensor;

/// The host types that a tensor's elements can be read as, or made from.
template <class T>
concept Element = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, int32_t> ||
                  std::same_as<T, int64_t> || std::same_as<T, uint8_t> || std::same_as<T, bool>;

/// What the factories take.
struct TensorOptions {
  std::optional<DType> dtype;
  std::optional<Device> device;
  bool requires_grad = false;
};

class Tensor {
 public:
  /// No tensor, as Python's `None`.
  Tensor() = default;
  // Not inline: there are thousands of these calls, and a browser would download each.
  Tensor(const Tensor& other) noexcept;
  Tensor(Tensor&& other) noexcept = default;
  Tensor& operator=(const Tensor& other) noexcept;
  Tensor& operator=(Tensor&& other) noexcept;
  ~Tensor();

  bool defined() const { return variable_ != nullptr; }

  const Shape& shape() const;
  /// The number of dimensions.
  int64_t dim() const;
  /// The size of one dimension; negative ones count from the end.
  int64_t size(int64_t dim) const;
  int64_t numel() const;
  DType dtype() const;
  Device device() const;
  /// Whether both share one cell, so that an in-place op on either changes both.
  bool is_same(const Tensor& other) const;

  bool requires_grad() const;
  /// Says whether `backward` accumulates a gradient for this leaf. A view that does is a view no longer.
  Tensor requires_grad_(bool requires_grad = true) const;
  /// Whether no recorded op made this tensor.
  bool is_leaf() const;
  /// The accumulated gradient, or no tensor.
  Tensor grad() const;
  /// Makes `backward` accumulate a gradient for this tensor too, though it is no leaf.
  void retain_grad() const;
  /// Replaces the accumulated gradient; `{}` clears it.
  void set_grad(const OptionalTensor& grad) const;
  /// Adds to each leaf's `grad` the gradient of this scalar, or of `(*this * gradient).sum()`. The graph is freed
  /// unless `retain_graph`, which defaults to `create_graph`: whether the gradients can be differentiated in turn.
  void backward(const Tensor& gradient = {}, std::optional<bool> retain_graph = {}, bool create_graph = false) const;

  /// The values in row-major order, converted to T. Works on every host, with `co_await` or `then`.
  template <Element T>
  Future<std::vector<T>> read() const;
  /// As `read().then(callback)`.
  template <Element T>
  void read(std::function<void(Future<std::vector<T>>)> callback) const {
    read<T>().then(std::move(callback));
  }
  /// The values in row-major order, as the bytes of the tensor's own dtype.
  Future<std::vector<std::byte>> read_bytes() const;
  /// As `read`, but blocks. On a browser's GPU it throws.
  template <Element T>
  std::vector<T> to_vector() const {
    return read<T>().get();
  }
  /// The value of a tensor with one element. Blocks; on a browser's GPU it throws.
  template <Element T>
  T item() const;
  /// The values as PyTorch prints them. Of more than 1,000, only those at the edges are read.
  Future<std::string> format(int64_t precision = 4) const;

  /// As `index`, along the first dimension. To assign, use `index_put_`.
  const Tensor operator[](const Index& index) const;
  /// This tensor where `condition` holds, and `other` elsewhere.
  Tensor where(const Tensor& condition, const Operand& other) const;

  // Each function of ops.h whose first parameter is `input` is also a method.
#include "everygrad/generated/methods.inc"

  /// Internal.
  explicit Tensor(std::shared_ptr<autograd::Variable> variable) : variable_(std::move(variable)) {}
  autograd::Variable& variable() const;  ///< Internal.
  /// Internal.
  const std::shared_ptr<autograd::Variable>& shared_variable() const { return variable_; }

 private:
  std::shared_ptr<autograd::Variable> variable_;
};

/// A tensor, or a number in its place.
class Operand {
 public:
  /// Neither, as Python's `None`.
  Operand() = default;
  Operand(const Tensor& tensor) noexcept;
  Operand(Scalar scalar) noexcept;
  template <class T>
    requires std::is_arithmetic_v<T>
  Operand(T number) : Operand(Scalar(number)) {}

  bool defined() const { return tensor_.defined() || scalar_.has_value(); }
  /// No tensor when this is a number.
  const Tensor& tensor() const { return tensor_; }
  const std::optional<Scalar>& scalar() const { return scalar_; }

 private:
  Tensor tensor_;
  std::optional<Scalar> scalar_;
};

/// Python's `start:stop:step`. Negative bounds count from the end, and the step is positive.
struct Slice {
  std::optional<int64_t> start = {};
  std::optional<int64_t> stop = {};
  int64_t step = 1;
};

/// Python's `...` in an index: all the dimensions that the other entries leave.
struct Ellipsis {};
inline constexpr Ellipsis kEllipsis;
/// Python's `None` in an index: a new dimension of size 1.
struct NewAxis {};
inline constexpr NewAxis kNewAxis;

/// One entry between Python's square brackets.
class Index {
 public:
  using Entry = std::variant<int64_t, Slice, Ellipsis, NewAxis, std::vector<int64_t>, Tensor>;

  template <std::integral T>
    requires(!std::same_as<T, bool>)
  Index(T position) : entry_(static_cast<int64_t>(position)) {}
  Index(const Slice& slice) : entry_(slice) {}
  Index(Ellipsis ellipsis) : entry_(ellipsis) {}
  Index(NewAxis new_axis) : entry_(new_axis) {}
  Index(std::vector<int64_t> positions) : entry_(std::move(positions)) {}
  /// int32 positions; or for an assignment, a bool mask.
  Index(Tensor positions) : entry_(std::move(positions)) {}
  /// A slice or an ellipsis as Python writes it: ":", "1:-1", "::2" or "...".
  Index(std::string_view text);
  template <size_t N>
  Index(const char (&text)[N]) : Index(std::string_view(text)) {}

  const Entry& entry() const { return entry_; }

 private:
  Entry entry_;
};

/// Writes `tensor.format()`. Blocks; on a browser's GPU it throws.
std::ostream& operator<<(std::ostream& out, const Tensor& tensor);

/// What `max`, `min` and `sort` give along a dimension.
struct ValuesIndices {
  Tensor values;
  Tensor indices;
};

/// Copies row-major `bytes` that hold elements of `dtype`; they need no alignment. `options.dtype` converts them.
Tensor from_bytes(std::span<const std::byte> bytes, DType dtype, const Shape& shape, const TensorOptions& options = {});

/// Copies row-major values. Doubles become float32, and 64-bit integers int32, with a range check.
template <Element T>
Tensor tensor(std::span<const T> values, const Shape& shape, const TensorOptions& options = {});

template <Element T>
  requires(!std::same_as<T, bool>)
Tensor tensor(const std::vector<T>& values, const Shape& shape, const TensorOptions& options = {}) {
  return tensor(std::span<const T>(values), shape, options);
}

/// Copies a list into a tensor of one dimension.
template <Element T>
Tensor tensor(std::initializer_list<T> values, const TensorOptions& options = {}) {
  return tensor(std::span<const T>(values.begin(), values.size()), values.size(), options);
}

}  // namespace everygrad
