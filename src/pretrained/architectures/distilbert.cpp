// DistilBERT: BERT with half the layers, and with no token types and no pooler.
#include "pretrained/architecture.h"
#include "pretrained/post_norm_layer.h"

namespace everygrad::pretrained {
namespace {

constexpr PostNormLayer::Names kNames{"attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin",
                                      "sa_layer_norm",   "ffn.lin1",        "ffn.lin2",        "output_layer_norm"};

EncoderConfig read_config(const HubConfig& config) {
  const int64_t width = config.size("dim", 768);
  return {.width = width,
          .layers = config.layer_count("n_layers", 6),
          .heads = config.head_count("n_heads", 12, width),
          .hidden = config.size("hidden_dim", 3072),
          .norm_eps = 1e-12,
          .activation = read_activation(config, "activation", "gelu"),
          .dropout = config.rate("dropout", 0.1),
          .attention_dropout = config.rate("attention_dropout", 0.1)};
}

class DistilBert : public Architecture {
 public:
  explicit DistilBert(const HubConfig& config)
      : Architecture(config, {"DistilBert", "distilbert", Modality::text, {Head::none, Head::sequence, Head::token}}),
        c_(read_config(config)),
        padding_(config.optional_integer("pad_token_id", 0)),
        classifier_dropout_(head == Head::sequence ? config.rate("seq_classif_dropout", 0.2) : c_.dropout),
        words_(body(), "embeddings.word_embeddings", config.size("vocab_size", 30522), c_.width, config),
        positions_(
            body().embedding("embeddings.position_embeddings", config.size("max_position_embeddings", 512), c_.width)) {
    if (head == Head::sequence) pre_classifier_ = &classifier("pre_classifier", c_.width, c_.width);
    if (head != Head::none) classifier_ = &classifier("classifier", c_.width, num_labels);
  }

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override {
    const Tensor mask = check_text(class_name, input, inputs, positions_.weight.size(0));
    Tensor x = words_.look_up(input, padding_) + positions_.forward(positions_of(input));  // [N, T, width]
    x = drop(norm_.forward(x), c_.dropout);
    for (PostNormLayer* layer : layers_) x = run_layer(std::bind_front(&PostNormLayer::forward, layer), x, mask);
    if (head == Head::none) return x;
    if (head == Head::sequence) x = pre_classifier_->forward(x.select(1, 0)).relu();
    return classifier_->forward(drop(x, classifier_dropout_));
  }

 private:
  EncoderConfig c_;
  std::optional<int64_t> padding_;
  double classifier_dropout_;
  TokenTable words_;
  nn::Embedding& positions_;
  nn::LayerNorm& norm_ = body().layer_norm("embeddings.LayerNorm", c_.width, c_.norm_eps);
  std::vector<PostNormLayer*> layers_ = body().add_list<PostNormLayer>("transformer.layer", c_.layers, c_, kNames, 0.0);
  nn::Linear *pre_classifier_ = nullptr, *classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_distilbert(const HubConfig& config) { return std::make_shared<DistilBert>(config); }

}  // namespace everygrad::pretrained
