// The encoder layer of the original transformer, which BERT and its kin share under different names.
#pragma once

#include "pretrained/block.h"
#include "pretrained/transformer.h"

namespace everygrad::pretrained {

struct EncoderConfig {
  int64_t width, layers, heads;
  /// The width inside the MLP.
  int64_t hidden;
  double norm_eps;
  Activation activation;
  double dropout, attention_dropout;
};

/// Reads a configuration that has BERT's names and defaults. ViT's differ only in the dropout.
EncoderConfig read_encoder_config(const HubConfig& config, double default_dropout, double default_eps = 1e-12);

/// Attention and then an MLP, each of which is added to its input and normalized.
class PostNormLayer : public Block {
 public:
  struct Names {
    const char *query, *key, *value, *output, *attention_norm, *up, *down, *mlp_norm;
  };

  /// `output_dropout` applies to the result of the attention.
  PostNormLayer(const EncoderConfig& config, const Names& names, double output_dropout);

  /// `x` is [N, T, width]. `mask` is as `scaled_dot_product_attention` takes it.
  Tensor forward(Tensor x, const Tensor& mask);

 private:
  EncoderConfig c_;
  double output_dropout_;
  nn::Linear &query_, &key_, &value_, &output_;
  nn::LayerNorm& attention_norm_;
  nn::Linear &up_, &down_;
  nn::LayerNorm& mlp_norm_;
};

}  // namespace everygrad::pretrained
