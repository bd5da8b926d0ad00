// The families of the encoders that `pretrained::load` reads, for pipelines: of text, of pictures, and Whisper.
#pragma once

#include "everygrad/pretrained.h"
#include "pretrained/family.h"

namespace everygrad::pretrained {

/// A model that has been loaded, with the head that it came with, if any.
struct LoadedEncoder {
  std::shared_ptr<ModelConfig> config;
  Network network;
  HubDetails details;
};

LoadedEncoder encoder_of(const std::shared_ptr<Model>& model);

}  // namespace everygrad::pretrained
