// ResNet (He et al., 2015), under the keys of transformers or of timm. A stage is a run of residual blocks of one
// width, and its first block may halve the picture's size.
#include <algorithm>

#include "base/check.h"
#include "pretrained/architecture.h"
#include "pretrained/timm_config.h"
#include "pretrained/transformer.h"

namespace everygrad::pretrained {
namespace {

struct Config {
  explicit Config(const HubConfig& config) : is_timm(!config.has("model_type")) {
    if (is_timm) {
      const std::string name = config.text("architecture", "");
      channels = read_timm_config(config.json()).channels;
      is_bottleneck = name == "resnet50";
      if (name == "resnet18") depths = {2, 2, 2, 2};
      if (!is_bottleneck) widths = {64, 128, 256, 512};
      return;
    }
    channels = config.size("num_channels", channels);
    stem_width = config.size("embedding_size", stem_width);
    if (config.has("depths")) depths = config.integers("depths");
    if (config.has("hidden_sizes")) widths = config.integers("hidden_sizes");
    is_bottleneck = config.text("layer_type", "bottleneck") == "bottleneck";
    first_stride = config.flag("downsample_in_first_stage", false) ? 2 : 1;
    strides_first = config.flag("downsample_in_bottleneck", false);
    config.require(is_bottleneck || config.text("layer_type", "") == "basic", "layer_type");
    config.require(config.text("hidden_act", "relu") == "relu", "hidden_act");
    config.require(
        !depths.empty() && depths.size() <= 8 && std::ranges::min(depths) >= 1 && std::ranges::max(depths) <= 64,
        "depths");
    config.require(widths.size() == depths.size() && std::ranges::min(widths) >= 4, "hidden_sizes");
  }

  bool is_timm;
  int64_t channels = 3, stem_width = 64, first_stride = 1;
  std::vector<int64_t> depths = {3, 4, 6, 3}, widths = {256, 512, 1024, 2048};
  /// Whether a block is a 3x3 convolution between two 1x1 ones, and not two 3x3 ones.
  bool is_bottleneck = true;
  /// Whether a bottleneck's stride is on its first convolution, and not on the 3x3 one.
  bool strides_first = false;
};

/// A convolution and its batch norm.
struct Unit {
  /// transformers keeps both under one `path`, and timm has a name for each.
  struct Names {
    std::string path, timm_convolution, timm_norm;
  };

  Unit(Block& block, const Config& config, const Names& names, int64_t in, int64_t out, int64_t kernel, int64_t stride)
      : convolution(&block.add<nn::Conv2d>(config.is_timm ? names.timm_convolution : names.path + ".convolution", in,
                                           out, kernel,
                                           nn::ConvOptions{.stride = stride, .padding = kernel / 2, .bias = false})),
        norm(&block.add<nn::BatchNorm2d>(config.is_timm ? names.timm_norm : names.path + ".normalization", out)) {}

  Tensor operator()(const Tensor& x) const { return norm->forward(convolution->forward(x)); }

  nn::Conv2d* convolution;
  nn::BatchNorm2d* norm;
};

class ResidualBlock : public Block {
 public:
  ResidualBlock(const Config& config, int64_t in, int64_t out, int64_t stride) {
    const auto add_unit = [&](int64_t from, int64_t to, int64_t kernel, int64_t own_stride) {
      const size_t i = units_.size();
      units_.emplace_back(*this, config, Unit::Names{concat("layer.", i), concat("conv", i + 1), concat("bn", i + 1)},
                          from, to, kernel, own_stride);
    };
    if (config.is_bottleneck) {
      add_unit(in, out / 4, 1, config.strides_first ? stride : 1);
      add_unit(out / 4, out / 4, 3, config.strides_first ? 1 : stride);
      add_unit(out / 4, out, 1, 1);
    } else {
      add_unit(in, out, 3, stride);
      add_unit(out, out, 3, 1);
    }
    if (in != out || stride != 1)
      shortcut_.emplace(*this, config, Unit::Names{"shortcut", "downsample.0", "downsample.1"}, in, out, 1, stride);
  }

  Tensor forward(const Tensor& input) const {
    Tensor x = units_[0](input);
    for (size_t i = 1; i < units_.size(); ++i) x = units_[i](x.relu());
    return (x + (shortcut_ ? (*shortcut_)(input) : input)).relu();
  }

 private:
  std::vector<Unit> units_;
  std::optional<Unit> shortcut_;
};

class ResNet : public Architecture {
 public:
  ResNet(const HubConfig& config, const Config& c)
      : Architecture(config, {"ResNet", c.is_timm ? "" : "resnet", Modality::image, {Head::image, Head::none}}),
        stem_(body(), c, {"embedder.embedder", "conv1", "bn1"}, c.channels, c.stem_width, 7, 2) {
    int64_t width = c.stem_width;
    for (size_t stage = 0; stage < c.depths.size(); ++stage) {
      for (int64_t i = 0; i < c.depths[stage]; ++i) {
        const std::string path =
            c.is_timm ? concat("layer", stage + 1, ".", i) : concat("encoder.stages.", stage, ".layers.", i);
        const int64_t stride = i > 0 ? 1 : stage > 0 ? 2 : c.first_stride;
        blocks_.push_back(
            &body().add<ResidualBlock>(path, c, std::exchange(width, c.widths[stage]), c.widths[stage], stride));
      }
    }
    if (head == Head::image && num_labels > 0)
      classifier_ = &classifier(c.is_timm ? "fc" : "classifier.1", width, num_labels);
  }

  Tensor forward(const Tensor& input, const ModelInputs& /*inputs*/) override {
    Tensor x = stem_(check_images(class_name, input, stem_.convolution->weight)).relu();
    x = max_pool2d(x, 3, {.stride = 2, .padding = 1});  // [N, width, H / 4, W / 4]
    for (ResidualBlock* block : blocks_)
      x = run_layer([block](const Tensor& in, const Tensor&) { return block->forward(in); }, x);
    return classifier_ != nullptr ? classifier_->forward(x.mean({2, 3})) : x;
  }

  std::string rename(std::string key) const override {
    return classifier_ == nullptr && key.starts_with("fc.") ? "" : key;
  }

 private:
  Unit stem_;
  std::vector<ResidualBlock*> blocks_;
  nn::Linear* classifier_ = nullptr;
};

}  // namespace

std::shared_ptr<Architecture> make_resnet(const HubConfig& config) {
  return std::make_shared<ResNet>(config, Config(config));
}

}  // namespace everygrad::pretrained
