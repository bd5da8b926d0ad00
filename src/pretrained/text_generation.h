// Generation from prompts to texts, which pretrained models and pipelines share.
#pragma once

#include "everygrad/pretrained.h"
#include "models/generation.h"

namespace everygrad::pretrained {

/// Returns the text that follows each of `prompts`, which may differ in length. It sets the mask and the callback of
/// the `settings`. The model must outlive the future.
Future<std::vector<std::string>> continue_texts(models::Decoder decoder, io::Tokenizer tokenizer,
                                                std::vector<std::vector<int32_t>> prompts, Device device,
                                                models::GenerationSettings settings, GenerateTextOptions options);

}  // namespace everygrad::pretrained
