// Preparing images and text as a model's Processor says. Any task may use these.
#pragma once

#include <string_view>
#include <vector>

#include "pretrained/family.h"

namespace everygrad::tasks {

/// The tokens of a text.
std::vector<int32_t> encode_text(const pretrained::Processor& processor, std::string_view text);
/// Gives uint8 images [N, C, H, W] the model's size and channels.
Tensor resize_images(const pretrained::Processor& processor, const Tensor& images);
/// Returns the network with a `forward` that takes such uint8 images, and first normalizes them.
pretrained::Network with_normalized_images(const pretrained::Processor& processor, pretrained::Network network);

}  // namespace everygrad::tasks
