#include "io/json.h"
#include "pretrained/architecture.h"
#include "pretrained/preprocessing.h"
#include "pretrained/timm_config.h"

namespace everygrad::pretrained {

// It takes over the architecture's members, so that its keys have no further prefix.
Model::Model(std::shared_ptr<Architecture> architecture) : architecture_(std::move(architecture)) {
  for (const auto& [name, child] : architecture_->named_children()) register_module(name, *child);
  for (const Member& member : architecture_->members()) register_parameter(member.name, *member.tensor);
}

Tensor Model::forward(const Tensor& input, const ModelInputs& inputs) { return architecture_->forward(input, inputs); }

Tensor Model::loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs) {
  return architecture_->loss(input, labels, inputs);
}

Tensor Model::embed(const Tensor& input, const ModelInputs& inputs) {
  const Architecture& own = *architecture_;
  check(own.modality == Modality::text, "embed: a ", own.class_name, " does not take text");
  check(own.head == Head::none, "embed: a ", own.class_name, " has a head; load it with a num_labels of 0");
  return own.pooling.apply(forward(input, inputs), inputs.attention_mask);
}

Tensor Model::preprocess(const Tensor& data) const {
  const Architecture& own = *architecture_;
  check(own.modality != Modality::text, "preprocess: a ", own.class_name, " takes tokens, which its tokenizer makes");
  const Tensor moved = data.to(parameters()[0].device());
  return own.modality == Modality::image ? prepare_images(own, moved) : log_mel_features(own, moved);
}

void Model::gradient_checkpointing_enable(bool enabled) { architecture_->checkpoints_layers = enabled; }

std::vector<std::string> Model::labels() const {
  const Architecture& own = *architecture_;
  if (own.head == Head::none || own.head == Head::language_model) return {};
  return io::read_json("config.json", config(), [&](const io::Json& file) {
    std::vector<std::string> names =
        file.contains("model_type") ? std::vector<std::string>() : read_timm_config(file).classes;
    if (std::ssize(names) == own.num_labels) return names;
    names.clear();
    const HubConfig named = HubConfig(file).object("id2label");
    for (int64_t i = 0; i < own.num_labels; ++i) names.push_back(named.text(concat(i).c_str(), concat("LABEL_", i)));
    return names;
  });
}

std::string Model::config() const { return std::string(io::as_text(architecture_->files.at("config.json"))); }

void Model::train(bool mode) {
  Module::train(mode);
  architecture_->train(mode);
}

}  // namespace everygrad::pretrained
