#include "pretrained/vision_transformer.h"

#include <algorithm>

#include "everygrad/ops.h"
#include "io/tensors/stored.h"

namespace everygrad::pretrained {
namespace {

IntList read_size(const HubConfig& config, const char* name, int64_t fallback) {
  constexpr int64_t kMaxSide = 16384;
  std::vector<int64_t> sides = config.integers(name);
  if (sides.empty()) sides = {fallback};
  io::check_format(sides.size() <= 2 && std::ranges::min(sides) >= 1 && std::ranges::max(sides) <= kMaxSide, "its ",
                   name, " must be one number or two, from 1 to ", kMaxSide);
  return {sides.front(), sides.back()};
}

}  // namespace

PatchEmbeddings::PatchEmbeddings(const HubConfig& config, int64_t width, int64_t default_patch_size)
    : image_size(read_size(config, "image_size", 224)),
      patch_size(read_size(config, "patch_size", default_patch_size)),
      class_token(parameter("cls_token", {1, 1, width})),
      positions(parameter("position_embeddings",
                          {1, 1 + image_size[0] / patch_size[0] * (image_size[1] / patch_size[1]), width})),
      projection_(add<nn::Conv2d>("patch_embeddings.projection", config.size("num_channels", 3), width, patch_size,
                                  nn::ConvOptions{.stride = patch_size})) {}

Tensor PatchEmbeddings::forward(const std::string& model, const Tensor& images) {
  const Tensor patches =
      projection_.forward(check_images(model, images, projection_.weight)).flatten(2).transpose(1, 2);
  return cat({class_token.expand({images.size(0), -1, -1}), patches}, 1);
}

SelfAttention::SelfAttention(const HubConfig& config, const EncoderConfig& sizes)
    : c_(sizes),
      query_(linear("attention.query", c_.width, c_.width, config.flag("qkv_bias", true))),
      key_(linear("attention.key", c_.width, c_.width, config.flag("qkv_bias", true))),
      value_(linear("attention.value", c_.width, c_.width, config.flag("qkv_bias", true))),
      output_(linear("output.dense", c_.width, c_.width)) {}

Tensor SelfAttention::forward(const Tensor& x) {
  const Tensor query = query_.forward(x), key = key_.forward(x), value = value_.forward(x);
  return drop(output_.forward(attend(query, key, value, c_.heads, {.dropout_p = if_training(c_.attention_dropout)})),
              c_.dropout);
}

}  // namespace everygrad::pretrained
