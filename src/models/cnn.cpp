// A small convolutional network.
#include "base/check.h"
#include "everygrad/models.h"

namespace everygrad::models {
namespace {

/// The number of features that are left of an image after the two pooling layers.
int64_t pooled_features(const IntList& image_size) {
  check((image_size.size() == 1 || image_size.size() == 2) && image_size[0] >= 4 && image_size.back() >= 4,
        "CNN: image_size must be one or two numbers, each at least 4: ", image_size);
  return 64 * (image_size[0] / 4) * (image_size.back() / 4);
}

}  // namespace

CNN::CNN(const CNNOptions& options)
    : conv1(options.in_channels, 32, 3, {.padding = 1}),
      conv2(32, 64, 3, {.padding = 1}),
      fc1(pooled_features(options.image_size), 128),
      fc2(128, options.num_classes) {
  register_module("conv1", conv1);
  register_module("conv2", conv2);
  register_module("fc1", fc1);
  register_module("fc2", fc2);
}

Tensor CNN::features(const Tensor& input) {
  Tensor maps = max_pool2d(conv1.forward(input).relu(), 2);
  maps = max_pool2d(conv2.forward(maps).relu(), 2);
  return fc1.forward(maps.flatten(1)).relu();
}

Tensor CNN::forward(const Tensor& input) { return fc2.forward(features(input)); }

}  // namespace everygrad::models
