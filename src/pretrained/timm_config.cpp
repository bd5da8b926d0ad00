#include "pretrained/timm_config.h"

#include <algorithm>
#include <charconv>

#include "io/json_fields.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

/// Reads timm's label_names: a list, or a dictionary keyed by class number. A class with no name is called by its
/// number.
std::vector<std::string> class_names(const Json& names, int64_t count) {
  if (names.empty()) return {};
  if (!names.is_object()) return names.get<std::vector<std::string>>();
  constexpr int64_t kMaxClasses = int64_t{1} << 20;
  check_format(count <= kMaxClasses, "it has more than ", kMaxClasses, " classes");
  std::vector<std::string> classes;
  classes.reserve(std::max<int64_t>(count, 0));
  for (int64_t number = 0; number < count; ++number) classes.push_back(concat(number));
  for (const auto& [key, name] : names.get_ref<const Json::object_t&>()) {
    int64_t number = -1;
    const char* end = std::from_chars(key.data(), key.data() + key.size(), number).ptr;
    check_format(end == key.data() + key.size() && number >= 0 && number < count, "its label_names has the key \"", key,
                 "\", which is not the number of one of its ", count, " classes");
    classes[number] = name.get<std::string>();
  }
  return classes;
}

/// Throws if the file gives timm's constructor an argument that changes the network.
void check_model_arguments(const Json& file) {
  const Json arguments = io::value_or(file, "model_args", Json::object());
  for (const auto& [name, value] : arguments.get_ref<const Json::object_t&>()) {
    check_format(name == "num_classes" || name == "in_chans" || (name.starts_with("drop_") && value == 0) ||
                     (name == "global_pool" && value == "avg"),
                 "its model_args has ", name, ", and only a plain ResNet can be read");
  }
  const auto pool = io::value_or<std::string>(file, "global_pool", "avg");
  check_format(pool == "avg", "its global_pool is \"", pool, "\", and only \"avg\" can be read");
}

/// Reads how timm prepares a picture of this shape. An absent field has timm's default.
Processor read_processor(const Json& data, int64_t channels, const IntList& size) {
  Processor processor;
  io::ImageOptions& image = processor.image;
  image = {size, channels, io::value_or(data, "crop_pct", 0.875)};
  processor.mean = io::value_or<std::vector<double>>(data, "mean", {0.485, 0.456, 0.406});
  processor.std = io::value_or<std::vector<double>>(data, "std", {0.229, 0.224, 0.225});
  image.interpolation = io::value_or(data, "interpolation", image.interpolation);
  // "center" keeps a picture's proportions, and "squash" does not. Both then cut out the middle `crop_pct`.
  const std::string crop_mode = io::value_or(data, "crop_mode", std::string("center"));
  image.fit = crop_mode == "squash" ? "stretch" : "crop";
  check_format(image.interpolation == "bicubic" || image.interpolation == "bilinear", "its interpolation is \"",
               image.interpolation, R"(", and only "bicubic" and "bilinear" can be read)");
  check_format(crop_mode == "center" || crop_mode == "squash", "its crop_mode is \"", crop_mode,
               R"(", and only "center" and "squash" can be read)");
  return processor;
}

}  // namespace

TimmConfig read_timm_config(const Json& file) {
  check_model_arguments(file);
  // Older files have the fields of pretrained_cfg at the top level.
  const Json& data = file.contains("pretrained_cfg") ? file.at("pretrained_cfg") : file;
  const auto size = io::value_or<std::vector<int64_t>>(data, "input_size", {3, 224, 224});
  check_format(size.size() == 3, "its input_size is not the channels, the height and the width");
  const int64_t channels = io::value_or(io::field_of(file, "model_args"), "in_chans", size[0]);
  const int64_t count = io::value_or(file, "num_classes", io::value_or<int64_t>(data, "num_classes", 1000));
  const Json older_names = io::value_or(data, "label_names", io::field_of(file, "labels"));
  return {{read_processor(data, channels, {size[1], size[2]}),
           class_names(io::value_or(file, "label_names", older_names), count)},
          channels,
          count};
}

}  // namespace everygrad::pretrained
