// Using a model of any task. Each coroutine takes a copy of the Pipeline, which keeps the model alive while it waits.
#include <map>

#include "base/dtype.h"
#include "everygrad/ops.h"
#include "io/text/table_cells.h"
#include "tasks/audio/audio_task.h"
#include "tasks/images/image_task.h"
#include "tasks/pipeline.h"
#include "tasks/report/assess.h"
#include "tasks/text/text_classification.h"

namespace everygrad::tasks {
namespace {

using RowFunction = std::function<Tensor(const Pipeline::Impl&, const Tensor&)>;

/// Gives `compute` each batch's input, and then `on_row` each sample's row of the result, in the order of the samples.
Future<> for_each_row(Pipeline owner, Examples inputs, RowFunction compute,
                      std::function<void(std::span<const double>)> on_row) {
  const Pipeline::Impl& pipeline = owner.impl();
  // Batches go by length, so a row may have to wait for an earlier one.
  std::map<int64_t, std::vector<double>> waiting;
  int64_t next = 0;
  const std::vector<Indices> batches = in_batches(inputs.by_length(), pipeline.batch_size(inputs));
  for (const Indices& indices : batches) {
    const data::Batch batch = co_await pipeline.fetch(inputs, indices);
    Future<std::vector<double>> reading = compute(pipeline, batch[0]).read<double>();
    const std::vector<double> values = co_await reading;
    for (const double value : values) pipeline.check_no_overflow(value);
    const auto width = static_cast<int64_t>(values.size() / indices.size());
    for (int64_t row = 0; row < std::ssize(indices); ++row) {
      waiting[indices[row]].assign(values.begin() + row * width, values.begin() + (row + 1) * width);
      for (; waiting.contains(next); waiting.erase(next++)) on_row(waiting.at(next));
    }
  }
}

Tensor scores_of(const Pipeline::Impl& pipeline, const Tensor& input) {
  const InferenceMode mode(pipeline);
  return pipeline.task().scores(pipeline.network.forward(input).to(DType::float32));
}

Examples inputs_of(const Pipeline::Impl& pipeline, TaskData data) {
  pipeline.expect_input(data.kind());
  if (!data.context) data.context = pipeline.spec.config->evaluation_length();
  return pipeline.task().inputs(data);
}

/// Returns `use(data)`, for a tensor of images or of sounds.
template <class Use>
auto with_tensor(const Pipeline& pipeline, const Tensor& given, const Use& use) {
  const io::LabelledImages unlabelled{.images = given};
  if (pipeline.input() != "audio") return use({.images = &unlabelled});
  check((given.dim() == 1 || given.dim() == 2) && is_floating(given.dtype()) && given.numel() > 0,
        "expected a float sound [samples], or sounds [N, samples], not ", given.dtype(), " ", given.shape());
  return use({.sounds = given.to(DType::float32).reshape({-1, given.size(-1)})});
}

template <class T>
Future<T> result_of(Future<> work, std::shared_ptr<T> result) {
  co_await work;
  co_return std::move(*result);
}

Future<std::vector<Prediction>> collect_predictions(const Pipeline& pipeline, const TaskData& data) {
  const auto all = std::make_shared<std::vector<Prediction>>();
  return result_of(predict_each(pipeline, data, [all](Prediction one) { all->push_back(std::move(one)); }), all);
}

Future<Tensor> collect_vectors(const Pipeline& pipeline, const TaskData& data) {
  const auto values = std::make_shared<std::vector<float>>();
  const auto shape = std::make_shared<Shape>(Shape{0, 0});
  const Device device = pipeline.impl().device();
  Future<> embedding = embed_each(pipeline, data, [=](std::span<const double> vector) {
    values->insert(values->end(), vector.begin(), vector.end());
    *shape = {(*shape)[0] + 1, std::ssize(vector)};
  });
  co_await embedding;
  co_return tensor(*values, *shape, {.device = device});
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

Future<Numbers> measure_on(const Pipeline& pipeline, const TaskData& data) {
  Notes notes;
  return measure(pipeline, test_examples(pipeline, data, notes));
}

Future<Report> report_on(const Pipeline& pipeline, const TaskData& data) {
  Notes notes;
  Future<Report> assessing = assess(pipeline, test_examples(pipeline, data, notes), "test");
  Report report = co_await assessing;
  report.notes.insert(report.notes.end(), notes.begin(), notes.end());
  co_return report;
}

}  // namespace

Future<> predict_each(const Pipeline& pipeline, const TaskData& data, std::function<void(Prediction)> on_prediction) {
  const Pipeline::Impl& own = pipeline.impl();
  own.expect_input(data.kind());
  if (own.spec.config->family().kind == NetworkKind::speech_recognizer)
    return transcribe_each(pipeline, data.sounds, std::move(on_prediction));
  check(own.spec.config->num_outputs() > 0,
        "the model has no classifier that gives a sample one class; train one from it, or ask it to embed");
  return for_each_row(pipeline, inputs_of(own, data), scores_of,
                      [task = own.spec.task, on_prediction = std::move(on_prediction)](std::span<const double> scores) {
                        on_prediction(task->to_prediction(scores));
                      });
}

Future<> embed_each(const Pipeline& pipeline, const TaskData& data,
                    std::function<void(std::span<const double>)> on_vector) {
  const Pipeline::Impl& own = pipeline.impl();
  const NetworkKind kind = own.spec.config->family().kind;
  check(
      kind != NetworkKind::decoder && kind != NetworkKind::tabular && (own.network.features || own.network.pretrained),
      "embed needs an encoder of text, pictures or sound, and the model is ", own.spec.config->family().title);
  Pipeline encoder = pipeline;
  if (!own.network.features) {
    // The body of a model that came with its own head gives its features once it has another.
    const std::shared_ptr<ModelConfig> config = own.spec.config->with_new_head(1);
    const std::shared_ptr<Task> task =
        kind == NetworkKind::speech_recognizer ? whole_sound_task(*config) : own.spec.task;
    encoder = Pipeline(std::make_shared<Pipeline::Impl>(Spec{config, task}));
    encoder.impl().load_base(own);
  }
  return for_each_row(encoder, inputs_of(encoder.impl(), data), &Pipeline::Impl::features_of, std::move(on_vector));
}

Examples training_examples(const Pipeline::Impl& pipeline, const TaskData& data, Notes& notes) {
  const Examples all = pipeline.examples(data, notes);
  return data.recordings == nullptr ? all : all.subset(index_range(0, std::ssize(data.recordings->files())));
}

Examples test_examples(const Pipeline& pipeline, const TaskData& data, Notes& notes) {
  if (data.images != nullptr && data.images->test_images.defined()) {
    const io::LabelledImages test = test_split(*data.images);
    return pipeline.impl().examples({.images = &test}, notes);
  }
  Examples all = pipeline.impl().examples(data, notes);
  if (data.recordings == nullptr) return all;
  const int64_t first_test = std::ssize(data.recordings->files());
  return first_test < all.size() ? all.subset(index_range(first_test, all.size())) : all;
}

Future<std::vector<Prediction>> Pipeline::predict(const io::Table& data) const {
  return collect_predictions(*this, {.table = &data});
}

Future<std::vector<Prediction>> Pipeline::predict(const Tensor& data) const {
  return with_tensor(*this, data, [&](const TaskData& own) { return collect_predictions(*this, own); });
}

Future<Tensor> Pipeline::embed(const std::vector<std::string>& data) const {
  check(!data.empty(), "embed: there is no text");
  const io::Table table = table_of_texts(*this, data);
  return collect_vectors(*this, {.table = &table});
}

Future<Tensor> Pipeline::embed(const Tensor& data) const {
  return with_tensor(*this, data, [&](const TaskData& own) { return collect_vectors(*this, own); });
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

Future<Numbers> Pipeline::evaluate(const io::Table& data) const { return measure_on(*this, {.table = &data}); }
Future<Numbers> Pipeline::evaluate(const io::LabelledImages& data) const {
  return measure_on(*this, {.images = &data});
}
Future<Numbers> Pipeline::evaluate(const std::string& data) const { return measure_on(*this, {.text = data}); }
Future<Numbers> Pipeline::evaluate(const io::LabelledAudio& data) const {
  return measure_on(*this, {.recordings = &data});
}
Future<Numbers> Pipeline::evaluate(const io::Chats& data) const { return measure_on(*this, {.chats = &data}); }

Future<Report> Pipeline::report(const io::Table& data) const { return report_on(*this, {.table = &data}); }
Future<Report> Pipeline::report(const io::LabelledImages& data) const { return report_on(*this, {.images = &data}); }
Future<Report> Pipeline::report(const io::LabelledAudio& data) const { return report_on(*this, {.recordings = &data}); }

}  // namespace everygrad::tasks
