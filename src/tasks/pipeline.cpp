// Using a model of any task. Each coroutine takes a copy of the Pipeline, which keeps the model alive while it waits.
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

namespace everygrad::tasks {
namespace {

/// Returns `work()`, with the model in evaluation mode and no gradients recorded.
template <class Work>
auto in_inference_mode(const Pipeline::Impl& pipeline, const Work& work) {
  const NoGradGuard no_grad;
  const nn::EvalGuard mode(pipeline.model());
  const AutocastGuard autocast(pipeline.half_dtype());
  return work();
}

/// Throws if a float16 model has given a number that is not finite.
void check_no_overflow(const Pipeline::Impl& pipeline, double result) {
  check(std::isfinite(result) || pipeline.half_dtype() != DType::float16, "the model gave ", result, "; ",
        kFloat16Remedy);
}

/// Gives each parameter whose entry in `weights` is quantized those very codes.
void share_quantized(nn::Module& model, const StateDict& weights) {
  for (const auto& [name, parameter] : model.named_parameters()) {
    if (!weights.contains(name) || nn::quantized_bits(weights.at(name)) == 0) continue;
    nn::replace_weight(parameter, weights.at(name).type_as(parameter));
  }
}

/// Checks that the task takes this kind of data, and fills in the data's context.
TaskData checked(const Pipeline::Impl& pipeline, TaskData data) {
  pipeline.expect_input(data.kind());
  if (!data.context) data.context = pipeline.spec.config->evaluation_length();
  return data;
}

Future<> predict_batches(Pipeline owner, Tensor inputs, std::function<void(Prediction)> on_prediction) {
  const Pipeline::Impl& pipeline = owner.impl();
  const std::vector<Tensor> batches = inputs.split(pipeline.task().batch_size(*pipeline.spec.config));
  for (const Tensor& batch : batches) {
    Future<std::vector<double>> reading = in_inference_mode(pipeline, [&] {
      const Tensor output = pipeline.network.forward(batch.to(pipeline.device()));
      return pipeline.task().scores(output.to(DType::float32)).read<double>();
    });
    const std::vector<double> scores = co_await reading;
    for (const double score : scores) check_no_overflow(pipeline, score);
    for (int64_t row = 0; row < batch.size(0); ++row) {
      const size_t width = scores.size() / batch.size(0);
      on_prediction(pipeline.task().to_prediction(std::span(scores).subspan(row * width, width)));
    }
  }
}

Future<std::vector<Prediction>> collect_predictions(Pipeline owner, Tensor inputs) {
  std::vector<Prediction> predictions;
  const auto keep = [&](Prediction prediction) { predictions.push_back(std::move(prediction)); };
  Future<> predicting = predict_batches(std::move(owner), std::move(inputs), keep);
  co_await predicting;
  co_return predictions;
}

Tensor inputs_of(const Pipeline& pipeline, const TaskData& data) {
  return pipeline.impl().task().inputs(checked(pipeline.impl(), data));
}

Future<Numbers> evaluate_batches(Pipeline owner, std::shared_ptr<data::Dataset> examples) {
  const Pipeline::Impl& pipeline = owner.impl();
  const Device device = pipeline.device();
  const int64_t batch_size = pipeline.task().batch_size(*pipeline.spec.config);
  data::DataLoader loader(*examples, {.batch_size = batch_size, .device = device});
  train::Metrics metrics(pipeline.task().metrics());
  for (const data::Batch& batch : loader) {
    in_inference_mode(pipeline, [&] {
      const train::StepOutput result = pipeline.step(batch);
      metrics.update(result.loss, result.output, result.target);
    });
    co_await device.synchronize();
  }
  const train::MetricValues computed = co_await metrics.compute();
  if (computed.values.contains("loss")) check_no_overflow(pipeline, computed.values.at("loss"));
  co_return computed.values;
}

Future<std::string> generate_text(Pipeline owner, std::string prompt, bool is_chat, GenerateOptions options) {
  const Pipeline::Impl& pipeline = owner.impl();
  const nn::EvalGuard mode(pipeline.model());
  Future<std::string> generating = [&] {
    const AutocastGuard autocast(pipeline.half_dtype());
    return pipeline.task().generate(pipeline.network, prompt, is_chat, options);
  }();
  co_return co_await generating;
}

/// "a table", "images" or "text".
std::string in_words(std::string_view kind) { return concat(kind == "table" ? "a " : "", kind); }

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
  check(own == kind, "the model takes ", in_words(own), ", and not ", in_words(kind));
}

std::shared_ptr<data::Dataset> Pipeline::Impl::examples(TaskData data, Notes& notes) const {
  return task().examples(checked(*this, data), notes);
}

StateDict Pipeline::Impl::weights() const {
  const StateDict merged = lora ? lora->merged_weights() : StateDict();
  StateDict all;
  for (const StateDict& some : {model().named_parameters(), model().named_buffers(), merged}) {
    for (const auto& [name, tensor] : some) all.set(name, tensor.detach());
  }
  return all;
}

void Pipeline::Impl::load_base(const Impl& base, bool freeze) {
  const std::string head_prefix = concat(spec.config->family().head, ".");
  const bool has_new_head = base.task().classes != task().classes;
  StateDict initial = base.weights();
  for (const auto& [name, parameter] : model().named_parameters()) {
    const bool is_head = name.starts_with(head_prefix);
    if (is_head && has_new_head) initial.set(name, parameter);
    if (freeze && !is_head) parameter.requires_grad_(false);
  }
  model().load_state_dict(initial);
  keeps_statistics = freeze;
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
  const nn::LoRAOptions options{
      .r = rank, .lora_alpha = 2 * static_cast<double>(rank), .target_modules = spec.config->family().lora_targets};
  lora = std::make_unique<nn::LoRA>(model(), options);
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

Future<> predict_each(const Pipeline& pipeline, const TaskData& data, std::function<void(Prediction)> on_prediction) {
  return predict_batches(pipeline, inputs_of(pipeline, data), std::move(on_prediction));
}

Future<Numbers> evaluate(const Pipeline& pipeline, const TaskData& data, Notes& notes) {
  return evaluate_batches(pipeline, pipeline.impl().examples(data, notes));
}

std::string Pipeline::input() const { return std::string(impl_->task().type().input); }
std::vector<std::string> Pipeline::classes() const { return impl_->task().classes; }
std::vector<std::string> Pipeline::columns() const { return impl_->task().columns(); }
std::string Pipeline::target() const { return impl_->task().target(); }
io::ImageOptions Pipeline::image_options() const { return impl_->task().processor.image; }

std::shared_ptr<nn::Module> Pipeline::model() const {
  // The pointer owns the module as well as the pipeline, since a job that is rebuilt gives its pipeline a new module.
  const std::shared_ptr<nn::Module>& module = impl_->network.module;
  const auto owners = std::make_shared<std::pair<Pipeline, std::shared_ptr<nn::Module>>>(*this, module);
  return {owners, module.get()};
}

Future<std::vector<Prediction>> Pipeline::predict(const io::Table& data) const {
  return collect_predictions(*this, inputs_of(*this, {.table = &data}));
}

Future<std::vector<Prediction>> Pipeline::predict(const Tensor& data) const {
  const io::LabelledImages unlabelled{.images = data};
  return collect_predictions(*this, inputs_of(*this, {.images = &unlabelled}));
}

Future<std::string> Pipeline::generate(const std::string& prompt, const GenerateOptions& options) const {
  if (!impl_->task().type().generates_text) impl_->expect_input("text");
  return generate_text(*this, prompt, false, options);
}

Future<std::string> Pipeline::chat(const std::vector<io::ChatMessage>& messages, const GenerateOptions& options,
                                   const io::JsonObject& variables) const {
  const std::optional<io::Tokenizer>& tokenizer = impl_->task().processor.tokenizer;
  check(impl_->task().type().generates_text && tokenizer, "chat: the model does not generate text");
  return generate_text(*this, tokenizer->apply_chat_template(messages, {true, variables}), true, options);
}

Future<Numbers> Pipeline::evaluate(const io::Table& data) const {
  Notes notes;
  return tasks::evaluate(*this, {.table = &data}, notes);
}

Future<Numbers> Pipeline::evaluate(const io::LabelledImages& data) const {
  io::LabelledImages measured = data;
  if (data.test_images.defined()) {
    measured.images = data.test_images;
    measured.labels = data.test_labels;
  }
  Notes notes;
  return tasks::evaluate(*this, {.images = &measured}, notes);
}

Future<Numbers> Pipeline::evaluate(const std::string& data) const {
  Notes notes;
  return tasks::evaluate(*this, {.text = data}, notes);
}

}  // namespace everygrad::tasks
