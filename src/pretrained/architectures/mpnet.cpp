// MPNet: RoBERTa with no token types, and with a learned bias on the attention scores that depends on the distance
// between two tokens. All layers share that bias.
#include <bit>
#include <cmath>

#include "pretrained/architecture.h"
#include "pretrained/post_norm_layer.h"

namespace everygrad::pretrained {
namespace {

constexpr PostNormLayer::Names kNames{"attention.attn.q", "attention.attn.k",    "attention.attn.v",
                                      "attention.attn.o", "attention.LayerNorm", "intermediate.dense",
                                      "output.dense",     "output.LayerNorm"};
constexpr int64_t kPadding = 1;
constexpr int32_t kBuckets = 32, kMaxDistance = 128;

/// T5's bucket for a key that is `offset` tokens after its query. Each direction has half of the buckets: eight for the
/// nearest distances, and then two for each doubling.
int32_t bucket_of(int32_t offset) {
  const auto distance = static_cast<uint32_t>(std::abs(offset));
  const auto bucket = static_cast<int32_t>(distance < 8 ? distance : 7 + std::bit_width(distance * distance / 64));
  return (offset > 0 ? kBuckets / 2 : 0) + std::min(bucket, kBuckets / 2 - 1);
}

class MpNet : public Architecture {
 public:
  explicit MpNet(const HubConfig& config)
      : Architecture(config, {"MPNet", "mpnet", Modality::text, {Head::none, Head::sequence, Head::token}}),
        c_(read_encoder_config(config, 0.1)),
        words_(body(), "embeddings.word_embeddings", config.size("vocab_size", 30527), c_.width, config),
        positions_(
            body().embedding("embeddings.position_embeddings", config.size("max_position_embeddings", 512), c_.width)) {
    config.require(config.size("relative_attention_num_buckets", kBuckets) == kBuckets,
                   "relative_attention_num_buckets");
    if (head == Head::none) linear("pooler.dense", c_.width, c_.width);
    if (head == Head::sequence) pre_classifier_ = &classifier("classifier.dense", c_.width, c_.width);
    if (head != Head::none)
      classifier_ = &classifier(head == Head::token ? "classifier" : "classifier.out_proj", c_.width, num_labels);
  }

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override {
    const Tensor mask = check_text(class_name, input, inputs, positions_.weight.size(0) - kPadding - 1);
    const Tensor positions =
        everygrad::embedding(positions_after_padding(input, kPadding), positions_.weight, {.padding_idx = kPadding});
    Tensor x = drop(norm_.forward(words_.look_up(input, kPadding) + positions), c_.dropout);  // [N, T, width]
    Tensor bias = position_bias(positions_of(input));
    if (mask.defined()) bias = where(mask, bias, -INFINITY);
    for (PostNormLayer* layer : layers_) x = run_layer(std::bind_front(&PostNormLayer::forward, layer), x, bias);
    if (head == Head::none) return x;
    if (head == Head::sequence) x = pre_classifier_->forward(drop(x.select(1, 0), c_.dropout)).tanh();
    return classifier_->forward(drop(x, c_.dropout));
  }

  bool may_be_missing(std::string_view key) const override { return key.starts_with("pooler."); }

 private:
  /// Returns [heads, T, T], for `positions` [1, T].
  Tensor position_bias(const Tensor& positions) const {
    std::vector<int32_t> buckets;
    for (int32_t offset = -kMaxDistance; offset <= kMaxDistance; ++offset) buckets.push_back(bucket_of(offset));
    const Tensor by_offset = bucket_bias_.forward(tensor(buckets, buckets.size(), {.device = positions.device()}));
    const Tensor offsets = (positions - positions.t()).clamp(-kMaxDistance, kMaxDistance);
    return everygrad::embedding(offsets + kMaxDistance, by_offset).permute({2, 0, 1});
  }

  EncoderConfig c_;
  TokenTable words_;
  nn::Embedding& positions_;
  nn::LayerNorm& norm_ = body().layer_norm("embeddings.LayerNorm", c_.width, c_.norm_eps);
  std::vector<PostNormLayer*> layers_ =
      body().add_list<PostNormLayer>("encoder.layer", c_.layers, c_, kNames, c_.dropout);
  nn::Embedding& bucket_bias_ = body().embedding("encoder.relative_attention_bias", kBuckets, c_.heads);
  nn::Linear *pre_classifier_ = nullptr, *classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_mpnet(const HubConfig& config) { return std::make_shared<MpNet>(config); }

}  // namespace everygrad::pretrained
