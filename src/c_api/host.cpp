#include "c_api/host.h"

#include "autograd/state.h"
#include "autograd/variable.h"
#include "base/check.h"
#include "base/dtype.h"
#include "c_api/table.h"
#include "everygrad/custom_kernel.h"
#include "everygrad/interop.h"
#include "everygrad/ops.h"
#include "graph/opening.h"
#include "graph/primitives.h"
#include "graph/value.h"
#include "nn/gradients.h"
#include "nn/quantized_state.h"
#include "nn/summary.h"
#include "platform/lazy_code.h"
#include "train/run.h"

namespace everygrad::host {
namespace {

template <class T>
std::span<const T> view_as(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

template <class T>
T* from_number(uint64_t handle) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(handle));  // NOLINT(performance-no-int-to-ptr)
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

template <class Enum>
std::optional<Enum> named(const char* what, const std::optional<std::string>& name, std::initializer_list<Enum> all) {
  if (!name) return std::nullopt;
  std::string names;
  for (const Enum choice : all) {
    if (*name == to_string(choice)) return choice;
    names += concat(", ", to_string(choice));
  }
  fail(ErrorKind::device, "there is no ", what, " \"", *name, "\", only", names.substr(1));
}

std::function<std::vector<Tensor>(const KernelContext&)> with_context(const KernelFunction& function) {
  if (!function) return nullptr;
  return [function](const KernelContext& c) { return function(c.inputs, c.ints, c.floats, c.outputs, c.grads); };
}

}  // namespace

Future<Device> open_device(const OpenOptions& options) {
  using enum GraphicsApi;
  const Call call("init");
  const bool low_power = options.power_preference == "low-power";
  check(low_power || options.power_preference == "high-performance",
        R"(the power preference must be "high-performance" or "low-power", not ")", options.power_preference, "\"");
  check(options.threads <= graph::kMaxThreads, "threads must be at most ", graph::kMaxThreads, ", not ",
        options.threads);
  const DeviceOptions chosen{
      .kind = named("device", options.device, {DeviceKind::cpu, DeviceKind::webgpu, DeviceKind::webgl}),
      .api = named("graphics API", options.api, {vulkan, metal, d3d12, opengl}),
      .adapter = options.adapter,
      .power_preference = low_power ? PowerPreference::low_power : PowerPreference::high_performance,
      .threads = static_cast<int>(options.threads),
      .memory_budget = options.memory_budget,
      .default_limits = options.default_limits,
      .autotune = options.autotune,
      .cache = options.cache,
      .disabled_features = options.disabled_features};
  if (options.adopted == 0) return Device::open_async(chosen);
  return adopt_device(from_number<WGPUDeviceImpl>(options.adopted), chosen);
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
  const std::optional<DType> dtype = find_dtype(&DTypeInfo::name, element);
  if (dtype && dtype != DType::boolean) return from_bytes(bytes, *dtype, shape, options);
  fail(ErrorKind::invalid_argument, "unknown type of element \"", element, "\"");
}

Tensor fill_tensor(uint64_t size, DType element, const IntList& shape, const std::function<void(uint64_t)>& fill,
                   const TensorOptions& options) {
  const Call call("tensor");
  graph::check_shape(shape);
  const Device device = options.device.value_or(default_device());
  const auto fill_at = [&](std::byte* place) { fill(reinterpret_cast<uintptr_t>(place)); };
  if (device.kind() != DeviceKind::cpu || size == 0 ||
      size != static_cast<uint64_t>(shape.product()) * element_size(element)) {
    const auto bytes = std::make_unique_for_overwrite<std::byte[]>(static_cast<size_t>(size));
    fill_at(bytes.get());
    return from_bytes({bytes.get(), static_cast<size_t>(size)}, element, shape, options);
  }
  const Tensor filled = autograd::wrap(graph::fill_on_cpu(device.engine(), element, shape, fill_at));
  return filled.to(options.dtype.value_or(element)).requires_grad_(options.requires_grad);
}

Future<std::vector<std::byte>> read_elements(const Tensor& tensor) {
  const graph::Value& value = autograd::value_of(tensor);
  return graph::download(is_half(value.dtype()) ? graph::cast(value, DType::float32) : value);
}

Tensor new_leaf(const Tensor& data, bool requires_grad) {
  return requires_grad ? data.detach().clone().requires_grad_() : nn::snapshot(data);
}

uint64_t tensor_id(const Tensor& tensor) { return reinterpret_cast<uintptr_t>(&tensor.variable()); }

uint64_t webgpu_device(const Device& device) { return reinterpret_cast<uintptr_t>(everygrad::webgpu_device(device)); }

Future<eg_value> share_buffer(const Tensor& tensor) {
  const auto shared = std::make_shared<SharedBuffer>(co_await everygrad::share_buffer(tensor));
  co_return c_api::record(EG_MAP, {{"buffer", c_api::to_value(reinterpret_cast<uintptr_t>(shared->buffer))},
                                   {"bytes", c_api::to_value(shared->bytes)},
                                   {"hold", c_api::instance(shared.get(), shared)}});
}

Tensor from_buffer(uint64_t buffer, const IntList& shape, const TensorOptions& options) {
  return everygrad::from_buffer(from_number<WGPUBufferImpl>(buffer), shape, options);
}

std::vector<Tensor> run_kernel(const std::string& name, const std::string& wgsl, const std::vector<Tensor>& inputs,
                               const std::vector<IntList>& shapes, const std::vector<DType>& dtypes,
                               const IntList& workgroups, const std::vector<int64_t>& ints,
                               const std::vector<double>& floats, const KernelFunction& fallback,
                               const KernelFunction& backward) {
  const Call call("run_kernel");
  check(shapes.size() == dtypes.size(), "each output needs a shape and a dtype");
  KernelLaunch launch{.workgroups = workgroups, .ints = ints, .floats = floats};
  for (size_t i = 0; i < shapes.size(); ++i) launch.outputs.push_back({shapes[i], dtypes[i]});
  return everygrad::run_kernel({name, wgsl, with_context(fallback), with_context(backward)}, inputs, launch);
}

std::vector<Tensor> apply(const std::string& name, const TensorList& inputs, const Forward& forward,
                          const Backward& backward) {
  autograd::CustomFunction function{.name = name};
  function.forward = [&](autograd::FunctionContext& context, const std::vector<Tensor>& /*inputs*/) {
    const auto [outputs, saved, constant] = forward({context.needs_input_grad.begin(), context.needs_input_grad.end()});
    context.saved_tensors = saved;
    context.non_differentiable = constant;
    return outputs;
  };
  if (backward) {
    function.backward = [backward](const autograd::FunctionContext& context, const std::vector<Tensor>& grads) {
      return backward(context.saved_tensors, grads);
    };
  }
  return function.apply(inputs);
}

ModuleMembers members(const eg_value& module) {
  check(c_api::Type<nn::Module>::accepts(module), "members: that is not a module");
  const nn::Module& self = c_api::Type<nn::Module>::read(module);
  ModuleMembers members{c_api::class_name(typeid(self)), nn::class_name_of(self)};
  if (members.class_name.empty() && dynamic_cast<const nn::HookableLayer*>(&self) != nullptr)
    members.class_name = "nn.Layer";
  for (const auto& [name, tensor, role] : self.members()) {
    if (!tensor->defined()) {
      members.absent.push_back(name);
      continue;
    }
    (role == nn::Module::Role::parameter ? members.parameters : members.buffers).set(name, *tensor);
    if (role == nn::Module::Role::transient_buffer) members.transient.push_back(name);
  }
  std::vector<eg_value> children;
  for (const auto& [name, child] : self.named_children()) {
    children.push_back(c_api::to_value(name));
    children.push_back(c_api::instance(child, static_cast<c_api::Instance*>(module.as.object)->owner));
  }
  members.children = c_api::collection(EG_MAP, std::move(children));
  return members;
}

void set_member(const nn::Module& module, std::string_view name, const OptionalTensor& tensor) {
  const auto found = std::ranges::find(module.members(), name, &nn::Module::Member::name);
  check(found != module.members().end(), "the module has no tensor named \"", name, "\"");
  *found->tensor = tensor;
}

std::string summary(const std::vector<int64_t>& depths, const std::vector<std::string>& labels,
                    const std::vector<StateDict>& parameters) {
  return nn::format_summary(depths, labels, parameters);
}

void zero_grad(const std::vector<Tensor>& parameters, bool set_to_none) { nn::zero_grads(parameters, set_to_none); }

void move_to(const std::vector<Tensor>& tensors, const Device& device) {
  const Call call("to");
  for (const Tensor& tensor : tensors) autograd::move_to(tensor, device);
}

void convert_to(const StateDict& tensors, DType dtype) {
  const Call call("to");
  check(is_floating(dtype), "a module's dtype must be floating-point, not ", dtype);
  for (const auto& [name, tensor] : tensors) autograd::convert_to(tensor, dtype, name);
}

void check_untied(const nn::LoRA& lora, const StateDict& tensors) { lora.check_untied(tensors); }

void unfreeze_head(const nn::LoRA& lora) { lora.unfreeze_head(); }

void set_code_loader(const std::function<Future<>(const std::string&)>& loader) { platform::code_loader() = loader; }

Future<> prepare_to_load(const train::Trainer& trainer, std::span<const std::byte> bytes) {
  return trainer.run().prepare_to_load(bytes);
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
