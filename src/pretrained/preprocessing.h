// Prepares pictures and sound as a model's preprocessor_config.json says.
#pragma once

#include "pretrained/architecture.h"
#include "pretrained/family.h"

namespace everygrad::pretrained {

inline constexpr const char* kPreprocessorFile = "preprocessor_config.json";

/// Returns float32 [N, C, H, W]: resized, cropped and normalized.
Tensor prepare_images(const Architecture& model, const Tensor& images);
/// Returns the same steps, as a pipeline takes them.
Processor image_processor(const Architecture& model);

/// Returns the log-mel spectrogram [N, mels, frames] of sounds [N, samples] at 16 kHz, with a frame for each 10 ms. Its
/// floor lies that many `decades` below each sound's peak.
Tensor log_mel(const Tensor& sounds, int64_t mels, double decades);
/// Returns Whisper's features. Its encoder alone takes a short sound as it is; the whole model takes it padded.
Tensor log_mel_features(const Architecture& model, const Tensor& sound);
/// The most samples that Whisper takes.
int64_t longest_sound(const Architecture& model);

}  // namespace everygrad::pretrained
