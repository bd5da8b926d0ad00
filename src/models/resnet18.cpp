// ResNet-18 (He et al., 2015).
#include "base/check.h"
#include "everygrad/models.h"

namespace everygrad::models {
namespace {

/// Options for a convolution that changes the image's size only by its stride. The batch norm after it has the bias.
nn::ConvOptions before_norm(int64_t kernel_size, int64_t stride) {
  return {.stride = stride, .padding = kernel_size / 2, .bias = false};
}

int64_t checked_width(int64_t width) {
  check(width > 0 && width <= INT32_MAX / 8, "ResNet18: width must be from 1 to ", INT32_MAX / 8, ", not ", width);
  return width;
}

/// Two 3x3 convolutions, added to their input, or to a 1x1 projection of it where the shape changes.
class BasicBlock : public nn::HookableLayer {
 public:
  BasicBlock(int64_t in, int64_t out, int64_t stride)
      : conv1_(in, out, 3, before_norm(3, stride)), bn1_(out), conv2_(out, out, 3, before_norm(3, 1)), bn2_(out) {
    register_module("conv1", conv1_);
    register_module("bn1", bn1_);
    register_module("conv2", conv2_);
    register_module("bn2", bn2_);
    if (stride != 1 || in != out) {
      downsample_.emplace<nn::Conv2d>(in, out, 1, before_norm(1, stride));
      downsample_.emplace<nn::BatchNorm2d>(out);
      register_module("downsample", downsample_);
    }
  }

 private:
  Tensor compute(const Tensor& input) override {
    const Tensor hidden = bn1_.forward(conv1_.forward(input)).relu();
    return bn2_.forward(conv2_.forward(hidden)).add(downsample_.forward(input)).relu();
  }

  nn::Conv2d conv1_;
  nn::BatchNorm2d bn1_;
  nn::Conv2d conv2_;
  nn::BatchNorm2d bn2_;
  nn::Sequential downsample_;
};

}  // namespace

ResNet18::ResNet18(const ResNet18Options& options)
    : conv1(options.in_channels, checked_width(options.width), options.small_images ? 3 : 7,
            options.small_images ? before_norm(3, 1) : before_norm(7, 2)),
      bn1(options.width),
      fc(8 * options.width, options.num_classes),
      small_images_(options.small_images) {
  register_module("conv1", conv1);
  register_module("bn1", bn1);
  int64_t stage = 0;
  for (nn::Sequential* layer : {&layer1, &layer2, &layer3, &layer4}) {
    const int64_t width = options.width << stage;
    const int64_t stride = stage == 0 ? 1 : 2;
    layer->emplace<BasicBlock>(width / stride, width, stride);
    layer->emplace<BasicBlock>(width, width, 1);
    ++stage;
    register_module(concat("layer", stage), *layer);
  }
  register_module("fc", fc);

  // Kaiming initialisation of the convolutions, as in torchvision.
  for (const Tensor& weight : parameters()) {
    if (weight.dim() == 4) nn::init::kaiming_normal_(weight, 0, "fan_out", "relu");
  }
}

Tensor ResNet18::features(const Tensor& input) {
  Tensor maps = bn1.forward(conv1.forward(input)).relu();
  if (!small_images_) maps = max_pool2d(maps, 3, {.stride = 2, .padding = 1});
  for (nn::Sequential* layer : {&layer1, &layer2, &layer3, &layer4}) maps = layer->forward(maps);
  return adaptive_avg_pool2d(maps, 1).flatten(1);
}

Tensor ResNet18::forward(const Tensor& input) { return fc.forward(features(input)); }

}  // namespace everygrad::models
