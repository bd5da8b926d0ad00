#include "pretrained/architecture.h"

#include <algorithm>

#include "everygrad/autograd.h"
#include "io/json.h"

namespace everygrad::pretrained {
namespace {

/// The ends of transformers' class names. The first for each head is the one that is saved. A head that only served in
/// pretraining is left out, as transformers' AutoModel leaves it out.
constexpr std::pair<std::string_view, Head> kClassEndings[] = {{"ForCausalLM", Head::language_model},
                                                               {"LMHeadModel", Head::language_model},
                                                               {"ForConditionalGeneration", Head::language_model},
                                                               {"ForSequenceClassification", Head::sequence},
                                                               {"ForTokenClassification", Head::token},
                                                               {"ForImageClassification", Head::image},
                                                               {"Model", Head::none},
                                                               {"ForMaskedLM", Head::none},
                                                               {"ForPreTraining", Head::none}};
constexpr int64_t kMaxLabels = int64_t{1} << 20;

Head choose_head(const HubConfig& config, const Naming& naming) {
  const auto offers = [&](Head head) { return std::ranges::count(naming.heads, head) > 0; };
  const BuildOptions& options = config.options;
  check(!options.token_classification || options.num_labels.value_or(0) > 0, "token_classification needs num_labels");
  if (options.num_labels) {
    check(*options.num_labels >= 0 && *options.num_labels <= kMaxLabels, "num_labels must be from 0 to ", kMaxLabels);
    const Head whole = naming.modality == Modality::image ? Head::image : Head::sequence;
    const Head head = options.num_labels == 0 ? Head::none : options.token_classification ? Head::token : whole;
    check(offers(head), naming.class_stem, " cannot have the head that num_labels asks for");
    return head;
  }
  const std::string name = config.class_name();
  if (name.empty()) return *naming.heads.begin();
  const auto* ending = std::ranges::find_if(kClassEndings, [&](const auto& own) { return name.ends_with(own.first); });
  config.require(ending != std::end(kClassEndings) && offers(ending->second), "architectures");
  return ending->second;
}

int64_t count_labels(const HubConfig& config) {
  if (config.options.num_labels) return *config.options.num_labels;
  const auto named = static_cast<int64_t>(config.object("id2label").json().size());
  // timm calls it num_classes.
  const int64_t count = named > 0 ? named : config.integer("num_labels", config.integer("num_classes", 2));
  io::check_format(count >= 0 && count <= kMaxLabels, "it has ", count, " labels");
  return count;
}

}  // namespace

Architecture::Architecture(const HubConfig& config, const Naming& naming)
    : modality(naming.modality),
      head(choose_head(config, naming)),
      has_new_head(config.options.num_labels.has_value()),
      num_labels(count_labels(config)),
      body_prefix(*naming.body != '\0' ? concat(naming.body, ".") : ""),
      class_name(concat(naming.class_stem,
                        std::ranges::find(kClassEndings, head, &std::pair<std::string_view, Head>::second)->first)),
      problem_type_(has_new_head ? "" : config.text("problem_type", "")) {
  config.require(config.object("pruned_heads").json().empty(), "pruned_heads");
  config.require(!config.flag("add_cross_attention", false), "add_cross_attention");
}

Block& Architecture::body() {
  return head == Head::none || body_prefix.empty() ? *this : block(body_prefix.substr(0, body_prefix.size() - 1));
}

nn::Linear& Architecture::classifier(std::string_view path, int64_t in, int64_t out) {
  nn::Linear& layer = linear(path, in, out);
  layer.is_task_head = true;
  return layer;
}

void Architecture::rename_for_peft(std::initializer_list<std::pair<std::string_view, std::string_view>> replacements) {
  for (const auto& [path, module] : named_modules()) {
    auto* layer = dynamic_cast<nn::Linear*>(module);
    if (layer == nullptr) continue;
    std::string renamed = path;
    for (const auto& [part, replacement] : replacements) {
      const size_t at = renamed.find(part);
      if (at != renamed.npos) renamed = replacement.empty() ? "" : renamed.replace(at, part.size(), replacement);
    }
    if (renamed != path) layer->peft_renaming = {path, renamed};
  }
}

Tensor Architecture::run_layer(const LayerFunction& layer, const Tensor& input, const Tensor& shared) const {
  if (!checkpoints_layers || !is_grad_enabled()) return layer(input, shared);
  return checkpoint([layer](const std::vector<Tensor>& in) { return layer(in[0], in[1]); }, {input, shared})[0];
}

Tensor Architecture::loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs) {
  check(head != Head::none, "loss: a ", class_name, " has no head; load it with num_labels");
  const Tensor logits = forward(input, inputs).to(DType::float32);
  if (head == Head::token) return cross_entropy(logits.flatten(0, 1), labels.flatten());
  // transformers tells the kind of problem in the same way.
  const bool is_inferred = problem_type_.empty();
  if (problem_type_ == "regression" || (is_inferred && num_labels == 1)) {
    return mse_loss(labels.dim() == 1 ? logits.squeeze(1) : logits, labels.to(DType::float32));
  }
  if (problem_type_ == "multi_label_classification" || (is_inferred && labels.dim() == 2)) {
    return binary_cross_entropy_with_logits(logits, labels.to(DType::float32));
  }
  return cross_entropy(logits, labels);
}

Prompted Architecture::prompt(const Tensor& input, const GenerateOptions& /*options*/, const HubConfig& /*settings*/) {
  return {text_decoder(), input};
}

models::Decoder Architecture::text_decoder() {
  fail(ErrorKind::invalid_argument, "generate: a ", class_name, " does not continue a text");
}

io::Json Architecture::json(const char* file) const {
  if (!files.contains(file)) return {};
  return io::read_json(file, io::as_text(files.at(file)), [&](io::Json content) {
    io::check_format(content.is_object(), file, " is not a JSON object");
    return content;
  });
}

}  // namespace everygrad::pretrained
