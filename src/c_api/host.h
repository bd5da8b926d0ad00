// Functions that language bindings need beyond the public headers. The generator binds them as "host.*".
#pragma once

#include <array>
#include <functional>

#include "everygrad/autograd.h"
#include "everygrad/c_api.h"
#include "everygrad/data.h"
#include "everygrad/module.h"
#include "everygrad/nn/lora.h"
#include "everygrad/optim.h"
#include "everygrad/train.h"

namespace everygrad::host {

/// A module's direct members, from which a binding builds its own object.
struct ModuleMembers {
  /// The table's name for its class. Empty if the class is not bound.
  std::string_view class_name;
  /// The name of its class in a summary.
  std::string label;
  /// The members that hold no tensor.
  std::vector<std::string> absent;
  StateDict parameters;
  StateDict buffers;
  /// The buffers that the state dict leaves out.
  std::vector<std::string> transient;
  /// A map of instances, each of which keeps the whole module alive.
  eg_value children;
};

/// As DeviceOptions, with each enum by its name.
struct OpenOptions {
  std::optional<std::string> device;
  /// The application's WGPUDevice, if any.
  uint64_t adopted = 0;
  std::optional<std::string> api;
  std::string adapter;
  std::string power_preference = "high-performance";
  uint64_t threads = 0;
  uint64_t memory_budget = 0;
  bool default_limits = false;
  bool autotune = true;
  std::string cache;
  std::vector<std::string> disabled_features;
};

/// As `Device::open_async` and `adopt_device`.
Future<Device> open_device(const OpenOptions& options);
/// An id that is the same for equal devices, and unique among open ones.
uint64_t device_id(const Device& device);

/// Copies aligned values, whose `element` type is "float64", "int64", or any dtype but "bool".
Tensor tensor(std::span<const std::byte> bytes, std::string_view element, const IntList& shape,
              const TensorOptions& options = {});
/// As `from_bytes`, but `fill` writes the `size` bytes at the address that it is passed. The CPU then needs no copy.
Tensor fill_tensor(uint64_t size, DType element, const IntList& shape, const std::function<void(uint64_t)>& fill,
                   const TensorOptions& options = {});
/// As `Tensor::read_bytes`, but 16-bit floats are read as float32.
Future<std::vector<std::byte>> read_elements(const Tensor& tensor);
/// Copies `data` into a new leaf tensor, for a parameter or a buffer.
Tensor new_leaf(const Tensor& data, bool requires_grad);
/// An id that is the same for all handles of one tensor, and unique among live tensors.
uint64_t tensor_id(const Tensor& tensor);

/// The next three functions are as in interop.h, with each WebGPU handle as a number.
uint64_t webgpu_device(const Device& device);
/// A map of "buffer", "bytes" and "hold", an instance that keeps the buffer unchanged while it lives.
Future<eg_value> share_buffer(const Tensor& tensor);
Tensor from_buffer(uint64_t buffer, const IntList& shape, const TensorOptions& options = {});

/// A kernel's fallback or backward. It takes the fields of a KernelContext, in their order.
using KernelFunction = std::function<TensorList(std::vector<Tensor>, std::vector<int64_t>, std::vector<double>,
                                                std::vector<Tensor>, std::vector<Tensor>)>;
/// As in custom_kernel.h, with a shape and a dtype for each output.
std::vector<Tensor> run_kernel(const std::string& name, const std::string& wgsl, const std::vector<Tensor>& inputs,
                               const std::vector<IntList>& shapes, const std::vector<DType>& dtypes,
                               const IntList& workgroups, const std::vector<int64_t>& ints = {},
                               const std::vector<double>& floats = {}, const host::KernelFunction& fallback = {},
                               const host::KernelFunction& backward = {});

/// A custom function's forward. It takes `needs_input_grad` as 0 and 1. It returns its outputs, the tensors to save,
/// and the outputs that get no gradient.
using Forward = std::function<std::array<TensorList, 3>(std::vector<int64_t>)>;
/// A custom function's backward. It takes the saved tensors and the gradients.
using Backward = std::function<TensorList(std::vector<Tensor>, std::vector<Tensor>)>;
/// As `autograd::CustomFunction::apply`. An input that is not a tensor is passed as none.
std::vector<Tensor> apply(const std::string& name, const TensorList& inputs, const host::Forward& forward,
                          const host::Backward& backward = {});

/// What a module holds directly.
ModuleMembers members(const eg_value& module);
/// Assigns to a parameter or a buffer that a module holds directly.
void set_member(const nn::Module& module, std::string_view name, const OptionalTensor& tensor);
/// As `HookableLayer::forward_unreplaced`. A binding calls the replacement itself, if it means that.
Tensor forward(nn::Layer& layer, const Tensor& input);
/// As `Module::set_submodule`, for a layer that is defined in the host's language, and has these tensors.
void set_submodule(nn::Module& module, std::string_view name, const std::function<Tensor(Tensor)>& forward,
                   const StateDict& parameters, const StateDict& buffers);
/// The next three are as the methods of their names. Each returns an instance for `remove_hook`.
eg_value register_hook(const Tensor& tensor, const std::function<std::optional<Tensor>(Tensor)>& hook);
eg_value register_forward_pre_hook(nn::HookableLayer& layer, const std::function<std::optional<Tensor>(Tensor)>& hook);
eg_value register_forward_hook(nn::HookableLayer& layer,
                               const std::function<std::optional<Tensor>(Tensor, Tensor)>& hook);
void remove_hook(const eg_value& hook);
/// As in nn/summary.h.
std::string summary(const std::vector<int64_t>& depths, const std::vector<std::string>& labels,
                    const std::vector<StateDict>& parameters);
/// As `Module::zero_grad`, for a module that is defined in the host's language.
void zero_grad(const std::vector<Tensor>& parameters, bool set_to_none = true);
/// As `Module::to`, for a module that is defined in the host's language.
void move_to(const std::vector<Tensor>& tensors, const Device& device);
/// As `Module::to`, for a module that is defined in the host's language.
void convert_to(const StateDict& tensors, DType dtype);
/// As `LoRA::check_untied`, for a model that is defined in the host's language.
void check_untied(const nn::LoRA& lora, const StateDict& tensors);
/// As `LoRA::unfreeze_head`.
void unfreeze_head(const nn::LoRA& lora);
/// Sets what `platform::load_code` calls.
void set_code_loader(const std::function<Future<>(const std::string&)>& loader);
/// Ready once `Trainer::load_checkpoint` need not wait for a device.
Future<> prepare_to_load(const train::Trainer& trainer, std::span<const std::byte> bytes);

/// The hyperparameters of each group.
std::vector<Numbers> group_options(const optim::Optimizer& optimizer);
/// The parameters of one group.
std::vector<Tensor> group_params(const optim::Optimizer& optimizer, uint64_t group);

/// Makes an instance that a callback may return where C++ takes a future. The host then resolves or rejects it, once.
eg_value pending();
void resolve(const eg_value& pending, const eg_value& answer);
void reject(const eg_value& pending, std::string_view message);

using GetSample = std::function<Future<data::Batch>(int64_t)>;
using GetBatch = std::function<Future<data::Batch>(std::vector<int64_t>)>;
using NextSample = std::function<Future<data::Batch>()>;
/// A Dataset made of a host's functions.
std::shared_ptr<data::Dataset> dataset(int64_t size, const host::GetSample& get, const host::GetBatch& get_batch = {});
/// An IterableDataset made of a host's functions.
std::shared_ptr<data::IterableDataset> stream(const std::function<void(int64_t)>& restart,
                                              const host::NextSample& next);

/// As in autograd/state.h.
void enter_scope();
/// As in autograd/state.h.
void leave_scope();

}  // namespace everygrad::host
