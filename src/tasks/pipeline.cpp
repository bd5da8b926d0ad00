// Using a trained model. Each coroutine here has its own hold on the parts, which may otherwise go while it waits.
#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "tasks/categories.h"
#include "tasks/parts.h"

namespace everygrad::tasks {
namespace {

using Parts = std::shared_ptr<const Pipeline::Parts>;

/// As many inputs as make a batch of moderate size.
int64_t batch_size_for(const Spec& spec) {
  if (spec.input() != "table") return std::clamp<int64_t>(200'000 / spec.image.size.product(), 8, 256);
  return std::clamp<int64_t>(2'000'000 / (encoded_width(spec.table) + std::ssize(spec.classes)), 8, 4096);
}

/// Gives `work()`, with the model in evaluation mode and no gradients.
template <class Work>
auto evaluating(const Pipeline::Parts& parts, const Work& work) {
  const NoGradGuard no_grad;
  const nn::EvalGuard mode(*parts.model);
  return work();
}

Future<> predict_each(Parts parts, Tensor inputs, std::function<void(Prediction)> on_prediction) {
  const std::vector<std::string>& classes = parts->spec.classes;
  const double origin = classes.empty() ? target_origin(parts->spec.table) : 0;
  const std::vector<Tensor> batches = inputs.split(batch_size_for(parts->spec));
  for (const Tensor& batch : batches) {
    Future<std::vector<double>> reading = evaluating(*parts, [&] {
      const Tensor output = parts->forward(batch.to(parts->device()));
      return (classes.empty() ? output : output.softmax(1)).read<double>();
    });
    const std::vector<double> values = co_await reading;
    for (auto row = values.begin(); row != values.end(); row += std::max<ptrdiff_t>(std::ssize(classes), 1)) {
      const auto end = row + std::ssize(classes), best = std::max_element(row, end);
      on_prediction({classes.empty() ? "" : classes[best - row], origin + *best, {row, end}});
    }
  }
}

Future<std::vector<Prediction>> predict_all(Parts parts, Tensor inputs) {
  std::vector<Prediction> predictions;
  const auto keep = [&](Prediction prediction) { predictions.push_back(std::move(prediction)); };
  Future<> predicting = predict_each(std::move(parts), std::move(inputs), keep);
  co_await predicting;
  co_return predictions;
}

Tensor all_cells(const Pipeline::Parts& parts, const io::Table& table) {
  parts.expect("table");
  const Schema& schema = parts.spec.table;
  return tensor(read_cells(table, schema, all_rows(table)), {table.size(), std::ssize(schema.columns)});
}

Future<Numbers> evaluate_all(Parts parts, std::shared_ptr<data::Dataset> examples, int64_t batch_size) {
  const Device device = parts->device();
  data::DataLoader loader(*examples, {.batch_size = batch_size, .device = device});
  train::Metrics metrics(parts->metrics());
  for (const data::Batch& batch : loader) {
    evaluating(*parts, [&] {
      const train::StepOutput result = parts->step(batch);
      metrics.update(result.loss, result.output, result.target);
    });
    co_await device.synchronize();
  }
  const train::MetricValues computed = co_await metrics.compute();
  co_return computed.values;
}

Tensor fitted(const Spec& spec, const Tensor& images) {
  check(images.dim() == 4 && images.dtype() == DType::uint8 && (images.size(1) == 1 || images.size(1) == 3),
        "expected uint8 images [N, C, H, W] of 1 or 3 channels, not ", images.dtype(), " ", images.shape());
  io::ImageOptions options = spec.image;
  // Those of the right size have been cropped already.
  if (images.shape().slice(2, 4) == options.size) options.size = {};
  return io::fit_images(images, options);
}

/// The place of each of the images' classes among the model's.
std::vector<int32_t> match_classes(const io::LabelledImages& images, const std::vector<std::string>& known) {
  NameIndex index(known, Naming::classes);
  std::vector<int32_t> places;
  places.reserve(images.classes.size());
  for (const std::string& name : images.classes) places.push_back(index.find(name));
  // MNIST's and CIFAR's files hold numbers, whose names one side may lack. A folder's name is never a place.
  const bool are_folders = images.source && !images.source->class_sizes.empty();
  const std::vector<std::string> numbers = io::numbered_classes(std::ssize(known));
  if (!are_folders && places.size() == known.size() && (images.classes == numbers || known == numbers) &&
      std::ranges::count(places, -1) == std::ssize(places)) {
    std::iota(places.begin(), places.end(), 0);
  }
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] < 0) {
      fail(ErrorKind::invalid_argument, "the model has no class \"", images.classes[i],
           "\"; its own have names such as \"", known[0], "\" and \"", known.back(), "\"");
    }
  }
  return places;
}

/// What a text begins after, where there is no prompt.
int64_t opening_token(const io::Tokenizer& tokenizer) {
  if (tokenizer.eos_token_id()) return *tokenizer.eos_token_id();
  for (int64_t token = 0; token < tokenizer.vocab_size(); ++token) {
    if (tokenizer.decode({token}) == "\n") return token;
  }
  return 0;
}

Future<std::string> write(Parts parts, std::string prompt, GenerateOptions options) {
  const io::Tokenizer& tokenizer = *parts->spec.tokenizer;
  const std::vector<int64_t> endings = tokenizer.eos_token_ids();
  std::vector<int32_t> tokens = encode_text(parts->spec, prompt);
  std::vector<int64_t> held;
  if (tokens.empty()) tokens.push_back(static_cast<int32_t>(opening_token(tokenizer)));
  std::string text;
  const auto on_tokens = [&](const std::vector<int64_t>& next) {
    if (std::ranges::count(endings, next[0]) > 0 || next[0] >= tokenizer.vocab_size()) return false;
    held.push_back(next[0]);
    // A character may take several tokens.
    const std::string piece = tokenizer.decode(held);
    if (piece.ends_with("\ufffd") && held.size() < 4) return true;
    held.clear();
    text += piece;
    return !options.on_text || options.on_text(piece);
  };
  const nn::EvalGuard mode(*parts->model);
  Future<Tensor> writing =
      static_cast<models::GPT&>(*parts->model)
          .generate(tensor(tokens, {1, std::ssize(tokens)}, {.device = parts->device()}), options.max_new_tokens,
                    {options.temperature, options.top_k, options.top_p, {}, on_tokens});
  co_await writing;
  co_return text;
}

}  // namespace

std::string Pipeline::input() const { return std::string(parts_->spec.input()); }
std::vector<std::string> Pipeline::classes() const { return parts_->spec.classes; }
std::string Pipeline::target() const { return parts_->spec.table.target.name; }
io::ImageOptions Pipeline::image_options() const { return parts_->spec.image; }

std::shared_ptr<nn::Module> Pipeline::model() const {
  // It keeps the network as well as the parts, since a job that meets an earlier checkpoint replaces its network.
  const auto both = std::make_shared<std::pair<Pipeline, std::shared_ptr<nn::Module>>>(*this, parts_->model);
  return {both, parts_->model.get()};
}

std::vector<std::string> Pipeline::columns() const {
  std::vector<std::string> names;
  for (const Column& column : parts_->spec.table.columns) {
    if (names.empty() || names.back() != column.name) names.push_back(column.name);
  }
  return names;
}

Future<std::vector<Prediction>> Pipeline::predict(const io::Table& data) const {
  return predict_all(parts_, all_cells(*parts_, data));
}

Future<> predict_rows(const Pipeline& pipeline, const io::Table& table, std::function<void(Prediction)> on_prediction) {
  const Parts parts(std::make_shared<Pipeline>(pipeline), &pipeline.parts());
  return predict_each(parts, all_cells(*parts, table), std::move(on_prediction));
}

Future<std::vector<Prediction>> Pipeline::predict(const Tensor& data) const {
  parts_->expect("images");
  return predict_all(parts_, fitted(parts_->spec, data));
}

Future<std::string> Pipeline::generate(const std::string& prompt, const GenerateOptions& options) const {
  parts_->expect("text");
  return write(parts_, prompt, options);
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const io::Table& table, Notes& notes) const {
  expect("table");
  const Targets targets = read_targets(table, spec.table, spec.classes, notes);
  return std::make_shared<data::TensorDataset>(
      make_examples(read_cells(table, spec.table, targets.rows), spec.table, targets, !spec.classes.empty()));
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const io::LabelledImages& images) const {
  expect("images");
  const std::vector<int32_t> own = match_classes(images, spec.classes);
  const Tensor labels = tensor(own, own.size(), {.device = images.labels.device()}).index_select(0, images.labels);
  return std::make_shared<data::TensorDataset>(data::Batch{fitted(spec, images.images), labels});
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const std::string& text, int64_t context) const {
  expect("text");
  const std::vector<int32_t> tokens = encode_text(spec, text);
  check(tokens.size() >= 2, "the text has fewer than two tokens");
  return std::make_shared<data::TokenDataset>(tensor(tokens, tokens.size()),
                                              std::min<int64_t>(context, std::ssize(tokens) - 1));
}

Future<Numbers> Pipeline::evaluate(const io::Table& data) const {
  Notes notes;
  const std::shared_ptr<data::Dataset> examples = parts_->examples(data, notes);
  return evaluate_all(parts_, examples, batch_size_for(parts_->spec));
}

Future<Numbers> Pipeline::evaluate(const io::LabelledImages& data) const {
  io::LabelledImages measured = data;
  if (data.test_images.defined()) {
    measured.images = data.test_images;
    measured.labels = data.test_labels;
  }
  const std::shared_ptr<data::Dataset> examples = parts_->examples(measured);
  return evaluate_all(parts_, examples, batch_size_for(parts_->spec));
}

Future<Numbers> Pipeline::evaluate(const std::string& data) const {
  constexpr int64_t kTokensAtOnce = 1024;
  parts_->expect("text");
  const int64_t context = std::get<models::GPTOptions>(parts_->spec.architecture).block_size;
  return evaluate_all(parts_, parts_->examples(data, context), std::max<int64_t>(kTokensAtOnce / context, 1));
}

}  // namespace everygrad::tasks
