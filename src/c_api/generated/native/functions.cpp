// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "c_api/native/modules.h"
#include "everygrad/device.h"
#include "everygrad/io/files.h"
#include "everygrad/io/tensors.h"
#include "everygrad/module.h"
#include "everygrad/tensor.h"

namespace everygrad::c_api {

constexpr Parameter k_host_add_buffer_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<Tensor>("data", true), parameter<bool>("persistent", false)};
static eg_value call_host_add_buffer_0(const Arguments& a) { return to_value(everygrad::host::add_buffer(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<Tensor>(2), a.get<bool>(3, true))); }
extern constexpr Overload k_host_add_buffer[] = {{k_host_add_buffer_0, call_host_add_buffer_0}};
constexpr Parameter k_host_add_module_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<std::shared_ptr<nn::Module>>("child", true)};
static eg_value call_host_add_module_0(const Arguments& a) { everygrad::host::add_module(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<std::shared_ptr<nn::Module>>(2)); return kNone; }
extern constexpr Overload k_host_add_module[] = {{k_host_add_module_0, call_host_add_module_0}};
constexpr Parameter k_host_add_parameter_0[] = {parameter<nn::Module>("parent", true), parameter<std::string_view>("name", true), parameter<Tensor>("data", true)};
static eg_value call_host_add_parameter_0(const Arguments& a) { return to_value(everygrad::host::add_parameter(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<Tensor>(2))); }
extern constexpr Overload k_host_add_parameter[] = {{k_host_add_parameter_0, call_host_add_parameter_0}};
static eg_value call_host_new_module_0(const Arguments&) { return to_value(everygrad::host::new_module()); }
extern constexpr Overload k_host_new_module[] = {{{}, call_host_new_module_0}};
constexpr Parameter k_io_create_folder_0[] = {parameter<std::string>("path", true)};
static eg_value call_io_create_folder_0(const Arguments& a) { return to_value(everygrad::io::create_folder(a.get<std::string>(0))); }
extern constexpr Overload k_io_create_folder[] = {{k_io_create_folder_0, call_io_create_folder_0}};
constexpr Parameter k_io_load_file_0[] = {parameter<std::string>("path", true), parameter<std::optional<Device>>("device", false), parameter<std::optional<DType>>("dtype", false), parameter<bool>("keep_half", false)};
static eg_value call_io_load_file_0(const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); a.assign(2, options.dtype); a.assign(3, options.keep_half); return to_value(everygrad::io::load_file(a.get<std::string>(0), options)); }
extern constexpr Overload k_io_load_file[] = {{k_io_load_file_0, call_io_load_file_0}};
static eg_value call_io_open_folder_0(const Arguments& a) { return to_value(everygrad::io::open_folder(a.get<std::string>(0))); }
extern constexpr Overload k_io_open_folder[] = {{k_io_create_folder_0, call_io_open_folder_0}};
constexpr Parameter k_io_open_hub_0[] = {parameter<std::string>("path", true), parameter<std::string>("revision", false), parameter<std::string>("endpoint", false), parameter<std::string>("cache", false), parameter<std::function<bool(const std::string&, int64_t, int64_t)>>("on_progress", false)};
static eg_value call_io_open_hub_0(const Arguments& a) { io::HubOptions options; a.assign(1, options.revision); a.assign(2, options.endpoint); a.assign(3, options.cache); a.assign(4, options.on_progress); return to_value(everygrad::io::open_hub(a.get<std::string>(0), options)); }
extern constexpr Overload k_io_open_hub[] = {{k_io_open_hub_0, call_io_open_hub_0}};
static eg_value call_io_open_storage_0(const Arguments& a) { return to_value(everygrad::io::open_storage(a.get<std::string>(0))); }
extern constexpr Overload k_io_open_storage[] = {{k_io_create_folder_0, call_io_open_storage_0}};
static eg_value call_io_read_file_0(const Arguments& a) { return to_value(everygrad::io::read_file(a.get<std::string>(0))); }
extern constexpr Overload k_io_read_file[] = {{k_io_create_folder_0, call_io_read_file_0}};
constexpr Parameter k_io_save_file_0[] = {parameter<StateDict>("tensors", true), parameter<std::string>("path", true), parameter<io::Metadata>("metadata", false)};
static eg_value call_io_save_file_0(const Arguments& a) { everygrad::io::save_file(a.get<StateDict>(0), a.get<std::string>(1), a.get_or_empty<io::Metadata>(2)); return kNone; }
extern constexpr Overload k_io_save_file[] = {{k_io_save_file_0, call_io_save_file_0}};
constexpr Parameter k_io_write_file_0[] = {parameter<std::string>("path", true), parameter<std::span<const std::byte>>("bytes", true)};
static eg_value call_io_write_file_0(const Arguments& a) { everygrad::io::write_file(a.get<std::string>(0), a.get<std::span<const std::byte>>(1)); return kNone; }
extern constexpr Overload k_io_write_file[] = {{k_io_write_file_0, call_io_write_file_0}};
constexpr Parameter k_nn_Module_buffers_0[] = {parameter<nn::Module>("self", true), parameter<bool>("recurse", false)};
static eg_value call_nn_Module_buffers_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).buffers(a.get<bool>(1, true))); }
extern constexpr Overload k_nn_Module_buffers[] = {{k_nn_Module_buffers_0, call_nn_Module_buffers_0}};
constexpr Parameter k_nn_Module_named_buffers_0[] = {parameter<nn::Module>("self", true), parameter<std::string_view>("prefix", false), parameter<bool>("recurse", false)};
static eg_value call_nn_Module_named_buffers_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).named_buffers(a.get<std::string_view>(1, ""), a.get<bool>(2, true))); }
extern constexpr Overload k_nn_Module_named_buffers[] = {{k_nn_Module_named_buffers_0, call_nn_Module_named_buffers_0}};
static eg_value call_nn_Module_named_parameters_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).named_parameters(a.get<std::string_view>(1, ""), a.get<bool>(2, true))); }
extern constexpr Overload k_nn_Module_named_parameters[] = {{k_nn_Module_named_buffers_0, call_nn_Module_named_parameters_0}};
static eg_value call_nn_Module_parameters_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).parameters(a.get<bool>(1, true))); }
extern constexpr Overload k_nn_Module_parameters[] = {{k_nn_Module_buffers_0, call_nn_Module_parameters_0}};
constexpr Parameter k_nn_Module_requires_grad_in_place_0[] = {parameter<nn::Module>("self", true), parameter<bool>("requires_grad", false)};
static eg_value call_nn_Module_requires_grad_in_place_0(const Arguments& a) { a.get<nn::Module>(0).requires_grad_(a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_nn_Module_requires_grad_in_place[] = {{k_nn_Module_requires_grad_in_place_0, call_nn_Module_requires_grad_in_place_0}};
constexpr Parameter k_nn_Module_state_dict_0[] = {parameter<nn::Module>("self", true)};
static eg_value call_nn_Module_state_dict_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).state_dict()); }
extern constexpr Overload k_nn_Module_state_dict[] = {{k_nn_Module_state_dict_0, call_nn_Module_state_dict_0}};
static eg_value call_nn_Module_summary_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).summary()); }
extern constexpr Overload k_nn_Module_summary[] = {{k_nn_Module_state_dict_0, call_nn_Module_summary_0}};
constexpr Parameter k_nn_Module_to_0[] = {parameter<nn::Module>("self", true), parameter<Device>("device", true)};
static eg_value call_nn_Module_to_0(const Arguments& a) { a.get<nn::Module>(0).to(a.get<Device>(1)); return kNone; }
constexpr Parameter k_nn_Module_to_1[] = {parameter<nn::Module>("self", true), parameter<DType>("dtype", true)};
static eg_value call_nn_Module_to_1(const Arguments& a) { a.get<nn::Module>(0).to(a.get<DType>(1)); return kNone; }
extern constexpr Overload k_nn_Module_to[] = {{k_nn_Module_to_0, call_nn_Module_to_0}, {k_nn_Module_to_1, call_nn_Module_to_1}};
static eg_value call_nn_Module_training_0(const Arguments& a) { return to_value(a.get<nn::Module>(0).training()); }
extern constexpr Overload k_nn_Module_training[] = {{k_nn_Module_state_dict_0, call_nn_Module_training_0}};
constexpr Parameter k_nn_Module_zero_grad_0[] = {parameter<nn::Module>("self", true), parameter<bool>("set_to_none", false)};
static eg_value call_nn_Module_zero_grad_0(const Arguments& a) { a.get<nn::Module>(0).zero_grad(a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_nn_Module_zero_grad[] = {{k_nn_Module_zero_grad_0, call_nn_Module_zero_grad_0}};

}  // namespace everygrad::c_api
// NOLINTEND
