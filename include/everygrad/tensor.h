// The Tensor class. A tensor's storage is a "cell": a shared reference to an immutable value. Copies of a Tensor share
// the cell, and an in-place op replaces the value in it.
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
class RemovableHandle;
class Operand;
class Tensor;
struct MinMax;
struct ValuesIndices;

/// A tensor argument that may be `{}`, like Python's `None`.
using OptionalTensor = Tensor;

/// The C++ types that a tensor's elements can be read as, or created from.
template <class T>
concept Element = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, int32_t> ||
                  std::same_as<T, int64_t> || std::same_as<T, uint8_t> || std::same_as<T, bool>;

/// Options for functions that create tensors.
struct TensorOptions {
  std::optional<DType> dtype;
  std::optional<Device> device;
  bool requires_grad = false;
};

class Tensor {
 public:
  /// Creates an undefined tensor, like Python's `None`.
  Tensor() = default;
  // Not inline: there are thousands of call sites, and inlining them would enlarge the wasm download.
  Tensor(const Tensor& other) noexcept;
  Tensor(Tensor&& other) noexcept = default;
  Tensor& operator=(const Tensor& other) noexcept;
  Tensor& operator=(Tensor&& other) noexcept;
  ~Tensor();

  bool defined() const { return variable_ != nullptr; }

  const Shape& shape() const;
  /// Returns the number of dimensions.
  int64_t dim() const;
  /// Returns the size of one dimension. A negative `dim` counts from the end.
  int64_t size(int64_t dim) const;
  int64_t numel() const;
  DType dtype() const;
  Device device() const;
  /// Returns true if both tensors share one cell, so that an in-place op on either changes both.
  bool is_same(const Tensor& other) const;

  bool requires_grad() const;
  /// Sets whether `backward` accumulates a gradient for this leaf. Enabling it on a view unlinks the view from its
  /// base.
  Tensor requires_grad_(bool requires_grad = true) const;
  /// Returns true unless this tensor is the result of an op that autograd recorded.
  bool is_leaf() const;
  /// Returns the accumulated gradient, which is undefined if there is none.
  Tensor grad() const;
  /// Makes `backward` accumulate a gradient for this tensor even though it is not a leaf.
  void retain_grad() const;
  /// Has `backward` call `hook` with this tensor's gradient. A tensor that it returns replaces the gradient.
  RemovableHandle register_hook(std::function<OptionalTensor(const Tensor&)> hook) const;
  /// Replaces the accumulated gradient. Pass `{}` to clear it.
  void set_grad(const OptionalTensor& grad) const;
  /// Computes the gradient of this scalar, or of `(*this * gradient).sum()`, and adds it to each leaf's `grad`. Frees
  /// the graph unless `retain_graph` is true, which defaults to `create_graph`. With `create_graph`, the gradients can
  /// be differentiated again.
  void backward(const Tensor& gradient = {}, std::optional<bool> retain_graph = {}, bool create_graph = false) const;

  /// Reads the values in row-major order, converted to T. Works on every platform, with `co_await` or `then`.
  template <Element T>
  Future<std::vector<T>> read() const;
  /// Same as `read().then(callback)`.
  template <Element T>
  void read(std::function<void(Future<std::vector<T>>)> callback) const {
    read<T>().then(std::move(callback));
  }
  /// Reads the values in row-major order, as raw bytes in the tensor's dtype.
  Future<std::vector<std::byte>> read_bytes() const;
  /// Like `read`, but blocks. Throws for a GPU tensor in a browser.
  template <Element T>
  std::vector<T> to_vector() const {
    return read<T>().get();
  }
  /// Returns the value of a one-element tensor. Blocks, so it throws for a GPU tensor in a browser.
  template <Element T>
  T item() const;
  /// Formats the values as PyTorch prints them. Above 1,000 elements, only those at the edges are read.
  Future<std::string> format(int64_t precision = 4) const;

  /// Indexes the first dimension, like `index`. To assign, use `index_put_`.
  const Tensor operator[](const Index& index) const;
  /// Returns this tensor where `condition` is true, and `other` elsewhere.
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

/// An argument that is either a tensor or a number.
class Operand {
 public:
  /// Creates an undefined operand, like Python's `None`.
  Operand() = default;
  Operand(const Tensor& tensor) noexcept;
  Operand(Scalar scalar) noexcept;
  template <class T>
    requires std::is_arithmetic_v<T>
  Operand(T number) : Operand(Scalar(number)) {}

  bool defined() const { return tensor_.defined() || scalar_.has_value(); }
  /// Returns the tensor, which is undefined if this operand is a number.
  const Tensor& tensor() const { return tensor_; }
  const std::optional<Scalar>& scalar() const { return scalar_; }

 private:
  Tensor tensor_;
  std::optional<Scalar> scalar_;
};

/// Python's `start:stop:step`. Negative bounds count from the end. The step must be positive.
struct Slice {
  std::optional<int64_t> start = {};
  std::optional<int64_t> stop = {};
  int64_t step = 1;
};

/// Python's `...` in an index: all dimensions that the other entries do not cover.
struct Ellipsis {};
inline constexpr Ellipsis kEllipsis;
/// Python's `None` in an index: a new dimension of size 1.
struct NewAxis {};
inline constexpr NewAxis kNewAxis;

/// One entry of an index expression, such as the `1:3` in Python's `x[0, 1:3]`.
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
  /// Takes int32 indices. An assignment also accepts a bool mask.
  Index(Tensor positions) : entry_(std::move(positions)) {}
  /// Parses a slice or an ellipsis in Python syntax, such as ":", "1:-1", "::2" or "...".
  Index(std::string_view text);
  template <size_t N>
  Index(const char (&text)[N]) : Index(std::string_view(text)) {}

  const Entry& entry() const { return entry_; }

 private:
  Entry entry_;
};

/// Writes `tensor.format()`. Blocks, so it throws for a GPU tensor in a browser.
std::ostream& operator<<(std::ostream& out, const Tensor& tensor);

/// The result of `max`, `min` or `sort` along a dimension.
struct ValuesIndices {
  Tensor values;
  Tensor indices;
};

/// The result of `aminmax`.
struct MinMax {
  Tensor min;
  Tensor max;
};

/// What registering a hook returns. Destroying it leaves the hook in place.
class RemovableHandle {
 public:
  /// Internal.
  explicit RemovableHandle(std::function<void()> remove) : remove_(std::move(remove)) {}
  /// Unregisters the hook. It may be called again.
  void remove() const { remove_(); }

 private:
  std::function<void()> remove_;
};

/// Creates a tensor from row-major `bytes` of type `dtype`, which need not be aligned. Copies the bytes, and converts
/// them to `options.dtype` if that is set.
Tensor from_bytes(std::span<const std::byte> bytes, DType dtype, const Shape& shape, const TensorOptions& options = {});

/// Creates a tensor from a copy of row-major values. Doubles become float32. 64-bit integers become int32, with a range
/// check.
template <Element T>
Tensor tensor(std::span<const T> values, const Shape& shape, const TensorOptions& options = {});

template <Element T>
  requires(!std::same_as<T, bool>)
Tensor tensor(const std::vector<T>& values, const Shape& shape, const TensorOptions& options = {}) {
  return tensor(std::span<const T>(values), shape, options);
}

/// Creates a 1-D tensor from a list.
template <Element T>
Tensor tensor(std::initializer_list<T> values, const TensorOptions& options = {}) {
  return tensor(std::span<const T>(values.begin(), values.size()), values.size(), options);
}

}  // namespace everygrad
