// GPU buffers that are shared with the application. The engine overwrites or reuses a buffer only if nothing else
// refers to its node. So an exported buffer holds one more reference to its node, and an imported one always counts as
// live.
#include "everygrad/interop.h"

#include "backends/webgpu/webgpu.h"
#include "base/integers.h"
#include "graph/engine.h"
#include "graph/opening.h"
#include "ops/common.h"

namespace everygrad {
namespace {

backend::Backend& webgpu_backend(const Device& device) {
  check(device.kind() == DeviceKind::webgpu, "the device must be webgpu, not ", to_string(device.kind()));
  return device.engine().backend();
}

Future<SharedBuffer> compute_and_export(graph::NodeRef node) {
  graph::Engine& engine = *node->engine;
  co_await engine.read(node, 1);  // Computes the node, and reports its errors.
  co_return SharedBuffer{webgpu::export_buffer(engine.backend(), *node->buffer.get()),
                         engine.traits().bytes(node->dtype, node->size), std::make_shared<graph::NodeRef>(node)};
}

}  // namespace

Future<Device> adopt_device(WGPUDeviceImpl* device, DeviceOptions options) {
  const Call call("adopt_device");
  check(device != nullptr, "expected a WGPUDevice, but got none");
  check(options.kind.value_or(DeviceKind::webgpu) == DeviceKind::webgpu && !options.api && options.adapter.empty(),
        "the device is already chosen, so the options cannot name another kind, an API or an adapter");
  return graph::open_adopted_device(device, std::move(options));
}

WGPUDeviceImpl* webgpu_device(const Device& device) {
  const Call call("webgpu_device");
  return webgpu::export_device(webgpu_backend(device));
}

Future<SharedBuffer> share_buffer(const Tensor& tensor) {
  const Call call("share_buffer");
  webgpu_backend(tensor.device());
  check(tensor.numel() > 0, "an empty tensor has no buffer, and the shape is ", tensor.shape());
  return compute_and_export(graph::row_major_node(ops::value_of(tensor)));
}

Tensor from_buffer(WGPUBufferImpl* buffer, const Shape& shape, const TensorOptions& options) {
  const Call call("from_buffer");
  check(buffer != nullptr, "expected a buffer, but got none");
  graph::check_shape(shape);
  const Device device = options.device ? *options.device : default_device();
  graph::NodeRef node = device.engine().make(options.dtype.value_or(DType::float32), shape.product());
  // A shader reads 16-bit floats in pairs, so the buffer must hold the whole of the last pair.
  const int64_t count = is_half(node->dtype) ? round_up(node->size, 2) : node->size;
  node->buffer = graph::PooledBuffer::borrow(
      webgpu::import_buffer(webgpu_backend(device), buffer, device.engine().traits().bytes(node->dtype, count)));
  const Tensor result = ops::wrap({node, shape, graph::row_major_strides(shape)});
  return options.requires_grad ? result.requires_grad_() : result;
}

}  // namespace everygrad
