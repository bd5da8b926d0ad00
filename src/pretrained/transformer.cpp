#include "pretrained/transformer.h"

#include "base/dtype.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "models/generation.h"

namespace everygrad::pretrained {

Activation activation_named(std::string_view name) {
  if (name == "gelu") return [](const Tensor& x) { return gelu(x); };
  if (name == "gelu_new" || name == "gelu_pytorch_tanh") return [](const Tensor& x) { return gelu(x, "tanh"); };
  if (name == "silu" || name == "swish") return [](const Tensor& x) { return silu(x); };
  if (name == "relu") return [](const Tensor& x) { return relu(x); };
  return nullptr;
}

Activation read_activation(const HubConfig& config, const char* field, std::string_view fallback) {
  const Activation activation = activation_named(config.text(field, fallback));
  config.require(activation != nullptr, field);
  return activation;
}

std::vector<bool> read_windowed_layers(const HubConfig& config, int64_t layers,
                                       const std::function<bool(int64_t)>& has_window) {
  const std::vector<std::string> types = config.texts("layer_types");
  io::check_format(types.empty() || std::ssize(types) == layers, "its layer_types does not have ", layers, " entries");
  std::vector<bool> windowed(layers);
  for (int64_t i = 0; i < layers; ++i) {
    windowed[i] = types.empty() ? has_window(i) : types[i] == "sliding_attention";
    config.require(types.empty() || windowed[i] || types[i] == "full_attention", "layer_types");
  }
  return windowed;
}

Tensor split_heads(const Tensor& input, int64_t heads) { return input.unflatten(2, {heads, -1}).transpose(1, 2); }
Tensor merge_heads(const Tensor& input) { return input.transpose(1, 2).flatten(2); }

Tensor attend(const Tensor& query, const Tensor& key, const Tensor& value, int64_t heads,
              const AttentionOptions& options) {
  return merge_heads(scaled_dot_product_attention(split_heads(query, heads), split_heads(key, heads),
                                                  split_heads(value, heads), options));
}

Tensor check_text(const std::string& model, const Tensor& tokens, const ModelInputs& inputs, int64_t max_length) {
  models::check_tokens(model, tokens);
  check(tokens.size(1) <= max_length, model, ": ", tokens.size(1), " tokens are more than its limit of ", max_length,
        "; encode the text with truncation");
  for (const auto& [name, given] :
       {std::pair("attention_mask", &inputs.attention_mask), {"token_type_ids", &inputs.token_type_ids}}) {
    if (!given->defined()) continue;
    check(given->shape() == tokens.shape(), model, ": ", name, " has the shape ", given->shape(), ", and the tokens ",
          tokens.shape());
  }
  return inputs.attention_mask.defined() ? inputs.attention_mask.ne(0).unsqueeze(1).unsqueeze(1) : Tensor();
}

Tensor positions_of(const Tensor& tokens) { return arange(tokens.size(1), {.device = tokens.device()}).unsqueeze(0); }

Tensor positions_after_padding(const Tensor& tokens, int64_t padding) {
  const Tensor is_real = tokens.ne(padding).to(DType::int32);
  return is_real.cumsum(1) * is_real + padding;
}

Tensor check_images(const std::string& model, const Tensor& images, const Tensor& weight) {
  check(images.dim() == 4 && images.size(1) == weight.size(1) && is_floating(images.dtype()), model,
        ": expected float images [N, ", weight.size(1), ", H, W], as `preprocess` gives them, not ", images.dtype(),
        " ", images.shape());
  return images.to(weight.dtype());
}

}  // namespace everygrad::pretrained
