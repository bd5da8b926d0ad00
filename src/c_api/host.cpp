#include "c_api/host.h"

#include "autograd/state.h"
#include "base/check.h"
#include "c_api/table.h"
#include "everygrad/ops.h"

namespace everygrad::host {
namespace {

constexpr uint64_t kMaxThreads = 1024;

template <class T>
std::span<const T> view_as(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// Doubles are a JavaScript program's only numbers, so they must reach int32 without passing through float32.
std::vector<int32_t> truncate(std::span<const double> values) {
  std::vector<int32_t> integers;
  integers.reserve(values.size());
  for (const double value : values) {
    check(value > INT32_MIN - 1.0 && value < INT32_MAX + 1.0, value, " is outside the range of int32");
    integers.push_back(static_cast<int32_t>(value));
  }
  return integers;
}

}  // namespace

Device open_device(std::optional<std::string_view> kind, uint64_t threads, uint64_t memory_budget) {
  const Call call("init");
  check(threads <= kMaxThreads, "threads must be at most ", kMaxThreads, ", not ", threads);
  DeviceOptions options{.threads = static_cast<int>(threads), .memory_budget = memory_budget};
  if (kind) {
    if (*kind != to_string(DeviceKind::cpu)) fail(ErrorKind::device, "this build has no device \"", *kind, "\"");
    options.kind = DeviceKind::cpu;
  }
  return Device::open(options);
}

uint64_t device_id(const Device& device) { return reinterpret_cast<uintptr_t>(&device.engine()); }

Tensor tensor(std::span<const std::byte> bytes, std::string_view element, const IntList& shape,
              const TensorOptions& options) {
  const Call call("tensor");
  if (element == "float64") {
    const auto values = view_as<double>(bytes);
    if (options.dtype == DType::int32) return everygrad::tensor(truncate(values), shape, options);
    return everygrad::tensor(values, shape, options);
  }
  if (element == "int64") return everygrad::tensor(view_as<int64_t>(bytes), shape, options);
  for (const DType dtype : {DType::float32, DType::int32, DType::uint8}) {
    if (element == to_string(dtype)) return from_bytes(bytes, dtype, shape, options);
  }
  fail(ErrorKind::invalid_argument, "unknown type of element \"", element, "\"");
}

Tensor new_leaf(const Tensor& data, bool requires_grad) { return data.detach().clone().requires_grad_(requires_grad); }

uint64_t tensor_id(const Tensor& tensor) { return reinterpret_cast<uintptr_t>(&tensor.variable()); }

ModuleMembers members(const eg_value& module) {
  check(c_api::Type<nn::Module>::accepts(module), "members: that is not a module");
  const nn::Module& self = c_api::Type<nn::Module>::read(module);
  ModuleMembers members{c_api::class_name(typeid(self)), self.named_parameters("", false),
                        self.named_buffers("", false)};
  const StateDict saved = members.buffers.empty() ? StateDict() : self.state_dict();
  for (const auto& [name, buffer] : members.buffers) {
    if (!saved.contains(name)) members.transient.push_back(name);
  }
  std::vector<eg_value> children;
  for (const auto& [name, child] : self.named_children()) {
    children.push_back(c_api::to_value(name));
    children.push_back(c_api::instance(child, static_cast<c_api::Instance*>(module.as.object)->owner));
  }
  members.children = c_api::collection(EG_MAP, std::move(children));
  return members;
}

void zero_grad(const std::vector<Tensor>& parameters, bool set_to_none) {
  for (const Tensor& parameter : parameters) {
    if (parameter.grad().defined()) parameter.set_grad(set_to_none ? Tensor() : zeros_like(parameter));
  }
}

void move_to(const std::vector<Tensor>& tensors, const Device& device) {
  const Call call("to");
  for (const Tensor& tensor : tensors) autograd::move_to(tensor, device);
}

std::vector<Numbers> group_options(const optim::Optimizer& optimizer) {
  std::vector<Numbers> options;
  for (const optim::ParamGroup& group : optimizer.param_groups()) options.push_back(group.options);
  return options;
}

std::vector<Tensor> group_params(const optim::Optimizer& optimizer, uint64_t group) {
  check(group < optimizer.param_groups().size(), "there is no parameter group ", group);
  return optimizer.param_groups()[static_cast<size_t>(group)].params;
}

void enter_scope() { autograd::enter_scope(); }
void leave_scope() { autograd::leave_scope(); }

}  // namespace everygrad::host
