// Using a trained model. Each coroutine here has its own hold on the parts, which may otherwise go while it waits.
#include <algorithm>

#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "io/images.h"
#include "tasks/parts.h"

namespace everygrad::tasks {
namespace {

using Parts = std::shared_ptr<const Pipeline::Parts>;

/// As many inputs as make a batch of moderate size.
int64_t batch_size_for(const Spec& spec) {
  return spec.input() == "table" ? 4096 : std::clamp<int64_t>(200'000 / spec.image.size.product(), 8, 256);
}

/// Gives `work()`, with the model in evaluation mode and no gradients.
template <class Work>
auto evaluating(const Pipeline::Parts& parts, const Work& work) {
  const NoGradGuard no_grad;
  const nn::EvalGuard mode(*parts.model);
  return work();
}

Future<std::vector<Prediction>> predict_all(Parts parts, Tensor inputs) {
  const std::vector<std::string>& classes = parts->spec.classes;
  const std::vector<Tensor> batches = inputs.split(batch_size_for(parts->spec));
  std::vector<Prediction> predictions;
  for (const Tensor& batch : batches) {
    Future<std::vector<double>> reading = evaluating(*parts, [&] {
      const Tensor output = parts->forward(batch.to(parts->device()));
      return (classes.empty() ? output : output.softmax(1)).read<double>();
    });
    const std::vector<double> values = co_await reading;
    for (auto row = values.begin(); row != values.end(); row += std::max<ptrdiff_t>(std::ssize(classes), 1)) {
      const auto end = row + std::ssize(classes), best = std::max_element(row, end);
      predictions.push_back({classes.empty() ? "" : classes[best - row], *best, {row, end}});
    }
  }
  co_return predictions;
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

bool are_numbers(const std::vector<std::string>& classes) {
  return classes == io::numbered_classes(std::ssize(classes));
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
  std::vector<int64_t> tokens = tokenizer.encode(prompt), held;
  if (tokens.empty()) tokens.push_back(opening_token(tokenizer));
  std::string text;
  const auto on_tokens = [&](const std::vector<int64_t>& next) {
    if (next[0] == tokenizer.eos_token_id() || next[0] >= tokenizer.vocab_size()) return false;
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
std::string Pipeline::target() const { return parts_->spec.target.name; }
io::ImageOptions Pipeline::image_options() const { return parts_->spec.image; }
std::shared_ptr<nn::Module> Pipeline::model() const { return {parts_, parts_->model.get()}; }

std::vector<std::string> Pipeline::columns() const {
  std::vector<std::string> names;
  for (const Column& column : parts_->spec.columns) names.push_back(column.name);
  return names;
}

Future<std::vector<Prediction>> Pipeline::predict(const io::Table& data) const {
  parts_->expect("table");
  return predict_all(parts_, read_cells(data, parts_->spec.columns));
}

Future<std::vector<Prediction>> Pipeline::predict(const Tensor& data) const {
  parts_->expect("images");
  return predict_all(parts_, fitted(parts_->spec, data));
}

Future<std::string> Pipeline::generate(const std::string& prompt, const GenerateOptions& options) const {
  parts_->expect("text");
  return write(parts_, prompt, options);
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const io::Table& table) const {
  expect("table");
  return std::make_shared<data::TensorDataset>(read_examples(table, spec).first);
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const Tensor& images, const Tensor& labels,
                                                         const std::vector<std::string>& classes) const {
  expect("images");
  // A folder may lack some of the model's classes, and so number the rest otherwise.
  const bool by_number = classes.size() == spec.classes.size() && (are_numbers(classes) || are_numbers(spec.classes));
  std::vector<int64_t> own;
  for (const std::string& name : classes) {
    own.push_back(by_number ? std::ssize(own) : std::ranges::find(spec.classes, name) - spec.classes.begin());
    check(own.back() < std::ssize(spec.classes), "the model has no class \"", name, "\"");
  }
  return std::make_shared<data::TensorDataset>(
      data::Batch{fitted(spec, images), tensor(own, own.size(), {.device = labels.device()}).index_select(0, labels)});
}

std::shared_ptr<data::Dataset> Pipeline::Parts::examples(const std::string& text, int64_t context) const {
  expect("text");
  const std::vector<int64_t> tokens = spec.tokenizer->encode(text);
  check(tokens.size() >= 2, "the text has fewer than two tokens");
  return std::make_shared<data::TokenDataset>(tensor(tokens, tokens.size()),
                                              std::min<int64_t>(context, std::ssize(tokens) - 1));
}

Future<Numbers> Pipeline::evaluate(const io::Table& data) const {
  const std::shared_ptr<data::Dataset> examples = parts_->examples(data);
  return evaluate_all(parts_, examples, batch_size_for(parts_->spec));
}

Future<Numbers> Pipeline::evaluate(const io::LabelledImages& data) const {
  const bool has_test = data.test_images.defined();
  const std::shared_ptr<data::Dataset> examples = parts_->examples(
      has_test ? data.test_images : data.images, has_test ? data.test_labels : data.labels, data.classes);
  return evaluate_all(parts_, examples, batch_size_for(parts_->spec));
}

Future<Numbers> Pipeline::evaluate(const std::string& data) const {
  constexpr int64_t kTokensAtOnce = 1024;
  parts_->expect("text");
  const int64_t context = std::get<models::GPTOptions>(parts_->spec.architecture).block_size;
  return evaluate_all(parts_, parts_->examples(data, context), std::max<int64_t>(kTokensAtOnce / context, 1));
}

}  // namespace everygrad::tasks
