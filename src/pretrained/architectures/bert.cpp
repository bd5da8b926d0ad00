// BERT, and RoBERTa and XLM-R. The latter two count their positions from after the padding token, and have the first
// layer of their sequence classifier in the head, where BERT has it in the body, as the pooler.
#include "pretrained/architecture.h"
#include "pretrained/post_norm_layer.h"

namespace everygrad::pretrained {
namespace {

constexpr PostNormLayer::Names kNames{
    "attention.self.query",       "attention.self.key", "attention.self.value", "attention.output.dense",
    "attention.output.LayerNorm", "intermediate.dense", "output.dense",         "output.LayerNorm"};

class Bert : public Architecture {
 public:
  Bert(const HubConfig& config, const char* class_stem, bool is_roberta)
      : Architecture(
            config,
            {class_stem, is_roberta ? "roberta" : "bert", Modality::text, {Head::none, Head::sequence, Head::token}}),
        c_(read_encoder_config(config, 0.1)),
        is_roberta_(is_roberta),
        padding_(config.integer("pad_token_id", is_roberta ? 1 : 0)),
        classifier_dropout_(config.rate("classifier_dropout", c_.dropout)),
        words_(body(), "embeddings.word_embeddings", config.size("vocab_size", class_stem[0] == 'R' ? 50265 : 30522),
               c_.width, config),
        positions_(
            body().embedding("embeddings.position_embeddings", config.size("max_position_embeddings", 512), c_.width)),
        types_(body().embedding("embeddings.token_type_embeddings", config.size("type_vocab_size", 2), c_.width)) {
    config.require(config.text("position_embedding_type", "absolute") == "absolute", "position_embedding_type");
    config.require(!config.flag("is_decoder", false), "is_decoder");
    if (head == Head::sequence && is_roberta) {
      pooler_ = &classifier("classifier.dense", c_.width, c_.width);
      classifier_ = &classifier("classifier.out_proj", c_.width, num_labels);
      return;
    }
    if (head != Head::token) pooler_ = &body().linear("pooler.dense", c_.width, c_.width);
    if (head != Head::none) classifier_ = &classifier("classifier", c_.width, num_labels);
  }

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override {
    const Tensor mask =
        check_text(class_name, input, inputs, positions_.weight.size(0) - (is_roberta_ ? padding_ + 1 : 0));
    const Tensor positions = is_roberta_ ? embedding_of(positions_after_padding(input, padding_), positions_, padding_)
                                         : positions_.forward(positions_of(input));
    const Tensor types = inputs.token_type_ids.defined() ? types_.forward(inputs.token_type_ids) : types_.weight[0];
    Tensor x = drop(norm_.forward(words_.look_up(input, padding_) + types + positions), c_.dropout);  // [N, T, width]
    for (PostNormLayer* layer : layers_) x = run_layer(std::bind_front(&PostNormLayer::forward, layer), x, mask);
    if (head == Head::none) return x;
    if (head == Head::sequence)
      x = pooler_->forward(drop(x.select(1, 0), is_roberta_ ? classifier_dropout_ : 0)).tanh();
    return classifier_->forward(drop(x, classifier_dropout_));
  }

  bool may_be_missing(std::string_view key) const override {
    return key.find("pooler.") != key.npos && (head == Head::none || has_new_head);
  }

 private:
  static Tensor embedding_of(const Tensor& indices, const nn::Embedding& table, int64_t padding) {
    return everygrad::embedding(indices, table.weight, {.padding_idx = padding});
  }

  EncoderConfig c_;
  bool is_roberta_;
  int64_t padding_;
  double classifier_dropout_;
  TokenTable words_;
  nn::Embedding &positions_, &types_;
  nn::LayerNorm& norm_ = body().layer_norm("embeddings.LayerNorm", c_.width, c_.norm_eps);
  std::vector<PostNormLayer*> layers_ =
      body().add_list<PostNormLayer>("encoder.layer", c_.layers, c_, kNames, c_.dropout);
  nn::Linear *pooler_ = nullptr, *classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_bert(const HubConfig& config) {
  const std::string type = config.text("model_type", "");
  return std::make_shared<Bert>(config,
                                type == "bert"      ? "Bert"
                                : type == "roberta" ? "Roberta"
                                                    : "XLMRoberta",
                                type != "bert");
}

}  // namespace everygrad::pretrained
