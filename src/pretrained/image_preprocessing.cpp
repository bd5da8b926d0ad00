#include <algorithm>

#include "everygrad/data.h"
#include "io/json.h"
#include "io/named.h"
#include "pretrained/preprocessing.h"
#include "pretrained/timm_config.h"

namespace everygrad::pretrained {
namespace {

constexpr int64_t kMaxSide = 16384;

/// The steps, in their order. An empty list leaves a step out.
struct Steps {
  /// The height and the width, or else the length of the shorter side.
  IntList size;
  std::string interpolation;
  /// The height and the width that are cut from the middle.
  IntList crop;
  double rescale = 1 / 255.0;
  std::vector<double> mean, std;
};

/// Reads a size. A single number means the shorter side if `is_short_side`, and otherwise a square.
IntList read_size(const HubConfig& config, const char* name, int64_t fallback, bool is_short_side) {
  IntList size;
  if (config.has(name) && config.json().at(name).is_object()) {
    const HubConfig sides = config.object(name);
    config.require(!sides.has("longest_edge"), name);
    size = sides.has("shortest_edge") ? IntList{sides.size("shortest_edge", 0)}
                                      : IntList{sides.size("height", 0), sides.size("width", 0)};
  } else {
    size = IntList::filled(is_short_side ? 1 : 2, config.size(name, fallback));
  }
  config.require(std::ranges::max(size) <= kMaxSide, name);
  return size;
}

Steps read_transformers_steps(const HubConfig& config, const std::string& model_type) {
  const char* type_field = config.has("image_processor_type") ? "image_processor_type" : "feature_extractor_type";
  const std::string type = config.text(type_field, model_type == "vit"      ? "ViT"
                                                   : model_type == "resnet" ? "ConvNext"
                                                                            : "Bit");
  const bool is_bit = type.starts_with("Bit"), is_convnext = type.starts_with("ConvNext");
  config.require(is_bit || is_convnext || type.starts_with("ViT"), type_field);

  Steps steps;
  const int64_t resample = config.integer("resample", type.starts_with("ViT") ? 2 : 3);
  config.require(resample == 2 || resample == 3, "resample");
  steps.interpolation = resample == 2 ? "bilinear" : "bicubic";
  constexpr int64_t kConvNextSize = 384;
  if (config.flag("do_resize", true))
    steps.size = read_size(config, "size", is_convnext ? kConvNextSize : 224, is_bit || is_convnext);
  if (is_convnext && steps.size.size() == 1) {
    // ConvNeXt's processor crops a small picture, and squashes a large one.
    const int64_t side = steps.size[0];
    const double kept = config.number("crop_pct", 0.875);
    config.require(kept >= 0.1 && kept <= 1, "crop_pct");
    steps.size =
        side < kConvNextSize ? IntList{static_cast<int64_t>(static_cast<double>(side) / kept)} : IntList{side, side};
    steps.crop = {side, side};
  }
  if (config.flag("do_center_crop", is_bit)) steps.crop = read_size(config, "crop_size", 224, false);
  steps.rescale = config.flag("do_rescale", true) ? config.number("rescale_factor", steps.rescale) : 1;
  if (config.flag("do_normalize", true)) {
    // BiT's defaults are those of CLIP.
    steps.mean =
        config.numbers("image_mean", is_bit ? std::vector{0.48145466, 0.4578275, 0.40821073} : std::vector{0.5});
    steps.std =
        config.numbers("image_std", is_bit ? std::vector{0.26862954, 0.26130258, 0.27577711} : std::vector{0.5});
  }
  return steps;
}

Steps read_timm_steps(const io::Json& file) {
  const Processor processor = read_timm_config(file).processor;
  const io::ImageOptions& image = processor.image;
  io::check_format(image.crop_fraction >= 0.1 && image.crop_fraction <= 1 && std::ranges::max(image.size) <= kMaxSide,
                   "its crop_pct or its input_size is out of range");
  Steps steps{.interpolation = image.interpolation, .crop = image.size, .mean = processor.mean, .std = processor.std};
  for (const int64_t side : image.size)
    steps.size.push_back(static_cast<int64_t>(static_cast<double>(side) / image.crop_fraction));
  if (image.fit == "crop") steps.size = {std::ranges::max(steps.size)};
  return steps;
}

Steps read_steps(const Architecture& model) {
  const io::Json config = model.json("config.json");
  if (!config.contains("model_type")) return io::named("config.json", [&] { return read_timm_steps(config); });
  io::check_format(model.files.contains(kPreprocessorFile), "preprocess: the model has no ", kPreprocessorFile);
  const io::Json file = model.json(kPreprocessorFile);
  return io::named(kPreprocessorFile,
                   [&] { return read_transformers_steps(HubConfig(file), config.at("model_type")); });
}

int64_t channels_of(const Architecture& model) {
  const io::Json config = model.json("config.json");
  return config.contains("model_type") ? HubConfig(config).size("num_channels", 3) : read_timm_config(config).channels;
}

Tensor resize(const Tensor& images, const Steps& steps) {
  IntList size = steps.size;
  if (size.size() == 1) {
    const int64_t shorter = std::min(images.size(2), images.size(3));
    size = {steps.size[0] * images.size(2) / shorter, steps.size[0] * images.size(3) / shorter};
    check(std::ranges::max(size) <= 4 * kMaxSide, "preprocess: a picture of ", images.shape().slice(2, 4),
          " is too thin");
  }
  if (size.empty() || size == images.shape().slice(2, 4)) return images;
  // The models were trained on pictures from Pillow, which resizes the width and then the height, and rounds after
  // each.
  Tensor resized = images;
  for (const IntList& next : {IntList{images.size(2), size[1]}, size}) {
    resized = (interpolate(resized, {.size = next, .mode = steps.interpolation, .antialias = true}) + 0.5)
                  .floor()
                  .clamp(0, 255);
  }
  return resized;
}

}  // namespace

Processor image_processor(const Architecture& model) {
  const Steps steps = read_steps(model);
  const IntList resized = steps.size.empty() ? steps.crop : steps.size,
                kept = steps.crop.empty() ? resized : steps.crop;
  io::check_format(!kept.empty(), kPreprocessorFile, " gives pictures no size");
  Processor processor{{.size = {kept[0], kept.back()},
                       .channels = channels_of(model),
                       .crop_fraction = std::min(static_cast<double>(kept[0]) / static_cast<double>(resized[0]), 1.0),
                       .fit = resized.size() == 1 ? "crop" : "stretch",
                       .interpolation = steps.interpolation},
                      steps.mean.empty() ? std::vector{0.0} : steps.mean,
                      steps.mean.empty() ? std::vector{1.0} : steps.std};
  // A pipeline always divides by 255.
  for (std::vector<double>* numbers : {&processor.mean, &processor.std}) {
    for (double& number : *numbers) number /= 255 * steps.rescale;
  }
  return processor;
}

Tensor prepare_images(const Architecture& model, const Tensor& images) {
  check((images.dim() == 3 || images.dim() == 4) && images.dtype() == DType::uint8 && images.numel() > 0,
        "preprocess: expected uint8 pictures [C, H, W] or [N, C, H, W], not ", images.dtype(), " ", images.shape());
  const Steps steps = read_steps(model);
  Tensor x = resize((images.dim() == 3 ? images.unsqueeze(0) : images).to(DType::float32), steps);
  for (size_t d = 0; d < steps.crop.size(); ++d) {
    // A picture that is too small gets a black border.
    const int64_t spare = x.size(2 + d) - steps.crop[d], before = -(spare / 2), after = -spare - before;
    x = pad(x, d == 0 ? IntList{0, 0, before, after} : IntList{before, after});
  }
  const int64_t channels = channels_of(model);
  check(x.size(1) == channels || x.size(1) == 1, "preprocess: the model takes ", channels,
        " channels, and the pictures have ", x.size(1));
  x = x.expand({-1, channels, -1, -1}) * steps.rescale;
  return steps.mean.empty() ? x : data::normalize(x, steps.mean, steps.std);
}

}  // namespace everygrad::pretrained
