// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/table.h"

#include "c_api/host.h"
#include "everygrad/everygrad.h"

namespace everygrad::c_api {

template <> struct RootOf<nn::Linear> { using Type = nn::Module; };
template <> struct RootOf<nn::Conv2d> { using Type = nn::Module; };
template <> struct RootOf<nn::BatchNorm2d> { using Type = nn::Module; };
template <> struct RootOf<nn::LayerNorm> { using Type = nn::Module; };
template <> struct RootOf<nn::Embedding> { using Type = nn::Module; };
template <> struct RootOf<nn::Dropout> { using Type = nn::Module; };
template <> struct RootOf<nn::Flatten> { using Type = nn::Module; };
template <> struct RootOf<nn::Identity> { using Type = nn::Module; };
template <> struct RootOf<nn::ReLU> { using Type = nn::Module; };
template <> struct RootOf<nn::GELU> { using Type = nn::Module; };
template <> struct RootOf<nn::MaxPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::AvgPool2d> { using Type = nn::Module; };
template <> struct RootOf<nn::AdaptiveAvgPool2d> { using Type = nn::Module; };
template <> struct RootOf<optim::SGD> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::Adam> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::AdamW> { using Type = optim::Optimizer; };
template <> struct RootOf<optim::lr_scheduler::LambdaLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::LinearLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::CosineAnnealingLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::OneCycleLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<optim::lr_scheduler::SequentialLR> { using Type = optim::lr_scheduler::LRScheduler; };
template <> struct RootOf<models::MLP> { using Type = nn::Module; };
template <> struct RootOf<models::CNN> { using Type = nn::Module; };
template <> struct RootOf<models::ResNet18> { using Type = nn::Module; };
template <> struct RootOf<models::GPT> { using Type = nn::Module; };
template <> struct RootOf<nn::Sequential> { using Type = nn::Module; };

static eg_value to_value(const optim::OptimizerState& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"numbers", to_value(s.numbers)}}); }
static eg_value to_value(const io::TensorFile& s) { return record(EG_MAP, {{"tensors", to_value(s.tensors)}, {"metadata", to_value(s.metadata)}}); }
static eg_value to_value(const ValuesIndices& s) { return record(EG_TUPLE, {{"values", to_value(s.values)}, {"indices", to_value(s.indices)}}); }
static eg_value to_value(const MemoryStats& s) { return record(EG_MAP, {{"bytes", to_value(s.bytes)}, {"peak_bytes", to_value(s.peak_bytes)}, {"cached_bytes", to_value(s.cached_bytes)}, {"allocations", to_value(s.allocations)}, {"plans_built", to_value(s.plans_built)}, {"plans_reused", to_value(s.plans_reused)}}); }
static eg_value to_value(const nn::IncompatibleKeys& s) { return record(EG_MAP, {{"missing_keys", to_value(s.missing_keys)}, {"unexpected_keys", to_value(s.unexpected_keys)}}); }
static eg_value to_value(const host::ModuleMembers& s) { return record(EG_MAP, {{"class_name", to_value(s.class_name)}, {"parameters", to_value(s.parameters)}, {"buffers", to_value(s.buffers)}, {"transient", to_value(s.transient)}, {"children", to_value(s.children)}}); }

constexpr Parameter k_Device_empty_cache_0[] = {parameter<Device>("self", true)};
constexpr Overload k_Device_empty_cache[] = {{k_Device_empty_cache_0, [](const Arguments& a) { a.get<Device>(0).empty_cache(); return kNone; }}};
constexpr Overload k_Device_is_lost[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).is_lost()); }}};
constexpr Overload k_Device_kind[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).kind()); }}};
constexpr Overload k_Device_memory[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).memory()); }}};
constexpr Overload k_Device_name[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).name()); }}};
constexpr Overload k_Device_reason[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).reason()); }}};
constexpr Overload k_Device_synchronize[] = {{k_Device_empty_cache_0, [](const Arguments& a) { return to_value(a.get<Device>(0).synchronize(), a.owner()); }}};
constexpr Parameter k_F_adaptive_avg_pool2d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("output_size", true)};
constexpr Overload k_F_adaptive_avg_pool2d[] = {{k_F_adaptive_avg_pool2d_0, [](const Arguments& a) { return to_value(everygrad::adaptive_avg_pool2d(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_F_avg_pool2d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
constexpr Overload k_F_avg_pool2d[] = {{k_F_avg_pool2d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.ceil_mode); a.assign(5, options.count_include_pad); a.assign(6, options.divisor_override); return to_value(everygrad::avg_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_F_batch_norm_0[] = {parameter<Tensor>("input", true), parameter<std::optional<Tensor>>("running_mean", true), parameter<std::optional<Tensor>>("running_var", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<bool>("training", false), parameter<double>("momentum", false), parameter<double>("eps", false)};
constexpr Overload k_F_batch_norm[] = {{k_F_batch_norm_0, [](const Arguments& a) { BatchNormOptions options; a.assign(3, options.weight); a.assign(4, options.bias); a.assign(5, options.training); a.assign(6, options.momentum); a.assign(7, options.eps); return to_value(everygrad::batch_norm(a.get<Tensor>(0), a.get<OptionalTensor>(1), a.get<OptionalTensor>(2), options)); }}};
constexpr Parameter k_F_conv2d_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false)};
constexpr Overload k_F_conv2d[] = {{k_F_conv2d_0, [](const Arguments& a) { ConvOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); return to_value(everygrad::conv2d(a.get<Tensor>(0), a.get<Tensor>(1), a.get<OptionalTensor>(2, {}), options)); }}};
constexpr Parameter k_F_cross_entropy_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<int64_t>("ignore_index", false), parameter<std::string_view>("reduction", false), parameter<double>("label_smoothing", false)};
constexpr Overload k_F_cross_entropy[] = {{k_F_cross_entropy_0, [](const Arguments& a) { CrossEntropyOptions options; a.assign(2, options.weight); a.assign(3, options.ignore_index); a.assign(4, options.reduction); a.assign(5, options.label_smoothing); return to_value(everygrad::cross_entropy(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_dropout_0[] = {parameter<Tensor>("input", true), parameter<double>("p", false), parameter<bool>("training", false)};
constexpr Overload k_F_dropout[] = {{k_F_dropout_0, [](const Arguments& a) { return to_value(everygrad::dropout(a.get<Tensor>(0), a.get<double>(1, 0.5), a.get<bool>(2, true))); }}};
constexpr Parameter k_F_embedding_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<int64_t>>("padding_idx", false)};
constexpr Overload k_F_embedding[] = {{k_F_embedding_0, [](const Arguments& a) { return to_value(everygrad::embedding(a.get<Tensor>(0), a.get<Tensor>(1), a.get<std::optional<int64_t>>(2, {}))); }}};
constexpr Parameter k_F_gelu_0[] = {parameter<Tensor>("input", true), parameter<std::string_view>("approximate", false)};
constexpr Overload k_F_gelu[] = {{k_F_gelu_0, [](const Arguments& a) { return to_value(everygrad::gelu(a.get<Tensor>(0), a.get<std::string_view>(1, "none"))); }}};
constexpr Parameter k_F_layer_norm_0[] = {parameter<Tensor>("input", true), parameter<IntList>("normalized_shape", true), parameter<std::optional<Tensor>>("weight", false), parameter<std::optional<Tensor>>("bias", false), parameter<double>("eps", false)};
constexpr Overload k_F_layer_norm[] = {{k_F_layer_norm_0, [](const Arguments& a) { LayerNormOptions options; a.assign(2, options.weight); a.assign(3, options.bias); a.assign(4, options.eps); return to_value(everygrad::layer_norm(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_F_linear_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("weight", true), parameter<std::optional<Tensor>>("bias", false)};
constexpr Overload k_F_linear[] = {{k_F_linear_0, [](const Arguments& a) { return to_value(everygrad::linear(a.get<Tensor>(0), a.get<Tensor>(1), a.get<OptionalTensor>(2, {}))); }}};
constexpr Parameter k_F_log_softmax_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true)};
constexpr Overload k_F_log_softmax[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::log_softmax(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Parameter k_F_max_pool2d_0[] = {parameter<Tensor>("input", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false)};
constexpr Overload k_F_max_pool2d[] = {{k_F_max_pool2d_0, [](const Arguments& a) { MaxPoolOptions options; a.assign(2, options.stride); a.assign(3, options.padding); a.assign(4, options.dilation); a.assign(5, options.ceil_mode); return to_value(everygrad::max_pool2d(a.get<Tensor>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_F_mse_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::string_view>("reduction", false)};
constexpr Overload k_F_mse_loss[] = {{k_F_mse_loss_0, [](const Arguments& a) { return to_value(everygrad::mse_loss(a.get<Tensor>(0), a.get<Tensor>(1), a.get<std::string_view>(2, "mean"))); }}};
constexpr Parameter k_F_nll_loss_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("target", true), parameter<std::optional<Tensor>>("weight", false), parameter<int64_t>("ignore_index", false), parameter<std::string_view>("reduction", false)};
constexpr Overload k_F_nll_loss[] = {{k_F_nll_loss_0, [](const Arguments& a) { NllLossOptions options; a.assign(2, options.weight); a.assign(3, options.ignore_index); a.assign(4, options.reduction); return to_value(everygrad::nll_loss(a.get<Tensor>(0), a.get<Tensor>(1), options)); }}};
constexpr Parameter k_F_pad_0[] = {parameter<Tensor>("input", true), parameter<IntList>("pad", true), parameter<std::string_view>("mode", false), parameter<Scalar>("value", false)};
constexpr Overload k_F_pad[] = {{k_F_pad_0, [](const Arguments& a) { return to_value(everygrad::pad(a.get<Tensor>(0), a.get<IntList>(1), a.get<std::string_view>(2, "constant"), a.get<Scalar>(3, 0))); }}};
constexpr Parameter k_F_relu_0[] = {parameter<Tensor>("input", true)};
constexpr Overload k_F_relu[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::relu(a.get<Tensor>(0))); }}};
constexpr Parameter k_F_scaled_dot_product_attention_0[] = {parameter<Tensor>("query", true), parameter<Tensor>("key", true), parameter<Tensor>("value", true), parameter<std::optional<Tensor>>("attn_mask", false), parameter<double>("dropout_p", false), parameter<bool>("is_causal", false), parameter<std::optional<double>>("scale", false)};
constexpr Overload k_F_scaled_dot_product_attention[] = {{k_F_scaled_dot_product_attention_0, [](const Arguments& a) { AttentionOptions options; a.assign(3, options.attn_mask); a.assign(4, options.dropout_p); a.assign(5, options.is_causal); a.assign(6, options.scale); return to_value(everygrad::scaled_dot_product_attention(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Tensor>(2), options)); }}};
constexpr Overload k_F_sigmoid[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::sigmoid(a.get<Tensor>(0))); }}};
constexpr Overload k_F_softmax[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::softmax(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Overload k_F_tanh[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::tanh(a.get<Tensor>(0))); }}};
constexpr Parameter k_Tensor_backward_0[] = {parameter<Tensor>("self", true), parameter<Tensor>("gradient", false), parameter<std::optional<bool>>("retain_graph", false), parameter<bool>("create_graph", false)};
constexpr Overload k_Tensor_backward[] = {{k_Tensor_backward_0, [](const Arguments& a) { a.get<Tensor>(0).backward(a.get<Tensor>(1, {}), a.get<std::optional<bool>>(2, {}), a.get<bool>(3, false)); return kNone; }}};
constexpr Parameter k_Tensor_device_0[] = {parameter<Tensor>("self", true)};
constexpr Overload k_Tensor_device[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).device()); }}};
constexpr Overload k_Tensor_dtype[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).dtype()); }}};
constexpr Overload k_Tensor_grad[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).grad()); }}};
constexpr Overload k_Tensor_is_leaf[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).is_leaf()); }}};
constexpr Overload k_Tensor_read_bytes[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).read_bytes(), a.owner()); }}};
constexpr Overload k_Tensor_requires_grad[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad()); }}};
constexpr Parameter k_Tensor_requires_grad_in_place_0[] = {parameter<Tensor>("self", true), parameter<bool>("requires_grad", false)};
constexpr Overload k_Tensor_requires_grad_in_place[] = {{k_Tensor_requires_grad_in_place_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad_(a.get<bool>(1, true))); }}};
constexpr Parameter k_Tensor_set_grad_0[] = {parameter<Tensor>("self", true), parameter<std::optional<Tensor>>("grad", true)};
constexpr Overload k_Tensor_set_grad[] = {{k_Tensor_set_grad_0, [](const Arguments& a) { a.get<Tensor>(0).set_grad(a.get<OptionalTensor>(1)); return kNone; }}};
constexpr Overload k_Tensor_shape[] = {{k_Tensor_device_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).shape()); }}};
constexpr Parameter k_Tensor_size_0[] = {parameter<Tensor>("self", true), parameter<int64_t>("dim", true)};
constexpr Overload k_Tensor_size[] = {{k_Tensor_size_0, [](const Arguments& a) { return to_value(a.get<Tensor>(0).size(a.get<int64_t>(1))); }}};
constexpr Overload k_abs[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::abs(a.get<Tensor>(0))); }}};
constexpr Parameter k_add_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<Scalar>("alpha", false)};
constexpr Overload k_add[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::add(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Overload k_add_in_place[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::add_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Parameter k_amax_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false)};
constexpr Overload k_amax[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::amax(a.get<Tensor>(0), a.get<IntList>(1, {}), a.get<bool>(2, false))); }}};
constexpr Overload k_amin[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::amin(a.get<Tensor>(0), a.get<IntList>(1, {}), a.get<bool>(2, false))); }}};
constexpr Parameter k_arange_0[] = {parameter<Scalar>("end", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Parameter k_arange_1[] = {parameter<Scalar>("start", true), parameter<Scalar>("end", true), parameter<Scalar>("step", false), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_arange[] = {{k_arange_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), options)); }}, {k_arange_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::arange(a.get<Scalar>(0), a.get<Scalar>(1), a.get<Scalar>(2, 1), options)); }}};
constexpr Parameter k_argmax_0[] = {parameter<Tensor>("input", true), parameter<std::optional<int64_t>>("dim", false), parameter<bool>("keepdim", false)};
constexpr Overload k_argmax[] = {{k_argmax_0, [](const Arguments& a) { return to_value(everygrad::argmax(a.get<Tensor>(0), a.get<std::optional<int64_t>>(1, {}), a.get<bool>(2, false))); }}};
constexpr Overload k_argmin[] = {{k_argmax_0, [](const Arguments& a) { return to_value(everygrad::argmin(a.get<Tensor>(0), a.get<std::optional<int64_t>>(1, {}), a.get<bool>(2, false))); }}};
constexpr Parameter k_cat_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<int64_t>("dim", false)};
constexpr Overload k_cat[] = {{k_cat_0, [](const Arguments& a) { return to_value(everygrad::cat(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_chunk_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("chunks", true), parameter<int64_t>("dim", false)};
constexpr Overload k_chunk[] = {{k_chunk_0, [](const Arguments& a) { return to_value(everygrad::chunk(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }}};
constexpr Parameter k_clamp_0[] = {parameter<Tensor>("input", true), parameter<Operand>("min", false), parameter<Operand>("max", false)};
constexpr Overload k_clamp[] = {{k_clamp_0, [](const Arguments& a) { return to_value(everygrad::clamp(a.get<Tensor>(0), a.get<Operand>(1, {}), a.get<Operand>(2, {}))); }}};
constexpr Overload k_clone[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::clone(a.get<Tensor>(0))); }}};
constexpr Overload k_contiguous[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::contiguous(a.get<Tensor>(0))); }}};
constexpr Parameter k_copy_in_place_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("src", true)};
constexpr Overload k_copy_in_place[] = {{k_copy_in_place_0, [](const Arguments& a) { return to_value(everygrad::copy_(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_cos[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::cos(a.get<Tensor>(0))); }}};
constexpr Overload k_cumsum[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::cumsum(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Parameter k_data_DataLoader_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false)};
constexpr Overload k_data_DataLoader[] = {{k_data_DataLoader_0, [](const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<std::vector<Tensor>>(0), options)); }}};
constexpr Parameter k_data_DataLoader_begin_epoch_0[] = {parameter<data::DataLoader>("self", true)};
constexpr Overload k_data_DataLoader_begin_epoch[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { a.get<data::DataLoader>(0).begin_epoch(); return kNone; }}};
constexpr Parameter k_data_DataLoader_load_state_dict_0[] = {parameter<data::DataLoader>("self", true), parameter<Numbers>("state_dict", true)};
constexpr Overload k_data_DataLoader_load_state_dict[] = {{k_data_DataLoader_load_state_dict_0, [](const Arguments& a) { a.get<data::DataLoader>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }}};
constexpr Overload k_data_DataLoader_next[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).next()); }}};
constexpr Overload k_data_DataLoader_size[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).size()); }}};
constexpr Overload k_data_DataLoader_state_dict[] = {{k_data_DataLoader_begin_epoch_0, [](const Arguments& a) { return to_value(a.get<data::DataLoader>(0).state_dict()); }}};
constexpr Overload k_data_pace[] = {{{}, [](const Arguments& a) { return to_value(everygrad::data::pace(), a.owner()); }}};
constexpr Parameter k_data_read_idx_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_data_read_idx[] = {{k_data_read_idx_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::data::read_idx(a.get<std::span<const std::byte>>(0), options)); }}};
constexpr Overload k_detach[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::detach(a.get<Tensor>(0))); }}};
constexpr Parameter k_div_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true), parameter<std::optional<std::string_view>>("rounding_mode", false)};
constexpr Overload k_div[] = {{k_div_0, [](const Arguments& a) { return to_value(everygrad::div(a.get<Tensor>(0), a.get<Operand>(1), a.get<std::optional<std::string_view>>(2, {}))); }}};
constexpr Overload k_div_in_place[] = {{k_div_0, [](const Arguments& a) { return to_value(everygrad::div_(a.get<Tensor>(0), a.get<Operand>(1), a.get<std::optional<std::string_view>>(2, {}))); }}};
constexpr Parameter k_eq_0[] = {parameter<Tensor>("input", true), parameter<Operand>("other", true)};
constexpr Overload k_eq[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::eq(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_erf[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::erf(a.get<Tensor>(0))); }}};
constexpr Overload k_exp[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::exp(a.get<Tensor>(0))); }}};
constexpr Parameter k_expand_0[] = {parameter<Tensor>("input", true), parameter<IntList>("size", true)};
constexpr Overload k_expand[] = {{k_expand_0, [](const Arguments& a) { return to_value(everygrad::expand(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_fill_in_place_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("value", true)};
constexpr Overload k_fill_in_place[] = {{k_fill_in_place_0, [](const Arguments& a) { return to_value(everygrad::fill_(a.get<Tensor>(0), a.get<Scalar>(1))); }}};
constexpr Parameter k_flatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
constexpr Overload k_flatten[] = {{k_flatten_0, [](const Arguments& a) { return to_value(everygrad::flatten(a.get<Tensor>(0), a.get<int64_t>(1, 0), a.get<int64_t>(2, -1))); }}};
constexpr Parameter k_flip_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dims", true)};
constexpr Overload k_flip[] = {{k_flip_0, [](const Arguments& a) { return to_value(everygrad::flip(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_floor[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::floor(a.get<Tensor>(0))); }}};
constexpr Parameter k_full_0[] = {parameter<IntList>("size", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_full[] = {{k_full_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full(a.get<IntList>(0), a.get<Scalar>(1), options)); }}};
constexpr Parameter k_full_like_0[] = {parameter<Tensor>("input", true), parameter<Scalar>("fill_value", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_full_like[] = {{k_full_like_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::full_like(a.get<Tensor>(0), a.get<Scalar>(1), options)); }}};
constexpr Parameter k_gather_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true)};
constexpr Overload k_gather[] = {{k_gather_0, [](const Arguments& a) { return to_value(everygrad::gather(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }}};
constexpr Overload k_ge[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::ge(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_gt[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::gt(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_host_device_id_0[] = {parameter<Device>("device", true)};
constexpr Overload k_host_device_id[] = {{k_host_device_id_0, [](const Arguments& a) { return to_value(everygrad::host::device_id(a.get<Device>(0))); }}};
constexpr Overload k_host_enter_scope[] = {{{}, [](const Arguments&) { everygrad::host::enter_scope(); return kNone; }}};
constexpr Parameter k_host_from_buffer_0[] = {parameter<uint64_t>("buffer", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_host_from_buffer[] = {{k_host_from_buffer_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::host::from_buffer(a.get<uint64_t>(0), a.get<IntList>(1), options)); }}};
constexpr Parameter k_host_group_options_0[] = {parameter<optim::Optimizer>("optimizer", true)};
constexpr Overload k_host_group_options[] = {{k_host_group_options_0, [](const Arguments& a) { return to_value(everygrad::host::group_options(a.get<optim::Optimizer>(0))); }}};
constexpr Parameter k_host_group_params_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<uint64_t>("group", true)};
constexpr Overload k_host_group_params[] = {{k_host_group_params_0, [](const Arguments& a) { return to_value(everygrad::host::group_params(a.get<optim::Optimizer>(0), a.get<uint64_t>(1))); }}};
constexpr Overload k_host_leave_scope[] = {{{}, [](const Arguments&) { everygrad::host::leave_scope(); return kNone; }}};
constexpr Parameter k_host_members_0[] = {parameter<eg_value>("module", true)};
constexpr Overload k_host_members[] = {{k_host_members_0, [](const Arguments& a) { return to_value(everygrad::host::members(a.get<eg_value>(0))); }}};
constexpr Parameter k_host_move_to_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<Device>("device", true)};
constexpr Overload k_host_move_to[] = {{k_host_move_to_0, [](const Arguments& a) { everygrad::host::move_to(a.get<std::vector<Tensor>>(0), a.get<Device>(1)); return kNone; }}};
constexpr Parameter k_host_new_leaf_0[] = {parameter<Tensor>("data", true), parameter<bool>("requires_grad", true)};
constexpr Overload k_host_new_leaf[] = {{k_host_new_leaf_0, [](const Arguments& a) { return to_value(everygrad::host::new_leaf(a.get<Tensor>(0), a.get<bool>(1))); }}};
constexpr Parameter k_host_open_device_0[] = {parameter<std::optional<std::string>>("device", false), parameter<uint64_t>("adopted", false), parameter<std::optional<std::string>>("api", false), parameter<std::string>("adapter", false), parameter<std::string>("power_preference", false), parameter<uint64_t>("threads", false), parameter<uint64_t>("memory_budget", false), parameter<bool>("default_limits", false), parameter<bool>("autotune", false), parameter<std::string>("cache", false)};
constexpr Overload k_host_open_device[] = {{k_host_open_device_0, [](const Arguments& a) { host::OpenOptions options; a.assign(0, options.device); a.assign(1, options.adopted); a.assign(2, options.api); a.assign(3, options.adapter); a.assign(4, options.power_preference); a.assign(5, options.threads); a.assign(6, options.memory_budget); a.assign(7, options.default_limits); a.assign(8, options.autotune); a.assign(9, options.cache); return to_value(everygrad::host::open_device(options), a.owner()); }}};
constexpr Parameter k_host_run_kernel_0[] = {parameter<std::string>("name", true), parameter<std::string>("wgsl", true), parameter<std::vector<Tensor>>("inputs", true), parameter<std::vector<IntList>>("shapes", true), parameter<std::vector<DType>>("dtypes", true), parameter<IntList>("workgroups", true), parameter<std::vector<int64_t>>("ints", false), parameter<std::vector<double>>("floats", false), parameter<host::KernelFunction>("fallback", false), parameter<host::KernelFunction>("backward", false)};
constexpr Overload k_host_run_kernel[] = {{k_host_run_kernel_0, [](const Arguments& a) { return to_value(everygrad::host::run_kernel(a.get<std::string>(0), a.get<std::string>(1), a.get<std::vector<Tensor>>(2), a.get<std::vector<IntList>>(3), a.get<std::vector<DType>>(4), a.get<IntList>(5), a.get<std::vector<int64_t>>(6, {}), a.get<std::vector<double>>(7, {}), a.get<host::KernelFunction>(8, {}), a.get<host::KernelFunction>(9, {}))); }}};
constexpr Parameter k_host_share_buffer_0[] = {parameter<Tensor>("tensor", true)};
constexpr Overload k_host_share_buffer[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::host::share_buffer(a.get<Tensor>(0)), a.owner()); }}};
constexpr Parameter k_host_tensor_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::string_view>("element", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_host_tensor[] = {{k_host_tensor_0, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::host::tensor(a.get<std::span<const std::byte>>(0), a.get<std::string_view>(1), a.get<IntList>(2), options)); }}};
constexpr Overload k_host_tensor_id[] = {{k_host_share_buffer_0, [](const Arguments& a) { return to_value(everygrad::host::tensor_id(a.get<Tensor>(0))); }}};
constexpr Overload k_host_webgpu_device[] = {{k_host_device_id_0, [](const Arguments& a) { return to_value(everygrad::host::webgpu_device(a.get<Device>(0))); }}};
constexpr Parameter k_host_zero_grad_0[] = {parameter<std::vector<Tensor>>("parameters", true), parameter<bool>("set_to_none", false)};
constexpr Overload k_host_zero_grad[] = {{k_host_zero_grad_0, [](const Arguments& a) { everygrad::host::zero_grad(a.get<std::vector<Tensor>>(0), a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_index_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("source", true), parameter<Scalar>("alpha", false)};
constexpr Overload k_index_add[] = {{k_index_add_0, [](const Arguments& a) { return to_value(everygrad::index_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3), a.get<Scalar>(4, 1))); }}};
constexpr Overload k_index_select[] = {{k_gather_0, [](const Arguments& a) { return to_value(everygrad::index_select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2))); }}};
constexpr Parameter k_io_load_safetensors_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::optional<Device>>("device", false)};
constexpr Overload k_io_load_safetensors[] = {{k_io_load_safetensors_0, [](const Arguments& a) { io::LoadOptions options; a.assign(1, options.device); return to_value(everygrad::io::load_safetensors(a.get<std::span<const std::byte>>(0), options)); }}};
constexpr Parameter k_io_save_safetensors_0[] = {parameter<StateDict>("tensors", true), parameter<io::Metadata>("metadata", false)};
constexpr Overload k_io_save_safetensors[] = {{k_io_save_safetensors_0, [](const Arguments& a) { return to_value(everygrad::io::save_safetensors(a.get<StateDict>(0), a.get<io::Metadata>(1, {})), a.owner()); }}};
constexpr Overload k_is_grad_enabled[] = {{{}, [](const Arguments&) { return to_value(everygrad::is_grad_enabled()); }}};
constexpr Overload k_isnan[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::isnan(a.get<Tensor>(0))); }}};
constexpr Overload k_le[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::le(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_lerp_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("end", true), parameter<Operand>("weight", true)};
constexpr Overload k_lerp[] = {{k_lerp_0, [](const Arguments& a) { return to_value(everygrad::lerp(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Overload k_log[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::log(a.get<Tensor>(0))); }}};
constexpr Parameter k_logical_and_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("other", true)};
constexpr Overload k_logical_and[] = {{k_logical_and_0, [](const Arguments& a) { return to_value(everygrad::logical_and(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_logical_not[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::logical_not(a.get<Tensor>(0))); }}};
constexpr Overload k_logical_or[] = {{k_logical_and_0, [](const Arguments& a) { return to_value(everygrad::logical_or(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_logsumexp_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true), parameter<bool>("keepdim", false)};
constexpr Overload k_logsumexp[] = {{k_logsumexp_0, [](const Arguments& a) { return to_value(everygrad::logsumexp(a.get<Tensor>(0), a.get<IntList>(1), a.get<bool>(2, false))); }}};
constexpr Overload k_lt[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::lt(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_manual_seed_0[] = {parameter<uint64_t>("seed", true)};
constexpr Overload k_manual_seed[] = {{k_manual_seed_0, [](const Arguments& a) { everygrad::manual_seed(a.get<uint64_t>(0)); return kNone; }}};
constexpr Parameter k_masked_fill_0[] = {parameter<Tensor>("input", true), parameter<Tensor>("mask", true), parameter<Operand>("value", true)};
constexpr Overload k_masked_fill[] = {{k_masked_fill_0, [](const Arguments& a) { return to_value(everygrad::masked_fill(a.get<Tensor>(0), a.get<Tensor>(1), a.get<Operand>(2))); }}};
constexpr Overload k_matmul[] = {{k_logical_and_0, [](const Arguments& a) { return to_value(everygrad::matmul(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Parameter k_max_1[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<bool>("keepdim", false)};
constexpr Overload k_max[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0))); }}, {k_max_1, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }}, {k_logical_and_0, [](const Arguments& a) { return to_value(everygrad::max(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_maximum[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::maximum(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_mean[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::mean(a.get<Tensor>(0), a.get<IntList>(1, {}), a.get<bool>(2, false))); }}};
constexpr Overload k_min[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0))); }}, {k_max_1, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }}, {k_logical_and_0, [](const Arguments& a) { return to_value(everygrad::min(a.get<Tensor>(0), a.get<Tensor>(1))); }}};
constexpr Overload k_minimum[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::minimum(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_models_CNN_0[] = {parameter<int64_t>("in_channels", false), parameter<IntList>("image_size", false), parameter<int64_t>("num_classes", false)};
constexpr Overload k_models_CNN[] = {{k_models_CNN_0, [](const Arguments& a) { models::CNNOptions options; a.assign(0, options.in_channels); a.assign(1, options.image_size); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::CNN(options)); }}};
constexpr Parameter k_models_CNN_forward_0[] = {parameter<models::CNN>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_CNN_forward[] = {{k_models_CNN_forward_0, [](const Arguments& a) { return to_value(a.get<models::CNN>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_GPT_0[] = {parameter<int64_t>("block_size", false), parameter<int64_t>("vocab_size", false), parameter<int64_t>("n_layer", false), parameter<int64_t>("n_head", false), parameter<int64_t>("n_embd", false), parameter<double>("dropout", false), parameter<bool>("bias", false), parameter<bool>("tie_weights", false), parameter<bool>("lm_head_bias", false), parameter<std::string_view>("approximate", false)};
constexpr Overload k_models_GPT[] = {{k_models_GPT_0, [](const Arguments& a) { models::GPTOptions options; a.assign(0, options.block_size); a.assign(1, options.vocab_size); a.assign(2, options.n_layer); a.assign(3, options.n_head); a.assign(4, options.n_embd); a.assign(5, options.dropout); a.assign(6, options.bias); a.assign(7, options.tie_weights); a.assign(8, options.lm_head_bias); a.assign(9, options.approximate); return a.adopt<nn::Module>(new models::GPT(options)); }}};
constexpr Parameter k_models_GPT_forward_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_GPT_forward[] = {{k_models_GPT_forward_0, [](const Arguments& a) { return to_value(a.get<models::GPT>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_GPT_generate_0[] = {parameter<models::GPT>("self", true), parameter<Tensor>("input", true), parameter<int64_t>("max_new_tokens", true), parameter<double>("temperature", false), parameter<std::optional<int64_t>>("top_k", false)};
constexpr Overload k_models_GPT_generate[] = {{k_models_GPT_generate_0, [](const Arguments& a) { models::GenerateOptions options; a.assign(3, options.temperature); a.assign(4, options.top_k); return to_value(a.get<models::GPT>(0).generate(a.get<Tensor>(1), a.get<int64_t>(2), options), a.owner()); }}};
constexpr Parameter k_models_MLP_0[] = {parameter<int64_t>("in_features", false), parameter<IntList>("hidden_features", false), parameter<int64_t>("num_classes", false)};
constexpr Overload k_models_MLP[] = {{k_models_MLP_0, [](const Arguments& a) { models::MLPOptions options; a.assign(0, options.in_features); a.assign(1, options.hidden_features); a.assign(2, options.num_classes); return a.adopt<nn::Module>(new models::MLP(options)); }}};
constexpr Parameter k_models_MLP_forward_0[] = {parameter<models::MLP>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_MLP_forward[] = {{k_models_MLP_forward_0, [](const Arguments& a) { return to_value(a.get<models::MLP>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_models_ResNet18_0[] = {parameter<int64_t>("num_classes", false), parameter<int64_t>("in_channels", false), parameter<bool>("small_images", false)};
constexpr Overload k_models_ResNet18[] = {{k_models_ResNet18_0, [](const Arguments& a) { models::ResNet18Options options; a.assign(0, options.num_classes); a.assign(1, options.in_channels); a.assign(2, options.small_images); return a.adopt<nn::Module>(new models::ResNet18(options)); }}};
constexpr Parameter k_models_ResNet18_forward_0[] = {parameter<models::ResNet18>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_models_ResNet18_forward[] = {{k_models_ResNet18_forward_0, [](const Arguments& a) { return to_value(a.get<models::ResNet18>(0).forward(a.get<Tensor>(1))); }}};
constexpr Overload k_mul[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::mul(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_mul_in_place[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::mul_(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Parameter k_narrow_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("start", true), parameter<int64_t>("length", true)};
constexpr Overload k_narrow[] = {{k_narrow_0, [](const Arguments& a) { return to_value(everygrad::narrow(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2), a.get<int64_t>(3))); }}};
constexpr Overload k_ne[] = {{k_eq_0, [](const Arguments& a) { return to_value(everygrad::ne(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_neg[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::neg(a.get<Tensor>(0))); }}};
constexpr Parameter k_nn_AdaptiveAvgPool2d_0[] = {parameter<IntList>("output_size", true)};
constexpr Overload k_nn_AdaptiveAvgPool2d[] = {{k_nn_AdaptiveAvgPool2d_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::AdaptiveAvgPool2d(a.get<IntList>(0))); }}};
constexpr Parameter k_nn_AdaptiveAvgPool2d_forward_0[] = {parameter<nn::AdaptiveAvgPool2d>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_AdaptiveAvgPool2d_forward[] = {{k_nn_AdaptiveAvgPool2d_forward_0, [](const Arguments& a) { return to_value(a.get<nn::AdaptiveAvgPool2d>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_AvgPool2d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<bool>("ceil_mode", false), parameter<bool>("count_include_pad", false), parameter<std::optional<int64_t>>("divisor_override", false)};
constexpr Overload k_nn_AvgPool2d[] = {{k_nn_AvgPool2d_0, [](const Arguments& a) { AvgPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.ceil_mode); a.assign(4, options.count_include_pad); a.assign(5, options.divisor_override); return a.adopt<nn::Module>(new nn::AvgPool2d(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_AvgPool2d_forward_0[] = {parameter<nn::AvgPool2d>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_AvgPool2d_forward[] = {{k_nn_AvgPool2d_forward_0, [](const Arguments& a) { return to_value(a.get<nn::AvgPool2d>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_BatchNorm2d_0[] = {parameter<int64_t>("num_features", true), parameter<double>("eps", false), parameter<double>("momentum", false), parameter<bool>("affine", false), parameter<bool>("track_running_stats", false)};
constexpr Overload k_nn_BatchNorm2d[] = {{k_nn_BatchNorm2d_0, [](const Arguments& a) { nn::BatchNorm2dOptions options; a.assign(1, options.eps); a.assign(2, options.momentum); a.assign(3, options.affine); a.assign(4, options.track_running_stats); return a.adopt<nn::Module>(new nn::BatchNorm2d(a.get<int64_t>(0), options)); }}};
constexpr Parameter k_nn_BatchNorm2d_forward_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_BatchNorm2d_forward[] = {{k_nn_BatchNorm2d_forward_0, [](const Arguments& a) { return to_value(a.get<nn::BatchNorm2d>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_BatchNorm2d_set_bias_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<std::optional<Tensor>>("bias", true)};
constexpr Overload k_nn_BatchNorm2d_set_bias[] = {{k_nn_BatchNorm2d_set_bias_0, [](const Arguments& a) { a.get<nn::BatchNorm2d>(0).bias = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_BatchNorm2d_set_num_batches_tracked_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<std::optional<Tensor>>("num_batches_tracked", true)};
constexpr Overload k_nn_BatchNorm2d_set_num_batches_tracked[] = {{k_nn_BatchNorm2d_set_num_batches_tracked_0, [](const Arguments& a) { a.get<nn::BatchNorm2d>(0).num_batches_tracked = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_BatchNorm2d_set_running_mean_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<std::optional<Tensor>>("running_mean", true)};
constexpr Overload k_nn_BatchNorm2d_set_running_mean[] = {{k_nn_BatchNorm2d_set_running_mean_0, [](const Arguments& a) { a.get<nn::BatchNorm2d>(0).running_mean = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_BatchNorm2d_set_running_var_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<std::optional<Tensor>>("running_var", true)};
constexpr Overload k_nn_BatchNorm2d_set_running_var[] = {{k_nn_BatchNorm2d_set_running_var_0, [](const Arguments& a) { a.get<nn::BatchNorm2d>(0).running_var = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_BatchNorm2d_set_weight_0[] = {parameter<nn::BatchNorm2d>("self", true), parameter<std::optional<Tensor>>("weight", true)};
constexpr Overload k_nn_BatchNorm2d_set_weight[] = {{k_nn_BatchNorm2d_set_weight_0, [](const Arguments& a) { a.get<nn::BatchNorm2d>(0).weight = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Conv2d_0[] = {parameter<int64_t>("in_channels", true), parameter<int64_t>("out_channels", true), parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<int64_t>("groups", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_Conv2d[] = {{k_nn_Conv2d_0, [](const Arguments& a) { nn::Conv2dOptions options; a.assign(3, options.stride); a.assign(4, options.padding); a.assign(5, options.dilation); a.assign(6, options.groups); a.assign(7, options.bias); return a.adopt<nn::Module>(new nn::Conv2d(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Parameter k_nn_Conv2d_forward_0[] = {parameter<nn::Conv2d>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Conv2d_forward[] = {{k_nn_Conv2d_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Conv2d>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Conv2d_set_bias_0[] = {parameter<nn::Conv2d>("self", true), parameter<std::optional<Tensor>>("bias", true)};
constexpr Overload k_nn_Conv2d_set_bias[] = {{k_nn_Conv2d_set_bias_0, [](const Arguments& a) { a.get<nn::Conv2d>(0).bias = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Conv2d_set_weight_0[] = {parameter<nn::Conv2d>("self", true), parameter<Tensor>("weight", true)};
constexpr Overload k_nn_Conv2d_set_weight[] = {{k_nn_Conv2d_set_weight_0, [](const Arguments& a) { a.get<nn::Conv2d>(0).weight = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Dropout_0[] = {parameter<double>("p", false)};
constexpr Overload k_nn_Dropout[] = {{k_nn_Dropout_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Dropout(a.get<double>(0, 0.5))); }}};
constexpr Parameter k_nn_Dropout_forward_0[] = {parameter<nn::Dropout>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Dropout_forward[] = {{k_nn_Dropout_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Dropout>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Embedding_0[] = {parameter<int64_t>("num_embeddings", true), parameter<int64_t>("embedding_dim", true), parameter<std::optional<int64_t>>("padding_idx", false)};
constexpr Overload k_nn_Embedding[] = {{k_nn_Embedding_0, [](const Arguments& a) { nn::EmbeddingOptions options; a.assign(2, options.padding_idx); return a.adopt<nn::Module>(new nn::Embedding(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_Embedding_forward_0[] = {parameter<nn::Embedding>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Embedding_forward[] = {{k_nn_Embedding_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Embedding>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Embedding_set_weight_0[] = {parameter<nn::Embedding>("self", true), parameter<Tensor>("weight", true)};
constexpr Overload k_nn_Embedding_set_weight[] = {{k_nn_Embedding_set_weight_0, [](const Arguments& a) { a.get<nn::Embedding>(0).weight = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Flatten_0[] = {parameter<int64_t>("start_dim", false), parameter<int64_t>("end_dim", false)};
constexpr Overload k_nn_Flatten[] = {{k_nn_Flatten_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Flatten(a.get<int64_t>(0, 1), a.get<int64_t>(1, -1))); }}};
constexpr Parameter k_nn_Flatten_forward_0[] = {parameter<nn::Flatten>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Flatten_forward[] = {{k_nn_Flatten_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Flatten>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_GELU_0[] = {parameter<std::string_view>("approximate", false)};
constexpr Overload k_nn_GELU[] = {{k_nn_GELU_0, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::GELU(a.get<std::string_view>(0, "none"))); }}};
constexpr Parameter k_nn_GELU_forward_0[] = {parameter<nn::GELU>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_GELU_forward[] = {{k_nn_GELU_forward_0, [](const Arguments& a) { return to_value(a.get<nn::GELU>(0).forward(a.get<Tensor>(1))); }}};
constexpr Overload k_nn_Identity[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::Identity()); }}};
constexpr Parameter k_nn_Identity_forward_0[] = {parameter<nn::Identity>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Identity_forward[] = {{k_nn_Identity_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Identity>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_LayerNorm_0[] = {parameter<IntList>("normalized_shape", true), parameter<double>("eps", false), parameter<bool>("elementwise_affine", false), parameter<bool>("bias", false)};
constexpr Overload k_nn_LayerNorm[] = {{k_nn_LayerNorm_0, [](const Arguments& a) { nn::LayerNormOptions options; a.assign(1, options.eps); a.assign(2, options.elementwise_affine); a.assign(3, options.bias); return a.adopt<nn::Module>(new nn::LayerNorm(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_LayerNorm_forward_0[] = {parameter<nn::LayerNorm>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_LayerNorm_forward[] = {{k_nn_LayerNorm_forward_0, [](const Arguments& a) { return to_value(a.get<nn::LayerNorm>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_LayerNorm_set_bias_0[] = {parameter<nn::LayerNorm>("self", true), parameter<std::optional<Tensor>>("bias", true)};
constexpr Overload k_nn_LayerNorm_set_bias[] = {{k_nn_LayerNorm_set_bias_0, [](const Arguments& a) { a.get<nn::LayerNorm>(0).bias = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_LayerNorm_set_weight_0[] = {parameter<nn::LayerNorm>("self", true), parameter<std::optional<Tensor>>("weight", true)};
constexpr Overload k_nn_LayerNorm_set_weight[] = {{k_nn_LayerNorm_set_weight_0, [](const Arguments& a) { a.get<nn::LayerNorm>(0).weight = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Linear_0[] = {parameter<int64_t>("in_features", true), parameter<int64_t>("out_features", true), parameter<bool>("bias", false)};
constexpr Overload k_nn_Linear[] = {{k_nn_Linear_0, [](const Arguments& a) { nn::LinearOptions options; a.assign(2, options.bias); return a.adopt<nn::Module>(new nn::Linear(a.get<int64_t>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_nn_Linear_forward_0[] = {parameter<nn::Linear>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Linear_forward[] = {{k_nn_Linear_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Linear>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Linear_set_bias_0[] = {parameter<nn::Linear>("self", true), parameter<std::optional<Tensor>>("bias", true)};
constexpr Overload k_nn_Linear_set_bias[] = {{k_nn_Linear_set_bias_0, [](const Arguments& a) { a.get<nn::Linear>(0).bias = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_Linear_set_weight_0[] = {parameter<nn::Linear>("self", true), parameter<Tensor>("weight", true)};
constexpr Overload k_nn_Linear_set_weight[] = {{k_nn_Linear_set_weight_0, [](const Arguments& a) { a.get<nn::Linear>(0).weight = a.get<Tensor>(1); return kNone; }}};
constexpr Parameter k_nn_MaxPool2d_0[] = {parameter<IntList>("kernel_size", true), parameter<IntList>("stride", false), parameter<IntList>("padding", false), parameter<IntList>("dilation", false), parameter<bool>("ceil_mode", false)};
constexpr Overload k_nn_MaxPool2d[] = {{k_nn_MaxPool2d_0, [](const Arguments& a) { MaxPoolOptions options; a.assign(1, options.stride); a.assign(2, options.padding); a.assign(3, options.dilation); a.assign(4, options.ceil_mode); return a.adopt<nn::Module>(new nn::MaxPool2d(a.get<IntList>(0), options)); }}};
constexpr Parameter k_nn_MaxPool2d_forward_0[] = {parameter<nn::MaxPool2d>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_MaxPool2d_forward[] = {{k_nn_MaxPool2d_forward_0, [](const Arguments& a) { return to_value(a.get<nn::MaxPool2d>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Module_load_state_dict_0[] = {parameter<nn::Module>("self", true), parameter<StateDict>("state_dict", true), parameter<bool>("strict", false), parameter<std::function<std::string(std::string&)>>("rename", false)};
constexpr Overload k_nn_Module_load_state_dict[] = {{k_nn_Module_load_state_dict_0, [](const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(a.get<nn::Module>(0).load_state_dict(a.get<StateDict>(1), options)); }}};
constexpr Parameter k_nn_Module_train_0[] = {parameter<nn::Module>("self", true), parameter<bool>("mode", false)};
constexpr Overload k_nn_Module_train[] = {{k_nn_Module_train_0, [](const Arguments& a) { a.get<nn::Module>(0).train(a.get<bool>(1, true)); return kNone; }}};
constexpr Overload k_nn_ReLU[] = {{{}, [](const Arguments& a) { return a.adopt<nn::Module>(new nn::ReLU()); }}};
constexpr Parameter k_nn_ReLU_forward_0[] = {parameter<nn::ReLU>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_ReLU_forward[] = {{k_nn_ReLU_forward_0, [](const Arguments& a) { return to_value(a.get<nn::ReLU>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_Sequential_forward_0[] = {parameter<nn::Sequential>("self", true), parameter<Tensor>("input", true)};
constexpr Overload k_nn_Sequential_forward[] = {{k_nn_Sequential_forward_0, [](const Arguments& a) { return to_value(a.get<nn::Sequential>(0).forward(a.get<Tensor>(1))); }}};
constexpr Parameter k_nn_load_state_dict_0[] = {parameter<StateDict>("destination", true), parameter<StateDict>("source", true), parameter<bool>("strict", false), parameter<std::function<std::string(std::string&)>>("rename", false)};
constexpr Overload k_nn_load_state_dict[] = {{k_nn_load_state_dict_0, [](const Arguments& a) { nn::LoadOptions options; a.assign(2, options.strict); a.assign(3, options.rename); return to_value(everygrad::nn::load_state_dict(a.get<StateDict>(0), a.get<StateDict>(1), options)); }}};
constexpr Parameter k_nn_utils_clip_grad_norm_in_place_0[] = {parameter<std::vector<Tensor>>("parameters", true), parameter<double>("max_norm", true), parameter<double>("norm_type", false)};
constexpr Overload k_nn_utils_clip_grad_norm_in_place[] = {{k_nn_utils_clip_grad_norm_in_place_0, [](const Arguments& a) { return to_value(everygrad::nn::utils::clip_grad_norm_(a.get<std::vector<Tensor>>(0), a.get<double>(1), a.get<double>(2, 2))); }}};
constexpr Parameter k_normal_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("mean", false), parameter<double>("std", false)};
constexpr Overload k_normal_in_place[] = {{k_normal_in_place_0, [](const Arguments& a) { return to_value(everygrad::normal_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Parameter k_ones_0[] = {parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_ones[] = {{k_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones(a.get<IntList>(0), options)); }}};
constexpr Parameter k_ones_like_0[] = {parameter<Tensor>("input", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_ones_like[] = {{k_ones_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::ones_like(a.get<Tensor>(0), options)); }}};
constexpr Parameter k_optim_Adam_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_Adam_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_Adam[] = {{k_optim_Adam_0, [](const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adam_1, [](const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Overload k_optim_AdamW[] = {{k_optim_Adam_0, [](const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_Adam_1, [](const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_Optimizer_add_param_group_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::ParamGroup>("param_group", true)};
constexpr Overload k_optim_Optimizer_add_param_group[] = {{k_optim_Optimizer_add_param_group_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).add_param_group(a.get<optim::ParamGroup>(1)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_load_state_dict_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::OptimizerState>("state_dict", true)};
constexpr Overload k_optim_Optimizer_load_state_dict[] = {{k_optim_Optimizer_load_state_dict_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).load_state_dict(a.get<optim::OptimizerState>(1)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true)};
constexpr Overload k_optim_Optimizer_option[] = {{k_optim_Optimizer_option_0, [](const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).option(a.get<int64_t>(1), a.get<std::string_view>(2))); }}};
constexpr Parameter k_optim_Optimizer_set_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true), parameter<double>("value", true)};
constexpr Overload k_optim_Optimizer_set_option[] = {{k_optim_Optimizer_set_option_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).set_option(a.get<int64_t>(1), a.get<std::string_view>(2), a.get<double>(3)); return kNone; }}};
constexpr Parameter k_optim_Optimizer_state_dict_0[] = {parameter<optim::Optimizer>("self", true)};
constexpr Overload k_optim_Optimizer_state_dict[] = {{k_optim_Optimizer_state_dict_0, [](const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).state_dict()); }}};
constexpr Overload k_optim_Optimizer_step[] = {{k_optim_Optimizer_state_dict_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).step(); return kNone; }}};
constexpr Parameter k_optim_Optimizer_zero_grad_0[] = {parameter<optim::Optimizer>("self", true), parameter<bool>("set_to_none", false)};
constexpr Overload k_optim_Optimizer_zero_grad[] = {{k_optim_Optimizer_zero_grad_0, [](const Arguments& a) { a.get<optim::Optimizer>(0).zero_grad(a.get<bool>(1, true)); return kNone; }}};
constexpr Parameter k_optim_SGD_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
constexpr Parameter k_optim_SGD_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
constexpr Overload k_optim_SGD[] = {{k_optim_SGD_0, [](const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<Tensor>>(0), options)); }}, {k_optim_SGD_1, [](const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<optim::ParamGroup>>(0), options)); }}};
constexpr Parameter k_optim_lr_scheduler_CosineAnnealingLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<int64_t>("t_max", true), parameter<double>("eta_min", false)};
constexpr Overload k_optim_lr_scheduler_CosineAnnealingLR[] = {{k_optim_lr_scheduler_CosineAnnealingLR_0, [](const Arguments& a) { optim::lr_scheduler::CosineAnnealingLROptions options; a.assign(2, options.eta_min); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::CosineAnnealingLR(a.get<optim::Optimizer>(0), a.get<int64_t>(1), options)); }}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_get_last_lr_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true)};
constexpr Overload k_optim_lr_scheduler_LRScheduler_get_last_lr[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).get_last_lr()); }}};
constexpr Overload k_optim_lr_scheduler_LRScheduler_last_epoch[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).last_epoch()); }}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_load_state_dict_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true), parameter<Numbers>("state_dict", true)};
constexpr Overload k_optim_lr_scheduler_LRScheduler_load_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_load_state_dict_0, [](const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }}};
constexpr Overload k_optim_lr_scheduler_LRScheduler_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).state_dict()); }}};
constexpr Overload k_optim_lr_scheduler_LRScheduler_step[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, [](const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).step(); return kNone; }}};
constexpr Parameter k_optim_lr_scheduler_LambdaLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::function<double(int64_t)>>("lr_lambda", true)};
constexpr Overload k_optim_lr_scheduler_LambdaLR[] = {{k_optim_lr_scheduler_LambdaLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LambdaLR(a.get<optim::Optimizer>(0), a.get<std::function<double(int64_t)>>(1))); }}};
constexpr Parameter k_optim_lr_scheduler_LinearLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("start_factor", false), parameter<double>("end_factor", false), parameter<int64_t>("total_iters", false)};
constexpr Overload k_optim_lr_scheduler_LinearLR[] = {{k_optim_lr_scheduler_LinearLR_0, [](const Arguments& a) { optim::lr_scheduler::LinearLROptions options; a.assign(1, options.start_factor); a.assign(2, options.end_factor); a.assign(3, options.total_iters); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LinearLR(a.get<optim::Optimizer>(0), options)); }}};
constexpr Parameter k_optim_lr_scheduler_OneCycleLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("max_lr", true), parameter<std::optional<int64_t>>("total_steps", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps_per_epoch", false), parameter<double>("pct_start", false), parameter<std::string_view>("anneal_strategy", false), parameter<bool>("cycle_momentum", false), parameter<double>("base_momentum", false), parameter<double>("max_momentum", false), parameter<double>("div_factor", false), parameter<double>("final_div_factor", false), parameter<bool>("three_phase", false)};
constexpr Overload k_optim_lr_scheduler_OneCycleLR[] = {{k_optim_lr_scheduler_OneCycleLR_0, [](const Arguments& a) { optim::lr_scheduler::OneCycleLROptions options; a.assign(2, options.total_steps); a.assign(3, options.epochs); a.assign(4, options.steps_per_epoch); a.assign(5, options.pct_start); a.assign(6, options.anneal_strategy); a.assign(7, options.cycle_momentum); a.assign(8, options.base_momentum); a.assign(9, options.max_momentum); a.assign(10, options.div_factor); a.assign(11, options.final_div_factor); a.assign(12, options.three_phase); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::OneCycleLR(a.get<optim::Optimizer>(0), a.get<double>(1), options)); }}};
constexpr Parameter k_optim_lr_scheduler_SequentialLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<optim::lr_scheduler::LRScheduler*>>("schedulers", true), parameter<IntList>("milestones", true)};
constexpr Overload k_optim_lr_scheduler_SequentialLR[] = {{k_optim_lr_scheduler_SequentialLR_0, [](const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::SequentialLR(a.get<optim::Optimizer>(0), a.get<std::vector<optim::lr_scheduler::LRScheduler*>>(1), a.get<IntList>(2))); }}};
constexpr Overload k_permute[] = {{k_flip_0, [](const Arguments& a) { return to_value(everygrad::permute(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_pow_0[] = {parameter<Tensor>("input", true), parameter<Operand>("exponent", true)};
constexpr Overload k_pow[] = {{k_pow_0, [](const Arguments& a) { return to_value(everygrad::pow(a.get<Tensor>(0), a.get<Operand>(1))); }}};
constexpr Overload k_prod[] = {{k_argmax_0, [](const Arguments& a) { return to_value(everygrad::prod(a.get<Tensor>(0), a.get<std::optional<int64_t>>(1, {}), a.get<bool>(2, false))); }}};
constexpr Overload k_rand[] = {{k_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::rand(a.get<IntList>(0), options)); }}};
constexpr Parameter k_randint_0[] = {parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Parameter k_randint_1[] = {parameter<int64_t>("low", true), parameter<int64_t>("high", true), parameter<IntList>("size", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
constexpr Overload k_randint[] = {{k_randint_0, [](const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<IntList>(1), options)); }}, {k_randint_1, [](const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::randint(a.get<int64_t>(0), a.get<int64_t>(1), a.get<IntList>(2), options)); }}};
constexpr Overload k_randn[] = {{k_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::randn(a.get<IntList>(0), options)); }}};
constexpr Overload k_reciprocal[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::reciprocal(a.get<Tensor>(0))); }}};
constexpr Parameter k_reshape_0[] = {parameter<Tensor>("input", true), parameter<IntList>("shape", true)};
constexpr Overload k_reshape[] = {{k_reshape_0, [](const Arguments& a) { return to_value(everygrad::reshape(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_rsqrt[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::rsqrt(a.get<Tensor>(0))); }}};
constexpr Parameter k_scatter_add_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<Tensor>("index", true), parameter<Tensor>("src", true)};
constexpr Overload k_scatter_add[] = {{k_scatter_add_0, [](const Arguments& a) { return to_value(everygrad::scatter_add(a.get<Tensor>(0), a.get<int64_t>(1), a.get<Tensor>(2), a.get<Tensor>(3))); }}};
constexpr Parameter k_select_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<int64_t>("index", true)};
constexpr Overload k_select[] = {{k_select_0, [](const Arguments& a) { return to_value(everygrad::select(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }}};
constexpr Parameter k_set_debug_mode_0[] = {parameter<bool>("enabled", true)};
constexpr Overload k_set_debug_mode[] = {{k_set_debug_mode_0, [](const Arguments& a) { everygrad::set_debug_mode(a.get<bool>(0)); return kNone; }}};
constexpr Overload k_set_default_device[] = {{k_host_device_id_0, [](const Arguments& a) { everygrad::set_default_device(a.get<Device>(0)); return kNone; }}};
constexpr Overload k_set_grad_enabled[] = {{k_set_debug_mode_0, [](const Arguments& a) { everygrad::set_grad_enabled(a.get<bool>(0)); return kNone; }}};
constexpr Overload k_sign[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::sign(a.get<Tensor>(0))); }}};
constexpr Overload k_sin[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::sin(a.get<Tensor>(0))); }}};
constexpr Parameter k_sort_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false), parameter<bool>("descending", false), parameter<bool>("stable", false)};
constexpr Overload k_sort[] = {{k_sort_0, [](const Arguments& a) { return to_value(everygrad::sort(a.get<Tensor>(0), a.get<int64_t>(1, -1), a.get<bool>(2, false), a.get<bool>(3, false))); }}};
constexpr Parameter k_split_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("split_size", true), parameter<int64_t>("dim", false)};
constexpr Parameter k_split_1[] = {parameter<Tensor>("input", true), parameter<IntList>("split_size", true), parameter<int64_t>("dim", false)};
constexpr Overload k_split[] = {{k_split_0, [](const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2, 0))); }}, {k_split_1, [](const Arguments& a) { return to_value(everygrad::split(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }}};
constexpr Overload k_sqrt[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::sqrt(a.get<Tensor>(0))); }}};
constexpr Overload k_square[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::square(a.get<Tensor>(0))); }}};
constexpr Parameter k_squeeze_1[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", true)};
constexpr Overload k_squeeze[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0))); }}, {k_squeeze_1, [](const Arguments& a) { return to_value(everygrad::squeeze(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Overload k_stack[] = {{k_cat_0, [](const Arguments& a) { return to_value(everygrad::stack(a.get<std::vector<Tensor>>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_sub[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::sub(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Overload k_sub_in_place[] = {{k_add_0, [](const Arguments& a) { return to_value(everygrad::sub_(a.get<Tensor>(0), a.get<Operand>(1), a.get<Scalar>(2, 1))); }}};
constexpr Overload k_sum[] = {{k_amax_0, [](const Arguments& a) { return to_value(everygrad::sum(a.get<Tensor>(0), a.get<IntList>(1, {}), a.get<bool>(2, false))); }}};
constexpr Overload k_synchronize[] = {{{}, [](const Arguments& a) { return to_value(everygrad::synchronize(), a.owner()); }}};
constexpr Overload k_t[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::t(a.get<Tensor>(0))); }}};
constexpr Parameter k_to_0[] = {parameter<Tensor>("input", true), parameter<DType>("dtype", true)};
constexpr Parameter k_to_1[] = {parameter<Tensor>("input", true), parameter<Device>("device", true)};
constexpr Overload k_to[] = {{k_to_0, [](const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<DType>(1))); }}, {k_to_1, [](const Arguments& a) { return to_value(everygrad::to(a.get<Tensor>(0), a.get<Device>(1))); }}};
constexpr Parameter k_transpose_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim0", true), parameter<int64_t>("dim1", true)};
constexpr Overload k_transpose[] = {{k_transpose_0, [](const Arguments& a) { return to_value(everygrad::transpose(a.get<Tensor>(0), a.get<int64_t>(1), a.get<int64_t>(2))); }}};
constexpr Parameter k_tril_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("diagonal", false)};
constexpr Overload k_tril[] = {{k_tril_0, [](const Arguments& a) { return to_value(everygrad::tril(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Overload k_triu[] = {{k_tril_0, [](const Arguments& a) { return to_value(everygrad::triu(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_unbind_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", false)};
constexpr Overload k_unbind[] = {{k_unbind_0, [](const Arguments& a) { return to_value(everygrad::unbind(a.get<Tensor>(0), a.get<int64_t>(1, 0))); }}};
constexpr Parameter k_unflatten_0[] = {parameter<Tensor>("input", true), parameter<int64_t>("dim", true), parameter<IntList>("sizes", true)};
constexpr Overload k_unflatten[] = {{k_unflatten_0, [](const Arguments& a) { return to_value(everygrad::unflatten(a.get<Tensor>(0), a.get<int64_t>(1), a.get<IntList>(2))); }}};
constexpr Parameter k_uniform_in_place_0[] = {parameter<Tensor>("input", true), parameter<double>("from", false), parameter<double>("to", false)};
constexpr Overload k_uniform_in_place[] = {{k_uniform_in_place_0, [](const Arguments& a) { return to_value(everygrad::uniform_(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 1))); }}};
constexpr Overload k_unsqueeze[] = {{k_F_log_softmax_0, [](const Arguments& a) { return to_value(everygrad::unsqueeze(a.get<Tensor>(0), a.get<int64_t>(1))); }}};
constexpr Parameter k_var_0[] = {parameter<Tensor>("input", true), parameter<IntList>("dim", false), parameter<double>("correction", false), parameter<bool>("keepdim", false)};
constexpr Overload k_var[] = {{k_var_0, [](const Arguments& a) { return to_value(everygrad::var(a.get<Tensor>(0), a.get<IntList>(1, {}), a.get<double>(2, 1), a.get<bool>(3, false))); }}};
constexpr Overload k_view[] = {{k_reshape_0, [](const Arguments& a) { return to_value(everygrad::view(a.get<Tensor>(0), a.get<IntList>(1))); }}};
constexpr Parameter k_where_0[] = {parameter<Tensor>("condition", true), parameter<Operand>("input", true), parameter<Operand>("other", true)};
constexpr Overload k_where[] = {{k_where_0, [](const Arguments& a) { return to_value(everygrad::where(a.get<Tensor>(0), a.get<Operand>(1), a.get<Operand>(2))); }}};
constexpr Overload k_zero_in_place[] = {{k_F_relu_0, [](const Arguments& a) { return to_value(everygrad::zero_(a.get<Tensor>(0))); }}};
constexpr Overload k_zeros[] = {{k_ones_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros(a.get<IntList>(0), options)); }}};
constexpr Overload k_zeros_like[] = {{k_ones_like_0, [](const Arguments& a) { TensorOptions options; a.assign(1, options.dtype); a.assign(2, options.device); a.assign(3, options.requires_grad); return to_value(everygrad::zeros_like(a.get<Tensor>(0), options)); }}};

constexpr Function kFunctions[] = {
    {"Device.empty_cache", k_Device_empty_cache},
    {"Device.is_lost", k_Device_is_lost},
    {"Device.kind", k_Device_kind},
    {"Device.memory", k_Device_memory},
    {"Device.name", k_Device_name},
    {"Device.reason", k_Device_reason},
    {"Device.synchronize", k_Device_synchronize},
    {"F.adaptive_avg_pool2d", k_F_adaptive_avg_pool2d},
    {"F.avg_pool2d", k_F_avg_pool2d},
    {"F.batch_norm", k_F_batch_norm},
    {"F.conv2d", k_F_conv2d},
    {"F.cross_entropy", k_F_cross_entropy},
    {"F.dropout", k_F_dropout},
    {"F.embedding", k_F_embedding},
    {"F.gelu", k_F_gelu},
    {"F.layer_norm", k_F_layer_norm},
    {"F.linear", k_F_linear},
    {"F.log_softmax", k_F_log_softmax},
    {"F.max_pool2d", k_F_max_pool2d},
    {"F.mse_loss", k_F_mse_loss},
    {"F.nll_loss", k_F_nll_loss},
    {"F.pad", k_F_pad},
    {"F.relu", k_F_relu},
    {"F.scaled_dot_product_attention", k_F_scaled_dot_product_attention},
    {"F.sigmoid", k_F_sigmoid},
    {"F.softmax", k_F_softmax},
    {"F.tanh", k_F_tanh},
    {"Tensor.backward", k_Tensor_backward},
    {"Tensor.device", k_Tensor_device},
    {"Tensor.dtype", k_Tensor_dtype},
    {"Tensor.grad", k_Tensor_grad},
    {"Tensor.is_leaf", k_Tensor_is_leaf},
    {"Tensor.read_bytes", k_Tensor_read_bytes},
    {"Tensor.requires_grad", k_Tensor_requires_grad},
    {"Tensor.requires_grad_", k_Tensor_requires_grad_in_place},
    {"Tensor.set_grad", k_Tensor_set_grad},
    {"Tensor.shape", k_Tensor_shape},
    {"Tensor.size", k_Tensor_size},
    {"abs", k_abs},
    {"add", k_add},
    {"add_", k_add_in_place},
    {"amax", k_amax},
    {"amin", k_amin},
    {"arange", k_arange},
    {"argmax", k_argmax},
    {"argmin", k_argmin},
    {"cat", k_cat},
    {"chunk", k_chunk},
    {"clamp", k_clamp},
    {"clone", k_clone},
    {"contiguous", k_contiguous},
    {"copy_", k_copy_in_place},
    {"cos", k_cos},
    {"cumsum", k_cumsum},
    {"data.DataLoader", k_data_DataLoader},
    {"data.DataLoader.begin_epoch", k_data_DataLoader_begin_epoch},
    {"data.DataLoader.load_state_dict", k_data_DataLoader_load_state_dict},
    {"data.DataLoader.next", k_data_DataLoader_next},
    {"data.DataLoader.size", k_data_DataLoader_size},
    {"data.DataLoader.state_dict", k_data_DataLoader_state_dict},
    {"data.pace", k_data_pace},
    {"data.read_idx", k_data_read_idx},
    {"detach", k_detach},
    {"div", k_div},
    {"div_", k_div_in_place},
    {"eq", k_eq},
    {"erf", k_erf},
    {"exp", k_exp},
    {"expand", k_expand},
    {"fill_", k_fill_in_place},
    {"flatten", k_flatten},
    {"flip", k_flip},
    {"floor", k_floor},
    {"full", k_full},
    {"full_like", k_full_like},
    {"gather", k_gather},
    {"ge", k_ge},
    {"gt", k_gt},
    {"host.device_id", k_host_device_id},
    {"host.enter_scope", k_host_enter_scope},
    {"host.from_buffer", k_host_from_buffer},
    {"host.group_options", k_host_group_options},
    {"host.group_params", k_host_group_params},
    {"host.leave_scope", k_host_leave_scope},
    {"host.members", k_host_members},
    {"host.move_to", k_host_move_to},
    {"host.new_leaf", k_host_new_leaf},
    {"host.open_device", k_host_open_device},
    {"host.run_kernel", k_host_run_kernel},
    {"host.share_buffer", k_host_share_buffer},
    {"host.tensor", k_host_tensor},
    {"host.tensor_id", k_host_tensor_id},
    {"host.webgpu_device", k_host_webgpu_device},
    {"host.zero_grad", k_host_zero_grad},
    {"index_add", k_index_add},
    {"index_select", k_index_select},
    {"io.load_safetensors", k_io_load_safetensors},
    {"io.save_safetensors", k_io_save_safetensors},
    {"is_grad_enabled", k_is_grad_enabled},
    {"isnan", k_isnan},
    {"le", k_le},
    {"lerp", k_lerp},
    {"log", k_log},
    {"log_softmax", k_F_log_softmax},
    {"logical_and", k_logical_and},
    {"logical_not", k_logical_not},
    {"logical_or", k_logical_or},
    {"logsumexp", k_logsumexp},
    {"lt", k_lt},
    {"manual_seed", k_manual_seed},
    {"masked_fill", k_masked_fill},
    {"matmul", k_matmul},
    {"max", k_max},
    {"maximum", k_maximum},
    {"mean", k_mean},
    {"min", k_min},
    {"minimum", k_minimum},
    {"models.CNN", k_models_CNN},
    {"models.CNN.forward", k_models_CNN_forward},
    {"models.GPT", k_models_GPT},
    {"models.GPT.forward", k_models_GPT_forward},
    {"models.GPT.generate", k_models_GPT_generate},
    {"models.MLP", k_models_MLP},
    {"models.MLP.forward", k_models_MLP_forward},
    {"models.ResNet18", k_models_ResNet18},
    {"models.ResNet18.forward", k_models_ResNet18_forward},
    {"mul", k_mul},
    {"mul_", k_mul_in_place},
    {"narrow", k_narrow},
    {"ne", k_ne},
    {"neg", k_neg},
    {"nn.AdaptiveAvgPool2d", k_nn_AdaptiveAvgPool2d},
    {"nn.AdaptiveAvgPool2d.forward", k_nn_AdaptiveAvgPool2d_forward},
    {"nn.AvgPool2d", k_nn_AvgPool2d},
    {"nn.AvgPool2d.forward", k_nn_AvgPool2d_forward},
    {"nn.BatchNorm2d", k_nn_BatchNorm2d},
    {"nn.BatchNorm2d.forward", k_nn_BatchNorm2d_forward},
    {"nn.BatchNorm2d.set_bias", k_nn_BatchNorm2d_set_bias},
    {"nn.BatchNorm2d.set_num_batches_tracked", k_nn_BatchNorm2d_set_num_batches_tracked},
    {"nn.BatchNorm2d.set_running_mean", k_nn_BatchNorm2d_set_running_mean},
    {"nn.BatchNorm2d.set_running_var", k_nn_BatchNorm2d_set_running_var},
    {"nn.BatchNorm2d.set_weight", k_nn_BatchNorm2d_set_weight},
    {"nn.Conv2d", k_nn_Conv2d},
    {"nn.Conv2d.forward", k_nn_Conv2d_forward},
    {"nn.Conv2d.set_bias", k_nn_Conv2d_set_bias},
    {"nn.Conv2d.set_weight", k_nn_Conv2d_set_weight},
    {"nn.Dropout", k_nn_Dropout},
    {"nn.Dropout.forward", k_nn_Dropout_forward},
    {"nn.Embedding", k_nn_Embedding},
    {"nn.Embedding.forward", k_nn_Embedding_forward},
    {"nn.Embedding.set_weight", k_nn_Embedding_set_weight},
    {"nn.Flatten", k_nn_Flatten},
    {"nn.Flatten.forward", k_nn_Flatten_forward},
    {"nn.GELU", k_nn_GELU},
    {"nn.GELU.forward", k_nn_GELU_forward},
    {"nn.Identity", k_nn_Identity},
    {"nn.Identity.forward", k_nn_Identity_forward},
    {"nn.LayerNorm", k_nn_LayerNorm},
    {"nn.LayerNorm.forward", k_nn_LayerNorm_forward},
    {"nn.LayerNorm.set_bias", k_nn_LayerNorm_set_bias},
    {"nn.LayerNorm.set_weight", k_nn_LayerNorm_set_weight},
    {"nn.Linear", k_nn_Linear},
    {"nn.Linear.forward", k_nn_Linear_forward},
    {"nn.Linear.set_bias", k_nn_Linear_set_bias},
    {"nn.Linear.set_weight", k_nn_Linear_set_weight},
    {"nn.MaxPool2d", k_nn_MaxPool2d},
    {"nn.MaxPool2d.forward", k_nn_MaxPool2d_forward},
    {"nn.Module.load_state_dict", k_nn_Module_load_state_dict},
    {"nn.Module.train", k_nn_Module_train},
    {"nn.ReLU", k_nn_ReLU},
    {"nn.ReLU.forward", k_nn_ReLU_forward},
    {"nn.Sequential.forward", k_nn_Sequential_forward},
    {"nn.load_state_dict", k_nn_load_state_dict},
    {"nn.utils.clip_grad_norm_", k_nn_utils_clip_grad_norm_in_place},
    {"normal_", k_normal_in_place},
    {"ones", k_ones},
    {"ones_like", k_ones_like},
    {"optim.Adam", k_optim_Adam},
    {"optim.AdamW", k_optim_AdamW},
    {"optim.Optimizer.add_param_group", k_optim_Optimizer_add_param_group},
    {"optim.Optimizer.load_state_dict", k_optim_Optimizer_load_state_dict},
    {"optim.Optimizer.option", k_optim_Optimizer_option},
    {"optim.Optimizer.set_option", k_optim_Optimizer_set_option},
    {"optim.Optimizer.state_dict", k_optim_Optimizer_state_dict},
    {"optim.Optimizer.step", k_optim_Optimizer_step},
    {"optim.Optimizer.zero_grad", k_optim_Optimizer_zero_grad},
    {"optim.SGD", k_optim_SGD},
    {"optim.lr_scheduler.CosineAnnealingLR", k_optim_lr_scheduler_CosineAnnealingLR},
    {"optim.lr_scheduler.LRScheduler.get_last_lr", k_optim_lr_scheduler_LRScheduler_get_last_lr},
    {"optim.lr_scheduler.LRScheduler.last_epoch", k_optim_lr_scheduler_LRScheduler_last_epoch},
    {"optim.lr_scheduler.LRScheduler.load_state_dict", k_optim_lr_scheduler_LRScheduler_load_state_dict},
    {"optim.lr_scheduler.LRScheduler.state_dict", k_optim_lr_scheduler_LRScheduler_state_dict},
    {"optim.lr_scheduler.LRScheduler.step", k_optim_lr_scheduler_LRScheduler_step},
    {"optim.lr_scheduler.LambdaLR", k_optim_lr_scheduler_LambdaLR},
    {"optim.lr_scheduler.LinearLR", k_optim_lr_scheduler_LinearLR},
    {"optim.lr_scheduler.OneCycleLR", k_optim_lr_scheduler_OneCycleLR},
    {"optim.lr_scheduler.SequentialLR", k_optim_lr_scheduler_SequentialLR},
    {"permute", k_permute},
    {"pow", k_pow},
    {"prod", k_prod},
    {"rand", k_rand},
    {"randint", k_randint},
    {"randn", k_randn},
    {"reciprocal", k_reciprocal},
    {"relu", k_F_relu},
    {"reshape", k_reshape},
    {"rsqrt", k_rsqrt},
    {"scatter_add", k_scatter_add},
    {"select", k_select},
    {"set_debug_mode", k_set_debug_mode},
    {"set_default_device", k_set_default_device},
    {"set_grad_enabled", k_set_grad_enabled},
    {"sigmoid", k_F_sigmoid},
    {"sign", k_sign},
    {"sin", k_sin},
    {"softmax", k_F_softmax},
    {"sort", k_sort},
    {"split", k_split},
    {"sqrt", k_sqrt},
    {"square", k_square},
    {"squeeze", k_squeeze},
    {"stack", k_stack},
    {"sub", k_sub},
    {"sub_", k_sub_in_place},
    {"sum", k_sum},
    {"synchronize", k_synchronize},
    {"t", k_t},
    {"tanh", k_F_tanh},
    {"to", k_to},
    {"transpose", k_transpose},
    {"tril", k_tril},
    {"triu", k_triu},
    {"unbind", k_unbind},
    {"unflatten", k_unflatten},
    {"uniform_", k_uniform_in_place},
    {"unsqueeze", k_unsqueeze},
    {"var", k_var},
    {"view", k_view},
    {"where", k_where},
    {"zero_", k_zero_in_place},
    {"zeros", k_zeros},
    {"zeros_like", k_zeros_like},
};

std::span<const Function> functions() { return kFunctions; }

std::string_view class_name(const std::type_info& type) {
  if (type == typeid(nn::Linear)) return "nn.Linear";
  if (type == typeid(nn::Conv2d)) return "nn.Conv2d";
  if (type == typeid(nn::BatchNorm2d)) return "nn.BatchNorm2d";
  if (type == typeid(nn::LayerNorm)) return "nn.LayerNorm";
  if (type == typeid(nn::Embedding)) return "nn.Embedding";
  if (type == typeid(nn::Dropout)) return "nn.Dropout";
  if (type == typeid(nn::Flatten)) return "nn.Flatten";
  if (type == typeid(nn::Identity)) return "nn.Identity";
  if (type == typeid(nn::ReLU)) return "nn.ReLU";
  if (type == typeid(nn::GELU)) return "nn.GELU";
  if (type == typeid(nn::MaxPool2d)) return "nn.MaxPool2d";
  if (type == typeid(nn::AvgPool2d)) return "nn.AvgPool2d";
  if (type == typeid(nn::AdaptiveAvgPool2d)) return "nn.AdaptiveAvgPool2d";
  if (type == typeid(optim::SGD)) return "optim.SGD";
  if (type == typeid(optim::Adam)) return "optim.Adam";
  if (type == typeid(optim::AdamW)) return "optim.AdamW";
  if (type == typeid(optim::lr_scheduler::LambdaLR)) return "optim.lr_scheduler.LambdaLR";
  if (type == typeid(optim::lr_scheduler::LinearLR)) return "optim.lr_scheduler.LinearLR";
  if (type == typeid(optim::lr_scheduler::CosineAnnealingLR)) return "optim.lr_scheduler.CosineAnnealingLR";
  if (type == typeid(optim::lr_scheduler::OneCycleLR)) return "optim.lr_scheduler.OneCycleLR";
  if (type == typeid(optim::lr_scheduler::SequentialLR)) return "optim.lr_scheduler.SequentialLR";
  if (type == typeid(models::MLP)) return "models.MLP";
  if (type == typeid(models::CNN)) return "models.CNN";
  if (type == typeid(models::ResNet18)) return "models.ResNet18";
  if (type == typeid(models::GPT)) return "models.GPT";
  if (type == typeid(nn::Sequential)) return "nn.Sequential";
  return "";
}

}  // namespace everygrad::c_api

const char* eg_version() { return "0.1.0"; }
// NOLINTEND
