// DINOv2: a Vision Transformer that scales each sublayer's output by a learned vector, and takes pictures of any size.
// It classifies its first token together with the mean of the patches.
#include "base/integers.h"
#include "pretrained/architecture.h"
#include "pretrained/vision_transformer.h"

namespace everygrad::pretrained {
namespace {

EncoderConfig read_config(const HubConfig& config) {
  EncoderConfig sizes = read_encoder_config(config, 0, 1e-6);
  const double ratio = config.number("mlp_ratio", 4);
  config.require(ratio > 0 && ratio <= 1024, "mlp_ratio");
  sizes.hidden = static_cast<int64_t>(static_cast<double>(sizes.width) * ratio);
  // The gated MLP has a third matrix, and is narrower to make up for it.
  if (config.flag("use_swiglu_ffn", false)) sizes.hidden = round_up(sizes.hidden * 2 / 3, 8);
  return sizes;
}

class Layer : public Block {
 public:
  Layer(const HubConfig& config, const EncoderConfig& sizes)
      : c_(sizes),
        is_gated_(config.flag("use_swiglu_ffn", false)),
        attention_(add<SelfAttention>("attention", config, c_)) {}

  /// `x` is [N, 1 + patches, width].
  Tensor forward(Tensor x) {
    x = x + attention_.forward(attention_norm_.forward(x)) * attention_scale_;
    const Tensor up = up_.forward(mlp_norm_.forward(x));
    const Tensor hidden =
        is_gated_ ? silu(up.narrow(2, 0, c_.hidden)) * up.narrow(2, c_.hidden, c_.hidden) : c_.activation(up);
    return x + down_.forward(hidden) * mlp_scale_;
  }

 private:
  const EncoderConfig& c_;
  bool is_gated_;
  nn::LayerNorm& attention_norm_ = layer_norm("norm1", c_.width, c_.norm_eps);
  SelfAttention& attention_;
  Tensor& attention_scale_ = parameter("layer_scale1.lambda1", c_.width);
  nn::LayerNorm& mlp_norm_ = layer_norm("norm2", c_.width, c_.norm_eps);
  nn::Linear& up_ = linear(is_gated_ ? "mlp.weights_in" : "mlp.fc1", c_.width, is_gated_ ? 2 * c_.hidden : c_.hidden);
  nn::Linear& down_ = linear(is_gated_ ? "mlp.weights_out" : "mlp.fc2", c_.hidden, c_.width);
  Tensor& mlp_scale_ = parameter("layer_scale2.lambda1", c_.width);
};

class Dinov2 : public Architecture {
 public:
  explicit Dinov2(const HubConfig& config)
      : Architecture(config, {"Dinov2", "dinov2", Modality::image, {Head::none, Head::image}}),
        c_(read_config(config)),
        embeddings_(body().add<PatchEmbeddings>("embeddings", config, c_.width, 14)),
        layers_(body().add_list<Layer>("encoder.layer", c_.layers, config, c_)) {
    config.require(config.rate("drop_path_rate", 0) == 0, "drop_path_rate");
    // Only pretraining uses it.
    if (config.flag("use_mask_token", true)) embeddings_.parameter("mask_token", {1, c_.width});
    if (head == Head::image) classifier_ = &classifier("classifier", 2 * c_.width, num_labels);
    rename_for_peft({{"attention.query", "q_proj"},
                     {"attention.key", "k_proj"},
                     {"attention.value", "v_proj"},
                     {"output.dense", "o_proj"},
                     {"weights_out", "down_proj"},
                     {"weights_in", ""}});
  }

  Tensor forward(const Tensor& input, const ModelInputs& /*inputs*/) override {
    Tensor x = embeddings_.forward(class_name, input);  // [N, 1 + patches, width]
    x = drop(x + positions_for(input.shape().slice(2, 4)), c_.dropout);
    for (Layer* layer : layers_)
      x = run_layer([layer](const Tensor& in, const Tensor&) { return layer->forward(in); }, x);
    x = norm_.forward(x);
    if (classifier_ == nullptr) return x;
    return classifier_->forward(cat({x.select(1, 0), x.narrow(1, 1, x.size(1) - 1).mean(1)}, 1));
  }

 private:
  /// Resizes the grid of position embeddings to that of a picture.
  Tensor positions_for(const IntList& image_size) const {
    const auto grid_of = [&](const IntList& size) {
      return IntList{size[0] / embeddings_.patch_size[0], size[1] / embeddings_.patch_size[1]};
    };
    const IntList stored = grid_of(embeddings_.image_size), wanted = grid_of(image_size);
    const Tensor& all = embeddings_.positions;
    if (stored == wanted) return all;
    const Tensor grid = all.narrow(1, 1, stored.product()).transpose(1, 2).unflatten(2, stored);  // [1, width, h, w]
    const Tensor resized = interpolate(grid.to(DType::float32), {.size = wanted, .mode = "bicubic"}).to(all.dtype());
    return cat({all.narrow(1, 0, 1), resized.flatten(2).transpose(1, 2)}, 1);
  }

  EncoderConfig c_;
  PatchEmbeddings& embeddings_;
  std::vector<Layer*> layers_;
  nn::LayerNorm& norm_ = body().layer_norm("layernorm", c_.width, c_.norm_eps);
  nn::Linear* classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_dinov2(const HubConfig& config) { return std::make_shared<Dinov2>(config); }

}  // namespace everygrad::pretrained
