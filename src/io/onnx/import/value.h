// A value of an ONNX graph while it runs.
//
// Shapes must be known when an op is recorded, and an ONNX graph computes them with ordinary operators. So a small
// value that follows from constants and shapes alone is also known on the host: its operator runs a second time, on a
// CPU device, from which any platform can read at once.
#pragma once

#include <memory>
#include <vector>

#include "io/onnx/proto.h"

namespace everygrad::io::onnx {

/// The most elements of a value that the host keeps.
inline constexpr int64_t kLargestKnown = 4096;

/// The host's copy of a value. It never changes, so equal pointers mean equal values.
class Known {
 public:
  explicit Known(const Tensor& on_host) : shape(on_host.shape()), dtype(on_host.dtype()), tensor_(on_host) {}
  Known(const Shape& sizes, DType type, std::vector<double> numbers)
      : shape(sizes), dtype(type), numbers_(std::move(numbers)) {}

  /// Returns the elements in row-major order.
  const std::vector<double>& numbers();
  /// Returns the value on the host's device.
  const Tensor& tensor();
  /// Returns the value on `device`. An integer beyond int32 becomes the nearest one within it.
  Tensor on(const Device& device);

  const Shape shape;
  const DType dtype;

 private:
  std::optional<std::vector<double>> numbers_;
  Tensor tensor_, uploaded_;
};

struct Value {
  Value() = default;
  Value(const Tensor& on_device) : tensor(on_device) {}

  /// It is undefined for an optional value that is absent, and for a sequence.
  Tensor tensor;
  std::shared_ptr<Known> known = {};
  std::optional<std::vector<Tensor>> sequence = {};
  /// Whether it stands for int8, which is held as int32.
  bool is_int8 = false;
  /// Whether it holds an int64 that had to be cut to int32. Such a number is only good as a bound.
  bool is_saturated = false;

  bool is_present() const { return tensor.defined() || sequence.has_value(); }
};

using Values = std::vector<Value>;

Value known_number(double number, DType dtype, const Device& device);

/// The CPU device on which known values are computed. It is not the one that trains, whose plans it would change.
const Device& folding_device();

}  // namespace everygrad::io::onnx
