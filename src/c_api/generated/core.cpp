// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "c_api/host.h"
#include "everygrad/amp.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/data.h"
#include "everygrad/device.h"
#include "everygrad/distributions.h"
#include "everygrad/func.h"
#include "everygrad/linalg.h"
#include "everygrad/module.h"
#include "everygrad/nn/lora.h"
#include "everygrad/optim.h"
#include "everygrad/profiler.h"
#include "everygrad/random.h"
#include "everygrad/special.h"
#include "everygrad/tensor.h"
#include "everygrad/train.h"

namespace everygrad::c_api {

constexpr Parameter k_Device_empty_cache_0[] = {parameter<Device>("self", true)};
static eg_value call_Device_empty_cache_0(const Arguments& a) { a.get<Device>(0).empty_cache(); return kNone; }
extern constexpr Overload k_Device_empty_cache[] = {{k_Device_empty_cache_0, call_Device_empty_cache_0}};
static eg_value call_Device_features_0(const Arguments& a) { return to_value(a.get<Device>(0).features()); }
extern constexpr Overload k_Device_features[] = {{k_Device_empty_cache_0, call_Device_features_0}};
static eg_value call_Device_is_lost_0(const Arguments& a) { return to_value(a.get<Device>(0).is_lost()); }
extern constexpr Overload k_Device_is_lost[] = {{k_Device_empty_cache_0, call_Device_is_lost_0}};
static eg_value call_Device_kind_0(const Arguments& a) { return to_value(a.get<Device>(0).kind()); }
extern constexpr Overload k_Device_kind[] = {{k_Device_empty_cache_0, call_Device_kind_0}};
static eg_value call_Device_memory_0(const Arguments& a) { return to_value(a.get<Device>(0).memory()); }
extern constexpr Overload k_Device_memory[] = {{k_Device_empty_cache_0, call_Device_memory_0}};
static eg_value call_Device_name_0(const Arguments& a) { return to_value(a.get<Device>(0).name()); }
extern constexpr Overload k_Device_name[] = {{k_Device_empty_cache_0, call_Device_name_0}};
static eg_value call_Device_reason_0(const Arguments& a) { return to_value(a.get<Device>(0).reason()); }
extern constexpr Overload k_Device_reason[] = {{k_Device_empty_cache_0, call_Device_reason_0}};
static eg_value call_Device_synchronize_0(const Arguments& a) { return to_value(a.get<Device>(0).synchronize(), a.owner()); }
extern constexpr Overload k_Device_synchronize[] = {{k_Device_empty_cache_0, call_Device_synchronize_0}};
constexpr Parameter k_Profiler_0[] = {parameter<std::optional<Device>>("device", false)};
static eg_value call_Profiler_0(const Arguments& a) { return a.adopt<Profiler>(new Profiler(a.get_or_empty<std::optional<Device>>(0))); }
extern constexpr Overload k_Profiler[] = {{k_Profiler_0, call_Profiler_0}};
constexpr Parameter k_Profiler_chrome_trace_0[] = {parameter<Profiler>("self", true)};
static eg_value call_Profiler_chrome_trace_0(const Arguments& a) { return to_value(a.get<Profiler>(0).chrome_trace()); }
extern constexpr Overload k_Profiler_chrome_trace[] = {{k_Profiler_chrome_trace_0, call_Profiler_chrome_trace_0}};
static eg_value call_Profiler_kernels_0(const Arguments& a) { return to_value(a.get<Profiler>(0).kernels()); }
extern constexpr Overload k_Profiler_kernels[] = {{k_Profiler_chrome_trace_0, call_Profiler_kernels_0}};
static eg_value call_Profiler_stop_0(const Arguments& a) { return to_value(a.get<Profiler>(0).stop(), a.owner()); }
extern constexpr Overload k_Profiler_stop[] = {{k_Profiler_chrome_trace_0, call_Profiler_stop_0}};
constexpr Parameter k_Profiler_table_0[] = {parameter<Profiler>("self", true), parameter<int64_t>("row_limit", false)};
static eg_value call_Profiler_table_0(const Arguments& a) { return to_value(a.get<Profiler>(0).table(a.get<int64_t>(1, 30))); }
extern constexpr Overload k_Profiler_table[] = {{k_Profiler_table_0, call_Profiler_table_0}};
constexpr Parameter k_Tensor_backward_0[] = {parameter<Tensor>("self", true), parameter<Tensor>("gradient", false), parameter<std::optional<bool>>("retain_graph", false), parameter<bool>("create_graph", false)};
static eg_value call_Tensor_backward_0(const Arguments& a) { a.get<Tensor>(0).backward(a.get_or_empty<Tensor>(1), a.get_or_empty<std::optional<bool>>(2), a.get<bool>(3, false)); return kNone; }
extern constexpr Overload k_Tensor_backward[] = {{k_Tensor_backward_0, call_Tensor_backward_0}};
constexpr Parameter k_Tensor_device_0[] = {parameter<Tensor>("self", true)};
static eg_value call_Tensor_device_0(const Arguments& a) { return to_value(a.get<Tensor>(0).device()); }
extern constexpr Overload k_Tensor_device[] = {{k_Tensor_device_0, call_Tensor_device_0}};
static eg_value call_Tensor_dtype_0(const Arguments& a) { return to_value(a.get<Tensor>(0).dtype()); }
extern constexpr Overload k_Tensor_dtype[] = {{k_Tensor_device_0, call_Tensor_dtype_0}};
constexpr Parameter k_Tensor_format_0[] = {parameter<Tensor>("self", true), parameter<int64_t>("precision", false)};
static eg_value call_Tensor_format_0(const Arguments& a) { return to_value(a.get<Tensor>(0).format(a.get<int64_t>(1, 4)), a.owner()); }
extern constexpr Overload k_Tensor_format[] = {{k_Tensor_format_0, call_Tensor_format_0}};
static eg_value call_Tensor_grad_0(const Arguments& a) { return to_value(a.get<Tensor>(0).grad()); }
extern constexpr Overload k_Tensor_grad[] = {{k_Tensor_device_0, call_Tensor_grad_0}};
static eg_value call_Tensor_is_leaf_0(const Arguments& a) { return to_value(a.get<Tensor>(0).is_leaf()); }
extern constexpr Overload k_Tensor_is_leaf[] = {{k_Tensor_device_0, call_Tensor_is_leaf_0}};
static eg_value call_Tensor_read_bytes_0(const Arguments& a) { return to_value(a.get<Tensor>(0).read_bytes(), a.owner()); }
extern constexpr Overload k_Tensor_read_bytes[] = {{k_Tensor_device_0, call_Tensor_read_bytes_0}};
static eg_value call_Tensor_requires_grad_0(const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad()); }
extern constexpr Overload k_Tensor_requires_grad[] = {{k_Tensor_device_0, call_Tensor_requires_grad_0}};
constexpr Parameter k_Tensor_requires_grad_in_place_0[] = {parameter<Tensor>("self", true), parameter<bool>("requires_grad", false)};
static eg_value call_Tensor_requires_grad_in_place_0(const Arguments& a) { return to_value(a.get<Tensor>(0).requires_grad_(a.get<bool>(1, true))); }
extern constexpr Overload k_Tensor_requires_grad_in_place[] = {{k_Tensor_requires_grad_in_place_0, call_Tensor_requires_grad_in_place_0}};
static eg_value call_Tensor_retain_grad_0(const Arguments& a) { a.get<Tensor>(0).retain_grad(); return kNone; }
extern constexpr Overload k_Tensor_retain_grad[] = {{k_Tensor_device_0, call_Tensor_retain_grad_0}};
constexpr Parameter k_Tensor_set_grad_0[] = {parameter<Tensor>("self", true), parameter<std::optional<Tensor>>("grad", true)};
static eg_value call_Tensor_set_grad_0(const Arguments& a) { a.get<Tensor>(0).set_grad(a.get<OptionalTensor>(1)); return kNone; }
extern constexpr Overload k_Tensor_set_grad[] = {{k_Tensor_set_grad_0, call_Tensor_set_grad_0}};
static eg_value call_Tensor_shape_0(const Arguments& a) { return to_value(a.get<Tensor>(0).shape()); }
extern constexpr Overload k_Tensor_shape[] = {{k_Tensor_device_0, call_Tensor_shape_0}};
constexpr Parameter k_Tensor_size_0[] = {parameter<Tensor>("self", true), parameter<int64_t>("dim", true)};
static eg_value call_Tensor_size_0(const Arguments& a) { return to_value(a.get<Tensor>(0).size(a.get<int64_t>(1))); }
extern constexpr Overload k_Tensor_size[] = {{k_Tensor_size_0, call_Tensor_size_0}};
constexpr Parameter k_Tensor_where_0[] = {parameter<Tensor>("self", true), parameter<Tensor>("condition", true), parameter<Operand>("other", true)};
static eg_value call_Tensor_where_0(const Arguments& a) { return to_value(a.get<Tensor>(0).where(a.get<Tensor>(1), a.get<Operand>(2))); }
extern constexpr Overload k_Tensor_where[] = {{k_Tensor_where_0, call_Tensor_where_0}};
constexpr Parameter k_amp_GradScaler_0[] = {parameter<double>("init_scale", false), parameter<double>("growth_factor", false), parameter<double>("backoff_factor", false), parameter<int64_t>("growth_interval", false), parameter<bool>("enabled", false)};
static eg_value call_amp_GradScaler_0(const Arguments& a) { amp::GradScalerOptions options; a.assign(0, options.init_scale); a.assign(1, options.growth_factor); a.assign(2, options.backoff_factor); a.assign(3, options.growth_interval); a.assign(4, options.enabled); return a.adopt<amp::GradScaler>(new amp::GradScaler(options)); }
extern constexpr Overload k_amp_GradScaler[] = {{k_amp_GradScaler_0, call_amp_GradScaler_0}};
constexpr Parameter k_amp_GradScaler_get_scale_0[] = {parameter<amp::GradScaler>("self", true)};
static eg_value call_amp_GradScaler_get_scale_0(const Arguments& a) { return to_value(a.get<amp::GradScaler>(0).get_scale(), a.owner()); }
extern constexpr Overload k_amp_GradScaler_get_scale[] = {{k_amp_GradScaler_get_scale_0, call_amp_GradScaler_get_scale_0}};
static eg_value call_amp_GradScaler_is_enabled_0(const Arguments& a) { return to_value(a.get<amp::GradScaler>(0).is_enabled()); }
extern constexpr Overload k_amp_GradScaler_is_enabled[] = {{k_amp_GradScaler_get_scale_0, call_amp_GradScaler_is_enabled_0}};
constexpr Parameter k_amp_GradScaler_load_state_dict_0[] = {parameter<amp::GradScaler>("self", true), parameter<optim::OptimizerState>("state_dict", true)};
static eg_value call_amp_GradScaler_load_state_dict_0(const Arguments& a) { a.get<amp::GradScaler>(0).load_state_dict(a.get<optim::OptimizerState>(1)); return kNone; }
extern constexpr Overload k_amp_GradScaler_load_state_dict[] = {{k_amp_GradScaler_load_state_dict_0, call_amp_GradScaler_load_state_dict_0}};
constexpr Parameter k_amp_GradScaler_scale_0[] = {parameter<amp::GradScaler>("self", true), parameter<Tensor>("outputs", true)};
static eg_value call_amp_GradScaler_scale_0(const Arguments& a) { return to_value(a.get<amp::GradScaler>(0).scale(a.get<Tensor>(1))); }
extern constexpr Overload k_amp_GradScaler_scale[] = {{k_amp_GradScaler_scale_0, call_amp_GradScaler_scale_0}};
static eg_value call_amp_GradScaler_state_dict_0(const Arguments& a) { return to_value(a.get<amp::GradScaler>(0).state_dict()); }
extern constexpr Overload k_amp_GradScaler_state_dict[] = {{k_amp_GradScaler_get_scale_0, call_amp_GradScaler_state_dict_0}};
constexpr Parameter k_amp_GradScaler_step_0[] = {parameter<amp::GradScaler>("self", true), parameter<optim::Optimizer>("optimizer", true)};
static eg_value call_amp_GradScaler_step_0(const Arguments& a) { a.get<amp::GradScaler>(0).step(a.get<optim::Optimizer>(1)); return kNone; }
extern constexpr Overload k_amp_GradScaler_step[] = {{k_amp_GradScaler_step_0, call_amp_GradScaler_step_0}};
static eg_value call_amp_GradScaler_unscale_in_place_0(const Arguments& a) { a.get<amp::GradScaler>(0).unscale_(a.get<optim::Optimizer>(1)); return kNone; }
extern constexpr Overload k_amp_GradScaler_unscale_in_place[] = {{k_amp_GradScaler_step_0, call_amp_GradScaler_unscale_in_place_0}};
constexpr Parameter k_amp_GradScaler_update_0[] = {parameter<amp::GradScaler>("self", true), parameter<std::optional<double>>("new_scale", false)};
static eg_value call_amp_GradScaler_update_0(const Arguments& a) { a.get<amp::GradScaler>(0).update(a.get_or_empty<std::optional<double>>(1)); return kNone; }
extern constexpr Overload k_amp_GradScaler_update[] = {{k_amp_GradScaler_update_0, call_amp_GradScaler_update_0}};
constexpr Parameter k_autograd_grad_0[] = {parameter<TensorList>("outputs", true), parameter<TensorList>("inputs", true), parameter<TensorList>("grad_outputs", false), parameter<std::optional<bool>>("retain_graph", false), parameter<bool>("create_graph", false), parameter<bool>("allow_unused", false), parameter<bool>("materialize_grads", false)};
static eg_value call_autograd_grad_0(const Arguments& a) { autograd::GradOptions options; a.assign(2, options.grad_outputs); a.assign(3, options.retain_graph); a.assign(4, options.create_graph); a.assign(5, options.allow_unused); a.assign(6, options.materialize_grads); return to_value(everygrad::autograd::grad(a.get<TensorList>(0), a.get<TensorList>(1), options)); }
extern constexpr Overload k_autograd_grad[] = {{k_autograd_grad_0, call_autograd_grad_0}};
constexpr Parameter k_checkpoint_0[] = {parameter<CheckpointFunction>("function", true), parameter<TensorList>("inputs", true)};
static eg_value call_checkpoint_0(const Arguments& a) { return to_value(everygrad::checkpoint(a.get<CheckpointFunction>(0), a.get<TensorList>(1))); }
extern constexpr Overload k_checkpoint[] = {{k_checkpoint_0, call_checkpoint_0}};
constexpr Parameter k_distributions_Bernoulli_0[] = {parameter<std::optional<Tensor>>("probs", false), parameter<std::optional<Tensor>>("logits", false)};
static eg_value call_distributions_Bernoulli_0(const Arguments& a) { distributions::ProbabilityOptions options; a.assign(0, options.probs); a.assign(1, options.logits); return a.adopt<distributions::Distribution>(new distributions::Bernoulli(options)); }
extern constexpr Overload k_distributions_Bernoulli[] = {{k_distributions_Bernoulli_0, call_distributions_Bernoulli_0}};
constexpr Parameter k_distributions_Bernoulli_logits_0[] = {parameter<distributions::Bernoulli>("self", true)};
static eg_value call_distributions_Bernoulli_logits_0(const Arguments& a) { return to_value(a.get<distributions::Bernoulli>(0).logits()); }
extern constexpr Overload k_distributions_Bernoulli_logits[] = {{k_distributions_Bernoulli_logits_0, call_distributions_Bernoulli_logits_0}};
static eg_value call_distributions_Bernoulli_probs_0(const Arguments& a) { return to_value(a.get<distributions::Bernoulli>(0).probs()); }
extern constexpr Overload k_distributions_Bernoulli_probs[] = {{k_distributions_Bernoulli_logits_0, call_distributions_Bernoulli_probs_0}};
constexpr Parameter k_distributions_Beta_0[] = {parameter<Operand>("concentration1", true), parameter<Operand>("concentration0", true)};
static eg_value call_distributions_Beta_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Beta(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_distributions_Beta[] = {{k_distributions_Beta_0, call_distributions_Beta_0}};
static eg_value call_distributions_Categorical_0(const Arguments& a) { distributions::ProbabilityOptions options; a.assign(0, options.probs); a.assign(1, options.logits); return a.adopt<distributions::Distribution>(new distributions::Categorical(options)); }
extern constexpr Overload k_distributions_Categorical[] = {{k_distributions_Bernoulli_0, call_distributions_Categorical_0}};
constexpr Parameter k_distributions_Categorical_logits_0[] = {parameter<distributions::Categorical>("self", true)};
static eg_value call_distributions_Categorical_logits_0(const Arguments& a) { return to_value(a.get<distributions::Categorical>(0).logits()); }
extern constexpr Overload k_distributions_Categorical_logits[] = {{k_distributions_Categorical_logits_0, call_distributions_Categorical_logits_0}};
static eg_value call_distributions_Categorical_probs_0(const Arguments& a) { return to_value(a.get<distributions::Categorical>(0).probs()); }
extern constexpr Overload k_distributions_Categorical_probs[] = {{k_distributions_Categorical_logits_0, call_distributions_Categorical_probs_0}};
constexpr Parameter k_distributions_Dirichlet_0[] = {parameter<Tensor>("concentration", true)};
static eg_value call_distributions_Dirichlet_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Dirichlet(a.get<Tensor>(0))); }
extern constexpr Overload k_distributions_Dirichlet[] = {{k_distributions_Dirichlet_0, call_distributions_Dirichlet_0}};
constexpr Parameter k_distributions_Distribution_batch_shape_0[] = {parameter<distributions::Distribution>("self", true)};
static eg_value call_distributions_Distribution_batch_shape_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).batch_shape()); }
extern constexpr Overload k_distributions_Distribution_batch_shape[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_batch_shape_0}};
static eg_value call_distributions_Distribution_entropy_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).entropy()); }
extern constexpr Overload k_distributions_Distribution_entropy[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_entropy_0}};
static eg_value call_distributions_Distribution_event_shape_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).event_shape()); }
extern constexpr Overload k_distributions_Distribution_event_shape[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_event_shape_0}};
constexpr Parameter k_distributions_Distribution_log_prob_0[] = {parameter<distributions::Distribution>("self", true), parameter<Tensor>("value", true)};
static eg_value call_distributions_Distribution_log_prob_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).log_prob(a.get<Tensor>(1))); }
extern constexpr Overload k_distributions_Distribution_log_prob[] = {{k_distributions_Distribution_log_prob_0, call_distributions_Distribution_log_prob_0}};
static eg_value call_distributions_Distribution_mean_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).mean()); }
extern constexpr Overload k_distributions_Distribution_mean[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_mean_0}};
constexpr Parameter k_distributions_Distribution_rsample_0[] = {parameter<distributions::Distribution>("self", true), parameter<IntList>("sample_shape", false)};
static eg_value call_distributions_Distribution_rsample_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).rsample(a.get_or_empty<IntList>(1))); }
extern constexpr Overload k_distributions_Distribution_rsample[] = {{k_distributions_Distribution_rsample_0, call_distributions_Distribution_rsample_0}};
static eg_value call_distributions_Distribution_sample_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).sample(a.get_or_empty<IntList>(1))); }
extern constexpr Overload k_distributions_Distribution_sample[] = {{k_distributions_Distribution_rsample_0, call_distributions_Distribution_sample_0}};
static eg_value call_distributions_Distribution_stddev_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).stddev()); }
extern constexpr Overload k_distributions_Distribution_stddev[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_stddev_0}};
static eg_value call_distributions_Distribution_variance_0(const Arguments& a) { return to_value(a.get<distributions::Distribution>(0).variance()); }
extern constexpr Overload k_distributions_Distribution_variance[] = {{k_distributions_Distribution_batch_shape_0, call_distributions_Distribution_variance_0}};
constexpr Parameter k_distributions_Exponential_0[] = {parameter<Operand>("rate", true)};
static eg_value call_distributions_Exponential_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Exponential(a.get<Operand>(0))); }
extern constexpr Overload k_distributions_Exponential[] = {{k_distributions_Exponential_0, call_distributions_Exponential_0}};
constexpr Parameter k_distributions_Gamma_0[] = {parameter<Operand>("concentration", true), parameter<Operand>("rate", true)};
static eg_value call_distributions_Gamma_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Gamma(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_distributions_Gamma[] = {{k_distributions_Gamma_0, call_distributions_Gamma_0}};
constexpr Parameter k_distributions_Independent_0[] = {parameter<std::shared_ptr<distributions::Distribution>>("base_distribution", true), parameter<int64_t>("reinterpreted_batch_ndims", true)};
static eg_value call_distributions_Independent_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Independent(a.get<std::shared_ptr<distributions::Distribution>>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_distributions_Independent[] = {{k_distributions_Independent_0, call_distributions_Independent_0}};
constexpr Parameter k_distributions_Laplace_0[] = {parameter<Operand>("loc", true), parameter<Operand>("scale", true)};
static eg_value call_distributions_Laplace_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Laplace(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_distributions_Laplace[] = {{k_distributions_Laplace_0, call_distributions_Laplace_0}};
constexpr Parameter k_distributions_MultivariateNormal_0[] = {parameter<Tensor>("loc", true), parameter<std::optional<Tensor>>("covariance_matrix", false), parameter<std::optional<Tensor>>("scale_tril", false)};
static eg_value call_distributions_MultivariateNormal_0(const Arguments& a) { distributions::CovarianceOptions options; a.assign(1, options.covariance_matrix); a.assign(2, options.scale_tril); return a.adopt<distributions::Distribution>(new distributions::MultivariateNormal(a.get<Tensor>(0), options)); }
extern constexpr Overload k_distributions_MultivariateNormal[] = {{k_distributions_MultivariateNormal_0, call_distributions_MultivariateNormal_0}};
static eg_value call_distributions_Normal_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Normal(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_distributions_Normal[] = {{k_distributions_Laplace_0, call_distributions_Normal_0}};
constexpr Parameter k_distributions_Uniform_0[] = {parameter<Operand>("low", true), parameter<Operand>("high", true)};
static eg_value call_distributions_Uniform_0(const Arguments& a) { return a.adopt<distributions::Distribution>(new distributions::Uniform(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_distributions_Uniform[] = {{k_distributions_Uniform_0, call_distributions_Uniform_0}};
constexpr Parameter k_distributions_kl_divergence_0[] = {parameter<distributions::Distribution>("p", true), parameter<distributions::Distribution>("q", true)};
static eg_value call_distributions_kl_divergence_0(const Arguments& a) { return to_value(everygrad::distributions::kl_divergence(a.get<distributions::Distribution>(0), a.get<distributions::Distribution>(1))); }
extern constexpr Overload k_distributions_kl_divergence[] = {{k_distributions_kl_divergence_0, call_distributions_kl_divergence_0}};
constexpr Parameter k_func_grad_0[] = {parameter<func::Function>("function", true), parameter<TensorList>("inputs", true), parameter<IntList>("argnums", false)};
static eg_value call_func_grad_0(const Arguments& a) { return to_value(everygrad::func::grad(a.get<func::Function>(0), a.get<TensorList>(1), a.get<IntList>(2, 0))); }
extern constexpr Overload k_func_grad[] = {{k_func_grad_0, call_func_grad_0}};
static eg_value call_func_jacobian_0(const Arguments& a) { return to_value(everygrad::func::jacobian(a.get<func::Function>(0), a.get<TensorList>(1), a.get<IntList>(2, 0))); }
extern constexpr Overload k_func_jacobian[] = {{k_func_grad_0, call_func_jacobian_0}};
constexpr Parameter k_func_per_sample_grads_0[] = {parameter<func::Function>("loss", true), parameter<TensorList>("batch", true), parameter<TensorList>("parameters", true)};
static eg_value call_func_per_sample_grads_0(const Arguments& a) { return to_value(everygrad::func::per_sample_grads(a.get<func::Function>(0), a.get<TensorList>(1), a.get<TensorList>(2))); }
extern constexpr Overload k_func_per_sample_grads[] = {{k_func_per_sample_grads_0, call_func_per_sample_grads_0}};
constexpr Parameter k_func_vmap_0[] = {parameter<func::Function>("function", true), parameter<TensorList>("inputs", true), parameter<std::vector<std::optional<int64_t>>>("in_dims", false)};
static eg_value call_func_vmap_0(const Arguments& a) { return to_value(everygrad::func::vmap(a.get<func::Function>(0), a.get<TensorList>(1), a.get_or_empty<std::vector<std::optional<int64_t>>>(2))); }
extern constexpr Overload k_func_vmap[] = {{k_func_vmap_0, call_func_vmap_0}};
static eg_value call_get_autocast_dtype_0(const Arguments&) { return to_value(everygrad::get_autocast_dtype()); }
extern constexpr Overload k_get_autocast_dtype[] = {{{}, call_get_autocast_dtype_0}};
constexpr Parameter k_host_apply_0[] = {parameter<std::string>("name", true), parameter<TensorList>("inputs", true), parameter<host::Forward>("forward", true), parameter<host::Backward>("backward", false)};
static eg_value call_host_apply_0(const Arguments& a) { return to_value(everygrad::host::apply(a.get<std::string>(0), a.get<TensorList>(1), a.get<host::Forward>(2), a.get_or_empty<host::Backward>(3))); }
extern constexpr Overload k_host_apply[] = {{k_host_apply_0, call_host_apply_0}};
constexpr Parameter k_host_check_untied_0[] = {parameter<nn::LoRA>("lora", true), parameter<StateDict>("tensors", true)};
static eg_value call_host_check_untied_0(const Arguments& a) { everygrad::host::check_untied(a.get<nn::LoRA>(0), a.get<StateDict>(1)); return kNone; }
extern constexpr Overload k_host_check_untied[] = {{k_host_check_untied_0, call_host_check_untied_0}};
constexpr Parameter k_host_convert_to_0[] = {parameter<StateDict>("tensors", true), parameter<DType>("dtype", true)};
static eg_value call_host_convert_to_0(const Arguments& a) { everygrad::host::convert_to(a.get<StateDict>(0), a.get<DType>(1)); return kNone; }
extern constexpr Overload k_host_convert_to[] = {{k_host_convert_to_0, call_host_convert_to_0}};
constexpr Parameter k_host_dataset_0[] = {parameter<int64_t>("size", true), parameter<host::GetSample>("get", true), parameter<host::GetBatch>("get_batch", false)};
static eg_value call_host_dataset_0(const Arguments& a) { return to_value(everygrad::host::dataset(a.get<int64_t>(0), a.get<host::GetSample>(1), a.get_or_empty<host::GetBatch>(2))); }
extern constexpr Overload k_host_dataset[] = {{k_host_dataset_0, call_host_dataset_0}};
constexpr Parameter k_host_device_id_0[] = {parameter<Device>("device", true)};
static eg_value call_host_device_id_0(const Arguments& a) { return to_value(everygrad::host::device_id(a.get<Device>(0))); }
extern constexpr Overload k_host_device_id[] = {{k_host_device_id_0, call_host_device_id_0}};
static eg_value call_host_enter_scope_0(const Arguments&) { everygrad::host::enter_scope(); return kNone; }
extern constexpr Overload k_host_enter_scope[] = {{{}, call_host_enter_scope_0}};
constexpr Parameter k_host_fill_tensor_0[] = {parameter<uint64_t>("size", true), parameter<DType>("element", true), parameter<IntList>("shape", true), parameter<std::function<void(uint64_t)>>("fill", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_host_fill_tensor_0(const Arguments& a) { TensorOptions options; a.assign(4, options.dtype); a.assign(5, options.device); a.assign(6, options.requires_grad); return to_value(everygrad::host::fill_tensor(a.get<uint64_t>(0), a.get<DType>(1), a.get<IntList>(2), a.get<std::function<void(uint64_t)>>(3), options)); }
extern constexpr Overload k_host_fill_tensor[] = {{k_host_fill_tensor_0, call_host_fill_tensor_0}};
constexpr Parameter k_host_forward_0[] = {parameter<nn::Layer>("layer", true), parameter<Tensor>("input", true)};
static eg_value call_host_forward_0(const Arguments& a) { return to_value(everygrad::host::forward(a.get<nn::Layer>(0), a.get<Tensor>(1))); }
extern constexpr Overload k_host_forward[] = {{k_host_forward_0, call_host_forward_0}};
constexpr Parameter k_host_from_buffer_0[] = {parameter<uint64_t>("buffer", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_host_from_buffer_0(const Arguments& a) { TensorOptions options; a.assign(2, options.dtype); a.assign(3, options.device); a.assign(4, options.requires_grad); return to_value(everygrad::host::from_buffer(a.get<uint64_t>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_host_from_buffer[] = {{k_host_from_buffer_0, call_host_from_buffer_0}};
constexpr Parameter k_host_group_options_0[] = {parameter<optim::Optimizer>("optimizer", true)};
static eg_value call_host_group_options_0(const Arguments& a) { return to_value(everygrad::host::group_options(a.get<optim::Optimizer>(0))); }
extern constexpr Overload k_host_group_options[] = {{k_host_group_options_0, call_host_group_options_0}};
constexpr Parameter k_host_group_params_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<uint64_t>("group", true)};
static eg_value call_host_group_params_0(const Arguments& a) { return to_value(everygrad::host::group_params(a.get<optim::Optimizer>(0), a.get<uint64_t>(1))); }
extern constexpr Overload k_host_group_params[] = {{k_host_group_params_0, call_host_group_params_0}};
static eg_value call_host_leave_scope_0(const Arguments&) { everygrad::host::leave_scope(); return kNone; }
extern constexpr Overload k_host_leave_scope[] = {{{}, call_host_leave_scope_0}};
constexpr Parameter k_host_members_0[] = {parameter<eg_value>("module", true)};
static eg_value call_host_members_0(const Arguments& a) { return to_value(everygrad::host::members(a.get<eg_value>(0))); }
extern constexpr Overload k_host_members[] = {{k_host_members_0, call_host_members_0}};
constexpr Parameter k_host_move_to_0[] = {parameter<std::vector<Tensor>>("tensors", true), parameter<Device>("device", true)};
static eg_value call_host_move_to_0(const Arguments& a) { everygrad::host::move_to(a.get<std::vector<Tensor>>(0), a.get<Device>(1)); return kNone; }
extern constexpr Overload k_host_move_to[] = {{k_host_move_to_0, call_host_move_to_0}};
constexpr Parameter k_host_new_leaf_0[] = {parameter<Tensor>("data", true), parameter<bool>("requires_grad", true)};
static eg_value call_host_new_leaf_0(const Arguments& a) { return to_value(everygrad::host::new_leaf(a.get<Tensor>(0), a.get<bool>(1))); }
extern constexpr Overload k_host_new_leaf[] = {{k_host_new_leaf_0, call_host_new_leaf_0}};
constexpr Parameter k_host_open_device_0[] = {parameter<std::optional<std::string>>("device", false), parameter<uint64_t>("adopted", false), parameter<std::optional<std::string>>("api", false), parameter<std::string>("adapter", false), parameter<std::string>("power_preference", false), parameter<uint64_t>("threads", false), parameter<uint64_t>("memory_budget", false), parameter<bool>("default_limits", false), parameter<bool>("autotune", false), parameter<std::string>("cache", false), parameter<std::vector<std::string>>("disabled_features", false)};
static eg_value call_host_open_device_0(const Arguments& a) { host::OpenOptions options; a.assign(0, options.device); a.assign(1, options.adopted); a.assign(2, options.api); a.assign(3, options.adapter); a.assign(4, options.power_preference); a.assign(5, options.threads); a.assign(6, options.memory_budget); a.assign(7, options.default_limits); a.assign(8, options.autotune); a.assign(9, options.cache); a.assign(10, options.disabled_features); return to_value(everygrad::host::open_device(options), a.owner()); }
extern constexpr Overload k_host_open_device[] = {{k_host_open_device_0, call_host_open_device_0}};
static eg_value call_host_pending_0(const Arguments&) { return to_value(everygrad::host::pending()); }
extern constexpr Overload k_host_pending[] = {{{}, call_host_pending_0}};
constexpr Parameter k_host_prepare_to_load_0[] = {parameter<train::Trainer>("trainer", true), parameter<std::span<const std::byte>>("bytes", true)};
static eg_value call_host_prepare_to_load_0(const Arguments& a) { return to_value(everygrad::host::prepare_to_load(a.get<train::Trainer>(0), a.get<std::span<const std::byte>>(1)), a.owner()); }
extern constexpr Overload k_host_prepare_to_load[] = {{k_host_prepare_to_load_0, call_host_prepare_to_load_0}};
constexpr Parameter k_host_read_elements_0[] = {parameter<Tensor>("tensor", true)};
static eg_value call_host_read_elements_0(const Arguments& a) { return to_value(everygrad::host::read_elements(a.get<Tensor>(0)), a.owner()); }
extern constexpr Overload k_host_read_elements[] = {{k_host_read_elements_0, call_host_read_elements_0}};
constexpr Parameter k_host_register_forward_hook_0[] = {parameter<nn::HookableLayer>("layer", true), parameter<std::function<std::optional<Tensor>(Tensor, Tensor)>>("hook", true)};
static eg_value call_host_register_forward_hook_0(const Arguments& a) { return to_value(everygrad::host::register_forward_hook(a.get<nn::HookableLayer>(0), a.get<std::function<std::optional<Tensor>(Tensor, Tensor)>>(1))); }
extern constexpr Overload k_host_register_forward_hook[] = {{k_host_register_forward_hook_0, call_host_register_forward_hook_0}};
constexpr Parameter k_host_register_forward_pre_hook_0[] = {parameter<nn::HookableLayer>("layer", true), parameter<std::function<std::optional<Tensor>(Tensor)>>("hook", true)};
static eg_value call_host_register_forward_pre_hook_0(const Arguments& a) { return to_value(everygrad::host::register_forward_pre_hook(a.get<nn::HookableLayer>(0), a.get<std::function<std::optional<Tensor>(Tensor)>>(1))); }
extern constexpr Overload k_host_register_forward_pre_hook[] = {{k_host_register_forward_pre_hook_0, call_host_register_forward_pre_hook_0}};
constexpr Parameter k_host_register_hook_0[] = {parameter<Tensor>("tensor", true), parameter<std::function<std::optional<Tensor>(Tensor)>>("hook", true)};
static eg_value call_host_register_hook_0(const Arguments& a) { return to_value(everygrad::host::register_hook(a.get<Tensor>(0), a.get<std::function<std::optional<Tensor>(Tensor)>>(1))); }
extern constexpr Overload k_host_register_hook[] = {{k_host_register_hook_0, call_host_register_hook_0}};
constexpr Parameter k_host_reject_0[] = {parameter<eg_value>("pending", true), parameter<std::string_view>("message", true)};
static eg_value call_host_reject_0(const Arguments& a) { everygrad::host::reject(a.get<eg_value>(0), a.get<std::string_view>(1)); return kNone; }
extern constexpr Overload k_host_reject[] = {{k_host_reject_0, call_host_reject_0}};
constexpr Parameter k_host_remove_hook_0[] = {parameter<eg_value>("hook", true)};
static eg_value call_host_remove_hook_0(const Arguments& a) { everygrad::host::remove_hook(a.get<eg_value>(0)); return kNone; }
extern constexpr Overload k_host_remove_hook[] = {{k_host_remove_hook_0, call_host_remove_hook_0}};
constexpr Parameter k_host_resolve_0[] = {parameter<eg_value>("pending", true), parameter<eg_value>("answer", true)};
static eg_value call_host_resolve_0(const Arguments& a) { everygrad::host::resolve(a.get<eg_value>(0), a.get<eg_value>(1)); return kNone; }
extern constexpr Overload k_host_resolve[] = {{k_host_resolve_0, call_host_resolve_0}};
constexpr Parameter k_host_run_kernel_0[] = {parameter<std::string>("name", true), parameter<std::string>("wgsl", true), parameter<std::vector<Tensor>>("inputs", true), parameter<std::vector<IntList>>("shapes", true), parameter<std::vector<DType>>("dtypes", true), parameter<IntList>("workgroups", true), parameter<std::vector<int64_t>>("ints", false), parameter<std::vector<double>>("floats", false), parameter<host::KernelFunction>("fallback", false), parameter<host::KernelFunction>("backward", false)};
static eg_value call_host_run_kernel_0(const Arguments& a) { return to_value(everygrad::host::run_kernel(a.get<std::string>(0), a.get<std::string>(1), a.get<std::vector<Tensor>>(2), a.get<std::vector<IntList>>(3), a.get<std::vector<DType>>(4), a.get<IntList>(5), a.get_or_empty<std::vector<int64_t>>(6), a.get_or_empty<std::vector<double>>(7), a.get_or_empty<host::KernelFunction>(8), a.get_or_empty<host::KernelFunction>(9))); }
extern constexpr Overload k_host_run_kernel[] = {{k_host_run_kernel_0, call_host_run_kernel_0}};
constexpr Parameter k_host_set_code_loader_0[] = {parameter<std::function<Future<>(const std::string&)>>("loader", true)};
static eg_value call_host_set_code_loader_0(const Arguments& a) { everygrad::host::set_code_loader(a.get<std::function<Future<>(const std::string&)>>(0)); return kNone; }
extern constexpr Overload k_host_set_code_loader[] = {{k_host_set_code_loader_0, call_host_set_code_loader_0}};
constexpr Parameter k_host_set_member_0[] = {parameter<nn::Module>("module", true), parameter<std::string_view>("name", true), parameter<std::optional<Tensor>>("tensor", true)};
static eg_value call_host_set_member_0(const Arguments& a) { everygrad::host::set_member(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<OptionalTensor>(2)); return kNone; }
extern constexpr Overload k_host_set_member[] = {{k_host_set_member_0, call_host_set_member_0}};
constexpr Parameter k_host_set_submodule_0[] = {parameter<nn::Module>("module", true), parameter<std::string_view>("name", true), parameter<std::function<Tensor(Tensor)>>("forward", true), parameter<StateDict>("parameters", true), parameter<StateDict>("buffers", true)};
static eg_value call_host_set_submodule_0(const Arguments& a) { everygrad::host::set_submodule(a.get<nn::Module>(0), a.get<std::string_view>(1), a.get<std::function<Tensor(Tensor)>>(2), a.get<StateDict>(3), a.get<StateDict>(4)); return kNone; }
extern constexpr Overload k_host_set_submodule[] = {{k_host_set_submodule_0, call_host_set_submodule_0}};
static eg_value call_host_share_buffer_0(const Arguments& a) { return to_value(everygrad::host::share_buffer(a.get<Tensor>(0)), a.owner()); }
extern constexpr Overload k_host_share_buffer[] = {{k_host_read_elements_0, call_host_share_buffer_0}};
constexpr Parameter k_host_stream_0[] = {parameter<std::function<void(int64_t)>>("restart", true), parameter<host::NextSample>("next", true)};
static eg_value call_host_stream_0(const Arguments& a) { return to_value(everygrad::host::stream(a.get<std::function<void(int64_t)>>(0), a.get<host::NextSample>(1))); }
extern constexpr Overload k_host_stream[] = {{k_host_stream_0, call_host_stream_0}};
constexpr Parameter k_host_summary_0[] = {parameter<std::vector<int64_t>>("depths", true), parameter<std::vector<std::string>>("labels", true), parameter<std::vector<StateDict>>("parameters", true)};
static eg_value call_host_summary_0(const Arguments& a) { return to_value(everygrad::host::summary(a.get<std::vector<int64_t>>(0), a.get<std::vector<std::string>>(1), a.get<std::vector<StateDict>>(2))); }
extern constexpr Overload k_host_summary[] = {{k_host_summary_0, call_host_summary_0}};
constexpr Parameter k_host_tensor_0[] = {parameter<std::span<const std::byte>>("bytes", true), parameter<std::string_view>("element", true), parameter<IntList>("shape", true), parameter<std::optional<DType>>("dtype", false), parameter<std::optional<Device>>("device", false), parameter<bool>("requires_grad", false)};
static eg_value call_host_tensor_0(const Arguments& a) { TensorOptions options; a.assign(3, options.dtype); a.assign(4, options.device); a.assign(5, options.requires_grad); return to_value(everygrad::host::tensor(a.get<std::span<const std::byte>>(0), a.get<std::string_view>(1), a.get<IntList>(2), options)); }
extern constexpr Overload k_host_tensor[] = {{k_host_tensor_0, call_host_tensor_0}};
static eg_value call_host_tensor_id_0(const Arguments& a) { return to_value(everygrad::host::tensor_id(a.get<Tensor>(0))); }
extern constexpr Overload k_host_tensor_id[] = {{k_host_read_elements_0, call_host_tensor_id_0}};
constexpr Parameter k_host_unfreeze_head_0[] = {parameter<nn::LoRA>("lora", true)};
static eg_value call_host_unfreeze_head_0(const Arguments& a) { everygrad::host::unfreeze_head(a.get<nn::LoRA>(0)); return kNone; }
extern constexpr Overload k_host_unfreeze_head[] = {{k_host_unfreeze_head_0, call_host_unfreeze_head_0}};
static eg_value call_host_webgpu_device_0(const Arguments& a) { return to_value(everygrad::host::webgpu_device(a.get<Device>(0))); }
extern constexpr Overload k_host_webgpu_device[] = {{k_host_device_id_0, call_host_webgpu_device_0}};
constexpr Parameter k_host_zero_grad_0[] = {parameter<std::vector<Tensor>>("parameters", true), parameter<bool>("set_to_none", false)};
static eg_value call_host_zero_grad_0(const Arguments& a) { everygrad::host::zero_grad(a.get<std::vector<Tensor>>(0), a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_host_zero_grad[] = {{k_host_zero_grad_0, call_host_zero_grad_0}};
static eg_value call_is_grad_enabled_0(const Arguments&) { return to_value(everygrad::is_grad_enabled()); }
extern constexpr Overload k_is_grad_enabled[] = {{{}, call_is_grad_enabled_0}};
constexpr Parameter k_linalg_cholesky_0[] = {parameter<Tensor>("a", true), parameter<bool>("upper", false)};
static eg_value call_linalg_cholesky_0(const Arguments& a) { return to_value(everygrad::linalg::cholesky(a.get<Tensor>(0), a.get<bool>(1, false))); }
extern constexpr Overload k_linalg_cholesky[] = {{k_linalg_cholesky_0, call_linalg_cholesky_0}};
constexpr Parameter k_linalg_cross_0[] = {parameter<Tensor>("a", true), parameter<Tensor>("other", true), parameter<int64_t>("dim", false)};
static eg_value call_linalg_cross_0(const Arguments& a) { return to_value(everygrad::linalg::cross(a.get<Tensor>(0), a.get<Tensor>(1), a.get<int64_t>(2, -1))); }
extern constexpr Overload k_linalg_cross[] = {{k_linalg_cross_0, call_linalg_cross_0}};
constexpr Parameter k_linalg_det_0[] = {parameter<Tensor>("a", true)};
static eg_value call_linalg_det_0(const Arguments& a) { return to_value(everygrad::linalg::det(a.get<Tensor>(0))); }
extern constexpr Overload k_linalg_det[] = {{k_linalg_det_0, call_linalg_det_0}};
constexpr Parameter k_linalg_eigh_0[] = {parameter<Tensor>("a", true), parameter<std::string_view>("UPLO", false)};
static eg_value call_linalg_eigh_0(const Arguments& a) { return to_value(everygrad::linalg::eigh(a.get<Tensor>(0), a.get<std::string_view>(1, "L"))); }
extern constexpr Overload k_linalg_eigh[] = {{k_linalg_eigh_0, call_linalg_eigh_0}};
static eg_value call_linalg_eigvalsh_0(const Arguments& a) { return to_value(everygrad::linalg::eigvalsh(a.get<Tensor>(0), a.get<std::string_view>(1, "L"))); }
extern constexpr Overload k_linalg_eigvalsh[] = {{k_linalg_eigh_0, call_linalg_eigvalsh_0}};
static eg_value call_linalg_inv_0(const Arguments& a) { return to_value(everygrad::linalg::inv(a.get<Tensor>(0))); }
extern constexpr Overload k_linalg_inv[] = {{k_linalg_det_0, call_linalg_inv_0}};
constexpr Parameter k_linalg_matrix_norm_0[] = {parameter<Tensor>("a", true), parameter<std::string_view>("ord", false), parameter<IntList>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_linalg_matrix_norm_0(const Arguments& a) { return to_value(everygrad::linalg::matrix_norm(a.get<Tensor>(0), a.get<std::string_view>(1, "fro"), a.get<IntList>(2, IntList({-2, -1})), a.get<bool>(3, false))); }
constexpr Parameter k_linalg_matrix_norm_1[] = {parameter<Tensor>("a", true), parameter<double>("ord", true), parameter<IntList>("dim", false), parameter<bool>("keepdim", false)};
static eg_value call_linalg_matrix_norm_1(const Arguments& a) { return to_value(everygrad::linalg::matrix_norm(a.get<Tensor>(0), a.get<double>(1), a.get<IntList>(2, IntList({-2, -1})), a.get<bool>(3, false))); }
extern constexpr Overload k_linalg_matrix_norm[] = {{k_linalg_matrix_norm_0, call_linalg_matrix_norm_0}, {k_linalg_matrix_norm_1, call_linalg_matrix_norm_1}};
constexpr Parameter k_linalg_matrix_power_0[] = {parameter<Tensor>("a", true), parameter<int64_t>("n", true)};
static eg_value call_linalg_matrix_power_0(const Arguments& a) { return to_value(everygrad::linalg::matrix_power(a.get<Tensor>(0), a.get<int64_t>(1))); }
extern constexpr Overload k_linalg_matrix_power[] = {{k_linalg_matrix_power_0, call_linalg_matrix_power_0}};
constexpr Parameter k_linalg_pinv_0[] = {parameter<Tensor>("a", true), parameter<std::optional<double>>("rtol", false)};
static eg_value call_linalg_pinv_0(const Arguments& a) { return to_value(everygrad::linalg::pinv(a.get<Tensor>(0), a.get_or_empty<std::optional<double>>(1))); }
extern constexpr Overload k_linalg_pinv[] = {{k_linalg_pinv_0, call_linalg_pinv_0}};
constexpr Parameter k_linalg_qr_0[] = {parameter<Tensor>("a", true), parameter<std::string_view>("mode", false)};
static eg_value call_linalg_qr_0(const Arguments& a) { return to_value(everygrad::linalg::qr(a.get<Tensor>(0), a.get<std::string_view>(1, "reduced"))); }
extern constexpr Overload k_linalg_qr[] = {{k_linalg_qr_0, call_linalg_qr_0}};
static eg_value call_linalg_slogdet_0(const Arguments& a) { return to_value(everygrad::linalg::slogdet(a.get<Tensor>(0))); }
extern constexpr Overload k_linalg_slogdet[] = {{k_linalg_det_0, call_linalg_slogdet_0}};
constexpr Parameter k_linalg_solve_0[] = {parameter<Tensor>("a", true), parameter<Tensor>("b", true), parameter<bool>("left", false)};
static eg_value call_linalg_solve_0(const Arguments& a) { return to_value(everygrad::linalg::solve(a.get<Tensor>(0), a.get<Tensor>(1), a.get<bool>(2, true))); }
extern constexpr Overload k_linalg_solve[] = {{k_linalg_solve_0, call_linalg_solve_0}};
constexpr Parameter k_linalg_solve_triangular_0[] = {parameter<Tensor>("a", true), parameter<Tensor>("b", true), parameter<bool>("upper", true), parameter<bool>("left", false), parameter<bool>("unitriangular", false)};
static eg_value call_linalg_solve_triangular_0(const Arguments& a) { return to_value(everygrad::linalg::solve_triangular(a.get<Tensor>(0), a.get<Tensor>(1), a.get<bool>(2), a.get<bool>(3, true), a.get<bool>(4, false))); }
extern constexpr Overload k_linalg_solve_triangular[] = {{k_linalg_solve_triangular_0, call_linalg_solve_triangular_0}};
constexpr Parameter k_linalg_svd_0[] = {parameter<Tensor>("a", true), parameter<bool>("full_matrices", false)};
static eg_value call_linalg_svd_0(const Arguments& a) { return to_value(everygrad::linalg::svd(a.get<Tensor>(0), a.get<bool>(1, true))); }
extern constexpr Overload k_linalg_svd[] = {{k_linalg_svd_0, call_linalg_svd_0}};
static eg_value call_linalg_svdvals_0(const Arguments& a) { return to_value(everygrad::linalg::svdvals(a.get<Tensor>(0))); }
extern constexpr Overload k_linalg_svdvals[] = {{k_linalg_det_0, call_linalg_svdvals_0}};
constexpr Parameter k_manual_seed_0[] = {parameter<uint64_t>("seed", true)};
static eg_value call_manual_seed_0(const Arguments& a) { everygrad::manual_seed(a.get<uint64_t>(0)); return kNone; }
extern constexpr Overload k_manual_seed[] = {{k_manual_seed_0, call_manual_seed_0}};
constexpr Parameter k_set_autocast_dtype_0[] = {parameter<std::optional<DType>>("dtype", true)};
static eg_value call_set_autocast_dtype_0(const Arguments& a) { everygrad::set_autocast_dtype(a.get<std::optional<DType>>(0)); return kNone; }
extern constexpr Overload k_set_autocast_dtype[] = {{k_set_autocast_dtype_0, call_set_autocast_dtype_0}};
constexpr Parameter k_set_debug_mode_0[] = {parameter<bool>("enabled", true)};
static eg_value call_set_debug_mode_0(const Arguments& a) { everygrad::set_debug_mode(a.get<bool>(0)); return kNone; }
extern constexpr Overload k_set_debug_mode[] = {{k_set_debug_mode_0, call_set_debug_mode_0}};
static eg_value call_set_default_device_0(const Arguments& a) { everygrad::set_default_device(a.get<Device>(0)); return kNone; }
extern constexpr Overload k_set_default_device[] = {{k_host_device_id_0, call_set_default_device_0}};
static eg_value call_set_grad_enabled_0(const Arguments& a) { everygrad::set_grad_enabled(a.get<bool>(0)); return kNone; }
extern constexpr Overload k_set_grad_enabled[] = {{k_set_debug_mode_0, call_set_grad_enabled_0}};
constexpr Parameter k_special_entr_0[] = {parameter<Tensor>("x", true)};
static eg_value call_special_entr_0(const Arguments& a) { return to_value(everygrad::special::entr(a.get<Tensor>(0))); }
extern constexpr Overload k_special_entr[] = {{k_special_entr_0, call_special_entr_0}};
static eg_value call_special_expit_0(const Arguments& a) { return to_value(everygrad::special::expit(a.get<Tensor>(0))); }
extern constexpr Overload k_special_expit[] = {{k_special_entr_0, call_special_expit_0}};
static eg_value call_special_gammaln_0(const Arguments& a) { return to_value(everygrad::special::gammaln(a.get<Tensor>(0))); }
extern constexpr Overload k_special_gammaln[] = {{k_special_entr_0, call_special_gammaln_0}};
static eg_value call_special_log_ndtr_0(const Arguments& a) { return to_value(everygrad::special::log_ndtr(a.get<Tensor>(0))); }
extern constexpr Overload k_special_log_ndtr[] = {{k_special_entr_0, call_special_log_ndtr_0}};
static eg_value call_special_ndtr_0(const Arguments& a) { return to_value(everygrad::special::ndtr(a.get<Tensor>(0))); }
extern constexpr Overload k_special_ndtr[] = {{k_special_entr_0, call_special_ndtr_0}};
constexpr Parameter k_special_xlog1py_0[] = {parameter<Operand>("x", true), parameter<Operand>("other", true)};
static eg_value call_special_xlog1py_0(const Arguments& a) { return to_value(everygrad::special::xlog1py(a.get<Operand>(0), a.get<Operand>(1))); }
extern constexpr Overload k_special_xlog1py[] = {{k_special_xlog1py_0, call_special_xlog1py_0}};
static eg_value call_synchronize_0(const Arguments& a) { return to_value(everygrad::synchronize(), a.owner()); }
extern constexpr Overload k_synchronize[] = {{{}, call_synchronize_0}};

}  // namespace everygrad::c_api
// NOLINTEND
