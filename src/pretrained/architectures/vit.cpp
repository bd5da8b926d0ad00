// The Vision Transformer: a pre-norm encoder over the patches of a picture, which classifies its first token.
#include "base/check.h"
#include "pretrained/architecture.h"
#include "pretrained/vision_transformer.h"

namespace everygrad::pretrained {
namespace {

class Layer : public Block {
 public:
  Layer(const HubConfig& config, const EncoderConfig& sizes)
      : c_(sizes), attention_(add<SelfAttention>("attention", config, c_)) {}

  /// `x` is [N, 1 + patches, width].
  Tensor forward(Tensor x) {
    x = x + attention_.forward(attention_norm_.forward(x));
    return x + drop(down_.forward(c_.activation(up_.forward(mlp_norm_.forward(x)))), c_.dropout);
  }

 private:
  const EncoderConfig& c_;
  SelfAttention& attention_;
  nn::Linear& up_ = linear("intermediate.dense", c_.width, c_.hidden);
  nn::Linear& down_ = linear("output.dense", c_.hidden, c_.width);
  nn::LayerNorm& attention_norm_ = layer_norm("layernorm_before", c_.width, c_.norm_eps);
  nn::LayerNorm& mlp_norm_ = layer_norm("layernorm_after", c_.width, c_.norm_eps);
};

class Vit : public Architecture {
 public:
  explicit Vit(const HubConfig& config)
      : Architecture(config, {"ViT", "vit", Modality::image, {Head::none, Head::image}}),
        c_(read_encoder_config(config, 0)),
        embeddings_(body().add<PatchEmbeddings>("embeddings", config, c_.width, 16)),
        layers_(body().add_list<Layer>("encoder.layer", c_.layers, config, c_)) {
    if (head == Head::none) linear("pooler.dense", c_.width, config.size("pooler_output_size", c_.width));
    if (head == Head::image) classifier_ = &classifier("classifier", c_.width, num_labels);
    rename_for_peft({{"encoder.layer.", "layers."},
                     {"attention.query", "q_proj"},
                     {"attention.key", "k_proj"},
                     {"attention.value", "v_proj"},
                     {"attention.output.dense", "attention.o_proj"},
                     {"intermediate.dense", "mlp.fc1"},
                     {"output.dense", "mlp.fc2"}});
  }

  Tensor forward(const Tensor& input, const ModelInputs& /*inputs*/) override {
    Tensor x = embeddings_.forward(class_name, input);  // [N, 1 + patches, width]
    check(input.shape().slice(2, 4) == embeddings_.image_size, class_name, ": it takes pictures of ",
          embeddings_.image_size, ", not ", input.shape());
    x = drop(x + embeddings_.positions, c_.dropout);
    for (Layer* layer : layers_)
      x = run_layer([layer](const Tensor& in, const Tensor&) { return layer->forward(in); }, x);
    return classifier_ != nullptr ? classifier_->forward(norm_.forward(x.select(1, 0))) : norm_.forward(x);
  }

  bool may_be_missing(std::string_view key) const override { return key.starts_with("pooler."); }

 private:
  EncoderConfig c_;
  PatchEmbeddings& embeddings_;
  std::vector<Layer*> layers_;
  nn::LayerNorm& norm_ = body().layer_norm("layernorm", c_.width, c_.norm_eps);
  nn::Linear* classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_vit(const HubConfig& config) { return std::make_shared<Vit>(config); }

}  // namespace everygrad::pretrained
