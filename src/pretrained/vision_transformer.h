// What ViT and DINOv2 have in common, under the same keys.
#pragma once

#include "pretrained/post_norm_layer.h"

namespace everygrad::pretrained {

/// Cuts pictures into patches, projects each one, and puts a learned class token in front.
class PatchEmbeddings : public Block {
 public:
  PatchEmbeddings(const HubConfig& config, int64_t width, int64_t default_patch_size);

  /// From [N, C, H, W] to [N, 1 + patches, width], without the positions.
  Tensor forward(const std::string& model, const Tensor& images);

  /// The heights and widths of a picture and of a patch.
  const IntList image_size, patch_size;
  Tensor& class_token;
  /// [1, 1 + patches, width].
  Tensor& positions;

 private:
  nn::Conv2d& projection_;
};

class SelfAttention : public Block {
 public:
  SelfAttention(const HubConfig& config, const EncoderConfig& sizes);

  /// `x` is [N, T, width].
  Tensor forward(const Tensor& x);

 private:
  EncoderConfig c_;
  nn::Linear &query_, &key_, &value_, &output_;
};

}  // namespace everygrad::pretrained
