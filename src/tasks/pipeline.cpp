// Builds a model of any task, and prepares it for training.
#include "tasks/pipeline.h"

#include <cmath>

#include "autograd/state.h"
#include "base/check.h"
#include "base/dtype.h"
#include "base/overflow.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/nn/quantize.h"
#include "everygrad/ops.h"
#include "nn/quantized_state.h"
#include "pretrained/block.h"

namespace everygrad::tasks {
namespace {

/// Gives each parameter whose entry in `weights` is quantized those very codes.
void share_quantized(nn::Module& model, const StateDict& weights) {
  for (const auto& [name, parameter] : model.named_parameters()) {
    if (!weights.contains(name) || nn::quantized_bits(weights.at(name)) == 0) continue;
    nn::replace_weight(parameter, weights.at(name).type_as(parameter));
  }
}

StateDict parameters_and_buffers(nn::Module& model) {
  // A buffer that is not persistent is made again with the model.
  StateDict all = model.named_parameters();
  const StateDict persistent = model.state_dict();
  for (const auto& [name, buffer] : model.named_buffers()) {
    if (persistent.contains(name)) all.set(name, buffer);
  }
  return all;
}

Future<data::Batch> moved_to(Device device, Future<data::Batch> fetching) {
  data::Batch batch = co_await fetching;
  for (Tensor& tensor : batch) tensor = tensor.to(device);
  co_return batch;
}

std::string in_words(std::string_view kind) {
  return concat(kind == "table" ? "a " : "", kind, kind == "chat" ? "s" : "");
}

}  // namespace

Pipeline::Impl::Impl(Spec model_spec) : spec(std::move(model_spec)), network(spec.task->build(*spec.config)) {}

Device Pipeline::Impl::device() const { return model().parameters()[0].device(); }

std::optional<DType> Pipeline::Impl::half_dtype() const {
  for (const Tensor& parameter : model().parameters()) {
    if (is_half(parameter.dtype())) return parameter.dtype();
  }
  return std::nullopt;
}

void Pipeline::Impl::expect_input(std::string_view kind) const {
  const std::string_view own = task().type().input;
  check(own == kind || (kind == "chat" && task().type().generates_text), "the model takes ", in_words(own),
        ", and not ", in_words(kind));
}

void Pipeline::Impl::check_no_overflow(double result) const {
  check(std::isfinite(result) || half_dtype() != DType::float16, "the model gave ", result, "; ", kFloat16Remedy);
}

Examples Pipeline::Impl::examples(TaskData data, Notes& notes) const {
  expect_input(data.kind());
  check(spec.config->num_outputs() > 0, "the model has no classifier to measure; train one from it");
  if (!data.context) data.context = spec.config->evaluation_length();
  data.compares_answers = lora != nullptr;
  return task().examples(data, notes);
}

std::vector<std::string> Pipeline::Impl::metrics_of(const Examples& examples) const {
  return examples.metrics.value_or(task().metrics());
}

int64_t Pipeline::Impl::batch_size(const Examples& examples) const {
  constexpr int64_t kTokensPerBatch = 1024;
  if (examples.lengths.empty() || !task().type().generates_text) return task().batch_size(*spec.config);
  return std::max<int64_t>(kTokensPerBatch / std::ranges::max(examples.lengths), 1);
}

Future<data::Batch> Pipeline::Impl::fetch(const Examples& examples, const Indices& indices) const {
  return moved_to(device(), examples.dataset->get_batch(indices));
}

Tensor Pipeline::Impl::features_of(const Tensor& input) const {
  const InferenceMode mode(*this);
  return network.features(input).to(DType::float32);
}

StateDict Pipeline::Impl::weights() const {
  const StateDict merged = lora ? lora->merged_weights() : StateDict();
  StateDict all;
  for (const StateDict& some : {parameters_and_buffers(model()), merged}) {
    for (const auto& [name, tensor] : some) all.set(name, tensor.detach());
  }
  return all;
}

void Pipeline::Impl::load_base(const Impl& base, bool freeze) {
  const std::string head_prefix = concat(spec.config->family().head, ".");
  const bool keeps_head = base.task().classes == task().classes && base.task().target() == task().target();
  const StateDict given = base.weights();
  // A pretrained base may have another head, or lack a pooler that is never used.
  for (const auto& [name, own] : parameters_and_buffers(model())) {
    if (!given.contains(name) || (name.starts_with(head_prefix) && !keeps_head)) continue;
    const Tensor value = given.at(name);
    if (value.dtype() == own.dtype() && value.device() == own.device() && nn::quantized_bits(value) == 0) {
      pretrained::set_value(own, value);
    } else {
      nn::load_state_dict(StateDict{{name, own}}, StateDict{{name, value}});
    }
  }
  for (const auto& [name, parameter] : model().named_parameters()) {
    if (freeze && !name.starts_with(head_prefix)) parameter.requires_grad_(false);
  }
  keeps_statistics = freeze;
  base_source = base.source;
}

Pipeline::Impl Pipeline::Impl::shallow_copy() const {
  Impl copy(spec);
  const StateDict given = weights();
  for (const auto& [name, own] : parameters_and_buffers(copy.model())) pretrained::set_value(own, given.at(name));
  share_quantized(copy.model(), given);
  copy.fingerprint = fingerprint;
  copy.base_source = source;
  return copy;
}

void Pipeline::Impl::load_packed(const StateDict& weights) {
  // This checks the keys and the shapes. The unpacked values that it records are replaced before they are computed.
  model().load_state_dict(weights);
  share_quantized(model(), weights);
}

void Pipeline::Impl::quantize(const Impl& base, int64_t bits) {
  share_quantized(model(), base.weights());
  nn::quantize(model(), {.bits = bits});
}

void Pipeline::Impl::add_adapters(int64_t rank) {
  if (network.head != nullptr) network.head->is_task_head = true;
  add_adapters(
      {.r = rank, .lora_alpha = 2 * static_cast<double>(rank), .target_modules = spec.config->family().lora_targets});
}

void Pipeline::Impl::add_adapters(const nn::LoRAOptions& options) {
  lora = std::make_unique<nn::LoRA>(model(), options);
  network.adapters = lora.get();
}

void Pipeline::Impl::convert_frozen(DType dtype) {
  for (const auto& [name, parameter] : model().named_parameters()) {
    if (!parameter.requires_grad() && parameter.dim() >= 2) autograd::convert_to(parameter, dtype, name);
  }
}

train::Model Pipeline::Impl::trainable() const {
  train::Model whole(lora ? *lora : model());
  if (keeps_statistics) whole.set_mode = [module = network.module](bool /*training*/) { module->eval(); };
  return whole;
}

std::string Pipeline::input() const { return std::string(impl_->task().type().input); }
std::vector<std::string> Pipeline::classes() const { return impl_->task().classes; }
std::vector<std::string> Pipeline::columns() const { return impl_->task().columns(); }
io::Metadata Pipeline::column_kinds() const { return impl_->task().column_kinds(); }
std::string Pipeline::target() const { return impl_->task().target(); }
io::ImageOptions Pipeline::image_options() const { return impl_->task().processor.image; }

std::shared_ptr<nn::Module> Pipeline::model() const {
  // The pointer owns the module as well as the pipeline, since a job that is rebuilt gives its pipeline a new module.
  const std::shared_ptr<nn::Module>& module = impl_->network.module;
  const auto owners = std::make_shared<std::pair<Pipeline, std::shared_ptr<nn::Module>>>(*this, module);
  return {owners, module.get()};
}

}  // namespace everygrad::tasks
