// Llama, as in transformers' LlamaForCausalLM.
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "pretrained/architecture.h"

namespace everygrad::pretrained {
namespace {

class Layer : public nn::Module {
 public:
  explicit Layer(const HubConfig& config) {
    const int64_t width = config.size("hidden_size", 4096), hidden = config.size("intermediate_size", 11008);
    const int64_t heads = config.size("num_attention_heads", 32), shared = config.size("num_key_value_heads", heads);
    head_size_ = config.size("head_dim", width / heads);
    const auto add = [](nn::ModuleDict& to, const char* name, int64_t in, int64_t out) {
      to.emplace<nn::Linear>(name, in, out, nn::LinearOptions{.bias = false});
    };
    add(attention_, "q_proj", width, heads * head_size_);
    add(attention_, "k_proj", width, shared * head_size_);
    add(attention_, "v_proj", width, shared * head_size_);
    add(attention_, "o_proj", heads * head_size_, width);
    add(mlp_, "gate_proj", width, hidden);
    add(mlp_, "up_proj", width, hidden);
    add(mlp_, "down_proj", hidden, width);
    register_module("self_attn", attention_);
    register_module("mlp", mlp_);
    for (size_t i = 0; i < 2; ++i) {
      norms_[i] = std::make_unique<nn::RMSNorm>(width, nn::RMSNormOptions{.eps = config.number("rms_norm_eps", 1e-6)});
      register_module(i == 0 ? "input_layernorm" : "post_attention_layernorm", *norms_[i]);
    }
  }

  Tensor forward(Tensor x) {
    const Tensor exponents = arange(0, head_size_, 2).to(DType::float32) * (-std::log(1e4) / head_size_);
    const Tensor angles = outer(arange(x.size(1)).to(DType::float32), exponents.exp()).repeat({1, 2});
    const Tensor h = norms_[0]->forward(x);
    const auto heads = [&](const char* name) {
      return attention_.at(name).forward(h).unflatten(2, {-1, head_size_}).transpose(1, 2);
    };
    const auto rotated = [&](const Tensor& t) {
      return t * angles.cos() + cat({-t.chunk(2, -1)[1], t.chunk(2, -1)[0]}, -1) * angles.sin();
    };
    const Tensor attended = scaled_dot_product_attention(rotated(heads("q_proj")), rotated(heads("k_proj")),
                                                         heads("v_proj"), {.is_causal = true, .enable_gqa = true});
    x = x + attention_.at("o_proj").forward(attended.transpose(1, 2).flatten(2));
    const Tensor m = norms_[1]->forward(x);
    return x + mlp_.at("down_proj").forward(silu(mlp_.at("gate_proj").forward(m)) * mlp_.at("up_proj").forward(m));
  }

 private:
  nn::ModuleDict attention_, mlp_;
  std::unique_ptr<nn::RMSNorm> norms_[2];
  int64_t head_size_;
};

class Llama : public Architecture {
 public:
  explicit Llama(const HubConfig& config)
      : tokens_(config.size("vocab_size", 32000), config.size("hidden_size", 4096)),
        norm_(tokens_.weight.size(1), {.eps = config.number("rms_norm_eps", 1e-6)}),
        head_(tokens_.weight.size(1), tokens_.weight.size(0), {.bias = false}) {
    for (int64_t i = 0; i < config.size("num_hidden_layers", 32); ++i) layers_.emplace(config);
    body_.register_module("embed_tokens", tokens_);
    body_.register_module("layers", layers_);
    body_.register_module("norm", norm_);
    register_module("model", body_);
    register_module("lm_head", head_);
    if (config.flag("tie_word_embeddings", false)) head_.weight = tokens_.weight;
  }

  Tensor forward(const Tensor& input, const ModelInputs& /*inputs*/) override {
    Tensor x = tokens_.forward(input);
    for (Layer& layer : layers_) x = run_layer([&layer](const Tensor& in) { return layer.forward(in); }, x);
    return head_.forward(norm_.forward(x));
  }

 private:
  nn::Module body_;
  nn::Embedding tokens_;
  nn::ModuleList<Layer> layers_;
  nn::RMSNorm norm_;
  nn::Linear head_;
};

}  // namespace

Family llama_family() {
  return {.name = "llama",
          .model_type = "llama",
          .title = "a Llama",
          .kind = NetworkKind::decoder,
          .head = "lm_head",
          .lora_targets = {"q_proj", "v_proj"},
          .make_architecture = make_architecture<Llama>};
}

}  // namespace everygrad::pretrained
