// A model's files, as the options and the weights of one of ours.
#pragma once

#include "everygrad/io/images.h"
#include "everygrad/pretrained.h"

namespace everygrad::pretrained {

/// What config.json says. It is of a GPT or of a ResNet.
struct Config {
  std::optional<models::GPTOptions> gpt;
  std::optional<models::ResNet18Options> resnet;
  /// How the ResNet saw its pictures, and what it calls them if it says so.
  io::ImageOptions image;
  std::vector<double> mean, std;
  std::vector<std::string> classes;
};

/// The folder must outlive each of these waits.
Future<Config> read_config(const io::Folder& folder);
/// Under our keys, and in our layout.
Future<StateDict> read_weights(const io::Folder& folder, Config config);

}  // namespace everygrad::pretrained
