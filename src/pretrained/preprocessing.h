// Prepares pictures and sound as a model's preprocessor_config.json says. Both are as `Model::preprocess`.
#pragma once

#include "pretrained/architecture.h"

namespace everygrad::pretrained {

inline constexpr const char* kPreprocessorFile = "preprocessor_config.json";

/// Returns float32 [N, C, H, W]: resized, cropped and normalized.
Tensor prepare_images(const Architecture& model, const Tensor& images);
/// Returns Whisper's features, as float32 [N, mels, frames].
Tensor log_mel_features(const Architecture& model, const Tensor& sound);

}  // namespace everygrad::pretrained
