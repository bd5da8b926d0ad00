// ModernBERT: a pre-norm encoder with rotary positions and a gated MLP. Every third layer sees the whole text, and the
// others see a window around each token.
#include "pretrained/architecture.h"
#include "pretrained/rope.h"
#include "pretrained/transformer.h"

namespace everygrad::pretrained {
namespace {

struct Config {
  explicit Config(const HubConfig& config)
      : width(config.size("hidden_size", 768)),
        layers(config.layer_count("num_hidden_layers", 22)),
        heads(config.head_count("num_attention_heads", 12, width)),
        hidden(config.size("intermediate_size", 1152)),
        reach(config.size("local_attention", 128) / 2),
        norm_eps(config.number("norm_eps", 1e-5)),
        attention_dropout(config.rate("attention_dropout", 0)),
        mlp_dropout(config.rate("mlp_dropout", 0)),
        activation(read_activation(config, "hidden_activation", "gelu")),
        norm_bias(config.flag("norm_bias", false)),
        attention_bias(config.flag("attention_bias", false)),
        mlp_bias(config.flag("mlp_bias", false)),
        is_windowed(read_windowed_layers(
            config, layers, [&](int64_t i) { return i % config.size("global_attn_every_n_layers", 3) != 0; })) {}

  nn::LayerNorm& add_norm(Block& block, std::string_view path) const {
    return block.layer_norm(path, width, norm_eps, norm_bias);
  }

  int64_t width, layers, heads, hidden;
  /// How many tokens a window has on each side.
  int64_t reach;
  double norm_eps, attention_dropout, mlp_dropout;
  Activation activation;
  bool norm_bias, attention_bias, mlp_bias;
  std::vector<bool> is_windowed;
};

class Layer : public Block {
 public:
  /// The first layer has no norm of its own before the attention, since the embeddings have just had one.
  Layer(const Config& config, int64_t index)
      : c_(config),
        reach_(c_.is_windowed[index] ? c_.reach : -1),
        attention_norm_(index > 0 ? &c_.add_norm(*this, "attn_norm") : nullptr) {}

  /// `x` is [N, T, width].
  Tensor forward(Tensor x, const Tensor& mask, const Rotation& rotate) {
    std::vector<Tensor> qkv = qkv_.forward(attention_norm_ != nullptr ? attention_norm_->forward(x) : x).chunk(3, 2);
    for (Tensor& part : qkv) part = split_heads(part, c_.heads);  // [N, heads, T, head size]
    const AttentionOptions options{
        .attn_mask = mask, .dropout_p = if_training(c_.attention_dropout), .window_size = reach_};
    const Tensor attended = scaled_dot_product_attention(rotate(qkv[0]), rotate(qkv[1]), qkv[2], options);
    x = x + drop(output_.forward(merge_heads(attended)), c_.attention_dropout);
    const std::vector<Tensor> halves = up_.forward(mlp_norm_.forward(x)).chunk(2, 2);
    return x + down_.forward(drop(c_.activation(halves[0]) * halves[1], c_.mlp_dropout));
  }

 private:
  const Config& c_;
  int64_t reach_;
  nn::LayerNorm* attention_norm_;
  nn::Linear& qkv_ = linear("attn.Wqkv", c_.width, 3 * c_.width, c_.attention_bias);
  nn::Linear& output_ = linear("attn.Wo", c_.width, c_.width, c_.attention_bias);
  nn::LayerNorm& mlp_norm_ = c_.add_norm(*this, "mlp_norm");
  nn::Linear& up_ = linear("mlp.Wi", c_.width, 2 * c_.hidden, c_.mlp_bias);
  nn::Linear& down_ = linear("mlp.Wo", c_.hidden, c_.width, c_.mlp_bias);
};

class ModernBert : public Architecture {
 public:
  explicit ModernBert(const HubConfig& config)
      : Architecture(config, {"ModernBert", "model", Modality::text, {Head::none, Head::sequence, Head::token}}),
        c_(config),
        global_rope_(config, c_.width / c_.heads, {.theta = "global_rope_theta", .default_theta = 160000}),
        local_rope_(config, c_.width / c_.heads, {.layer_type = "sliding_attention", .theta = "local_rope_theta"}),
        padding_(config.optional_integer("pad_token_id", 50283)),
        embedding_dropout_(config.rate("embedding_dropout", 0)),
        classifier_dropout_(config.rate("classifier_dropout", 0)),
        head_activation_(read_activation(config, "classifier_activation", "gelu")),
        pools_mean_(config.text("classifier_pooling", "cls") == "mean"),
        words_(body(), "embeddings.tok_embeddings", config.size("vocab_size", 50368), c_.width, config) {
    config.require(pools_mean_ || config.text("classifier_pooling", "cls") == "cls", "classifier_pooling");
    for (int64_t i = 0; i < c_.layers; ++i) layers_.push_back(&body().add<Layer>("layers." + std::to_string(i), c_, i));
    final_norm_ = &c_.add_norm(body(), "final_norm");
    if (head == Head::none) return;
    head_dense_ = &linear("head.dense", c_.width, c_.width, config.flag("classifier_bias", false));
    head_norm_ = &c_.add_norm(*this, "head.norm");
    classifier_ = &classifier("classifier", c_.width, num_labels);
  }

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override {
    const Tensor mask = check_text(class_name, input, inputs);
    const Rotation global = global_rope_.at(positions_of(input)), local = local_rope_.at(positions_of(input));
    Tensor x = drop(norm_.forward(words_.look_up(input, padding_)), embedding_dropout_);  // [N, T, width]
    for (size_t i = 0; i < layers_.size(); ++i) {
      const Rotation& rotation = c_.is_windowed[i] ? local : global;
      x = run_layer([=, this](const Tensor& in, const Tensor&) { return layers_[i]->forward(in, mask, rotation); }, x);
    }
    x = final_norm_->forward(x);
    if (head == Head::none) return x;
    if (head == Head::sequence) x = pools_mean_ ? mean_of_tokens(x, inputs.attention_mask) : x.select(1, 0);
    return classifier_->forward(
        drop(head_norm_->forward(head_activation_(head_dense_->forward(x))), classifier_dropout_));
  }

  bool may_be_missing(std::string_view key) const override { return has_new_head && key.starts_with("head."); }

 private:
  Config c_;
  Rope global_rope_, local_rope_;
  std::optional<int64_t> padding_;
  double embedding_dropout_, classifier_dropout_;
  Activation head_activation_;
  bool pools_mean_;
  TokenTable words_;
  nn::LayerNorm& norm_ = c_.add_norm(body(), "embeddings.norm");
  std::vector<Layer*> layers_;
  nn::LayerNorm *final_norm_ = nullptr, *head_norm_ = nullptr;
  nn::Linear *head_dense_ = nullptr, *classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_modernbert(const HubConfig& config) { return std::make_shared<ModernBert>(config); }

}  // namespace everygrad::pretrained
