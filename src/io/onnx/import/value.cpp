#include "io/onnx/import/value.h"

#include <algorithm>

#include "everygrad/ops.h"

namespace everygrad::io::onnx {

const Device& folding_device() {
  static const Device* const device = new Device(Device::open({.kind = DeviceKind::cpu, .threads = 1}));
  return *device;
}

Value known_number(double number, DType dtype, const Device& device) {
  Value value(full({}, number, {dtype, device}));
  value.known = std::make_shared<Known>(Shape(), dtype, std::vector{number});
  return value;
}

const std::vector<double>& Known::numbers() {
  if (!numbers_) numbers_ = tensor_.to_vector<double>();
  return *numbers_;
}

const Tensor& Known::tensor() {
  if (!tensor_.defined()) tensor_ = on(folding_device());
  return tensor_;
}

Tensor Known::on(const Device& device) {
  const auto held = [&](double number) {
    return is_floating(dtype) ? number : std::clamp<double>(number, INT32_MIN, INT32_MAX);
  };
  // One number needs no upload, and fuses with its users.
  if (shape.product() == 1) return full(shape, held(numbers()[0]), {dtype, device});
  if (uploaded_.defined() && uploaded_.device() == device) return uploaded_;
  std::vector<double> values = numbers();
  std::ranges::transform(values, values.begin(), held);
  const Tensor made = is_floating(dtype) ? everygrad::tensor(values, shape, {dtype, device})
                                         : everygrad::tensor(std::vector<int32_t>(values.begin(), values.end()), shape,
                                                             {dtype, device});
  if (device != folding_device()) uploaded_ = made;
  return made;
}

}  // namespace everygrad::io::onnx
