// A Spec as a network, with what goes before it, and its loss.
#include "tasks/parts.h"

#include "base/check.h"
#include "base/dtype.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/text/spelling.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::tasks {
namespace {

template <class Model, class Options>
void build(Pipeline::Parts& parts) {
  if (const Options* options = std::get_if<Options>(&parts.spec.architecture)) {
    const auto model = std::make_shared<Model>(*options);
    parts.model = model;
    parts.network = [model](const Tensor& input) { return model->forward(input); };
  }
}

}  // namespace

std::string_view Spec::input() const {
  if (std::holds_alternative<models::MLPOptions>(architecture)) return "table";
  return std::holds_alternative<models::GPTOptions>(architecture) ? "text" : "images";
}

std::vector<int32_t> encode_text(const Spec& spec, std::string_view text) {
  const std::optional<std::string> composed = spec.normalization ? io::composed(text) : std::nullopt;
  return io::encode_int32(*spec.tokenizer, composed ? *composed : text);
}

Pipeline::Parts::Parts(Spec described) : spec(std::move(described)) {
  build<models::MLP, models::MLPOptions>(*this);
  build<models::CNN, models::CNNOptions>(*this);
  build<models::ResNet18, models::ResNet18Options>(*this);
  build<models::GPT, models::GPTOptions>(*this);
  if (spec.input() == "table") prepare = table_encoder(spec.table);
  if (spec.input() != "images") return;
  prepare = [mean = spec.mean, std = spec.std](const Tensor& images) {
    const Tensor reals = images.to(DType::float32) / 255;
    return mean.empty() ? reals : data::normalize(reals, mean, std);
  };
}

Tensor Pipeline::Parts::forward(const Tensor& input) const {
  Tensor output = network(prepare ? prepare(input) : input);
  const bool is_number = spec.input() == "table" && spec.classes.empty();
  if (!is_number) return output;
  return output.squeeze(1) * spec.table.target.scale + (spec.table.target.centre - target_origin(spec.table));
}

train::StepOutput Pipeline::Parts::step(const data::Batch& batch) const {
  const Tensor output = forward(batch[0]), &target = batch[1];
  if (is_floating(target.dtype())) {
    // The squared error grows only linearly past this many deviations, so that a few far targets cannot steer a model.
    constexpr double kSquaredRange = 3;
    const Tensor error = (output - target) / spec.table.target.scale;
    const Tensor loss = spec.table.is_version_1 ? error.square().mean()
                                                : 2 * huber_loss(error, zeros_like(error), {.delta = kSquaredRange});
    return {loss, output, target};
  }
  const Tensor logits = output.flatten(0, -2), labels = target.flatten();
  return {cross_entropy(logits, labels), logits, labels};
}

std::vector<std::string> Pipeline::Parts::metrics() const {
  constexpr size_t kMostConfused = 100;
  if (spec.input() == "text") return {"perplexity"};
  if (spec.classes.empty()) return {"mae"};
  return {"accuracy", "f1", spec.classes.size() <= kMostConfused ? "confusion_matrix" : "top5_accuracy"};
}

StateDict Pipeline::Parts::weights() const {
  StateDict all;
  for (const StateDict& some :
       {model->named_parameters(), model->named_buffers(), lora ? lora->merged_weights() : StateDict()}) {
    for (const auto& [name, tensor] : some) all.set(name, tensor.detach());
  }
  return all;
}

Device Pipeline::Parts::device() const { return model->parameters()[0].device(); }

void Pipeline::Parts::add_adapters(int64_t rank) {
  lora = std::make_unique<nn::LoRA>(*model, nn::LoRAOptions{rank, 2 * static_cast<double>(rank)});
}

train::Model Pipeline::Parts::trained() const {
  train::Model whole(lora ? *lora : *model);
  if (keeps_statistics) whole.set_mode = [network = model](bool /*training*/) { network->eval(); };
  return whole;
}

void Pipeline::Parts::expect(std::string_view input) const {
  check(spec.input() == input, "the model takes ", spec.input() == "table" ? "a " : "", spec.input(), ", and not ",
        input == "table" ? "a " : "", input);
}

}  // namespace everygrad::tasks
