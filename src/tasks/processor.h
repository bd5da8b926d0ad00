// Preparing images and text as a model's Processor says. Any task may use these.
#pragma once

#include <string_view>
#include <vector>

#include "pretrained/family.h"

namespace everygrad::tasks {

/// The tokens of a text.
std::vector<int32_t> encode_text(const pretrained::Processor& processor, std::string_view text);
/// Throws unless they are uint8 [N, C, H, W], of one channel or three.
void check_image_batch(const Tensor& images);
/// Gives uint8 images [N, C, H, W] the model's size and channels.
Tensor resize_images(const pretrained::Processor& processor, const Tensor& images);
/// Returns the network with a `forward` that takes such uint8 images, and first normalizes them.
pretrained::Network with_normalized_images(const pretrained::Processor& processor, pretrained::Network network);
/// Returns the network with a `forward` that also takes features [N, 1, F], a shape that no other input has, and gives
/// them straight to its head.
pretrained::Network with_cached_features(pretrained::Network network);

}  // namespace everygrad::tasks
