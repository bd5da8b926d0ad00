// The base class of the architectures that predict the next token of a text.
#pragma once

#include <optional>
#include <variant>

#include "pretrained/architecture.h"
#include "pretrained/transformer.h"

namespace everygrad::pretrained {

struct DecoderSizes {
  int64_t vocabulary, width, layers, heads;
  /// Several heads of the query may share one head of the keys and values.
  int64_t key_heads;
  int64_t head_size;
  /// The width inside the MLP.
  int64_t hidden;
  /// The most tokens that the model was made for.
  int64_t context;
  double norm_eps;
};

/// Reads the sizes under Llama's names. Each has the value in `defaults` if it is absent. A default of 0 for
/// `key_heads` or `head_size` stands for what the others imply.
DecoderSizes read_decoder_sizes(const HubConfig& config, const DecoderSizes& defaults);

/// What a GGUF file says about a decoder, beside its sizes.
struct GgufDetails {
  /// llama.cpp's name for the architecture.
  std::string name;
  /// Its settings, without that name in front.
  std::vector<std::pair<std::string, std::variant<int64_t, double, std::string>>> settings = {};
  /// `Rope::divisors`, if the file should hold them.
  std::vector<float> rope_divisors = {};
  /// Whether llama.cpp expects the two elements of a rotary pair next to each other.
  bool interleaves_rotary_pairs = false;
  /// Whether each sublayer has a norm after it, as well as before it.
  bool has_norms_after_sublayers = false;
  /// What is added to the weight of each norm.
  double norm_offset = 0;
  /// The most tokens for which llama.cpp computes the same as this model.
  int64_t max_context = INT32_MAX;
};

class Decoder : public Architecture {
 public:
  /// `embedding` is the path of the token embedding in the body.
  Decoder(const HubConfig& config, const char* class_stem, const char* body_name, const char* embedding,
          const DecoderSizes& own_sizes);

  Tensor forward(const Tensor& input, const ModelInputs& inputs) override;
  Tensor loss(const Tensor& input, const Tensor& labels, const ModelInputs& inputs) override;
  /// As `loss`, given the token that follows each position.
  Tensor next_token_loss(const Tensor& input, const Tensor& targets, const ModelInputs& inputs);
  models::Decoder text_decoder() override;

  /// Throws if llama.cpp cannot run this model.
  virtual GgufDetails gguf_details() const = 0;

  const DecoderSizes sizes;

 protected:
  /// Returns the last hidden states [N, T, width].
  virtual Tensor hidden_states(const models::DecoderInput& input) = 0;
  /// Adds the output layer, unless the model has no head. A constructor calls this last.
  void add_output_layer(bool is_tied, const HubConfig& config);

  TokenTable tokens_;
  /// If positive, the logits are squashed smoothly to lie within plus and minus this.
  double logit_cap_ = 0;

 private:
  Tensor run_body(const Tensor& tokens, const ModelInputs& inputs);
  Tensor logits(const Tensor& hidden) const;

  std::optional<TokenTable> output_;
};

}  // namespace everygrad::pretrained
