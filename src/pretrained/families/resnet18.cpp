// The family of `models::ResNet18`. On the hub it is in timm's format, whose weights have our keys.
#include <algorithm>
#include <charconv>

#include "everygrad/pretrained.h"
#include "io/json_fields.h"
#include "io/named.h"
#include "pretrained/hub_model.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr std::string_view kName = "resnet18";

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
                 "its model_args has ", name, ", and only the plain resnet18 can be read");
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

class ResNet18Config : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("num_classes", options.num_classes);
    field("in_channels", options.in_channels);
    field("small_images", options.small_images);
    field("width", options.width);
  }

  Network build() const override { return network_of(std::make_shared<models::ResNet18>(options)); }
  int64_t num_outputs() const override { return options.num_classes; }
  void set_num_outputs(int64_t count) override { options.num_classes = count; }

  void set_sizes(const ModelSizes& sizes) override {
    constexpr int64_t kLargestSmallImage = 40;
    const int64_t longer_side = std::max(sizes.input_shape[1], sizes.input_shape[2]);
    options = {.num_classes = sizes.num_outputs,
               .in_channels = sizes.input_shape[0],
               .small_images = longer_side <= kLargestSmallImage};
  }

  HubDetails read_hub_config(const Json& file) override {
    check_model_arguments(file);
    // Older files have the fields of pretrained_cfg at the top level.
    const Json& data = file.contains("pretrained_cfg") ? file.at("pretrained_cfg") : file;
    const auto size = io::value_or<std::vector<int64_t>>(data, "input_size", {3, 224, 224});
    check_format(size.size() == 3, "its input_size is not the channels, the height and the width");
    options.in_channels = io::value_or(io::field_of(file, "model_args"), "in_chans", size[0]);
    options.num_classes = io::value_or(file, "num_classes", io::value_or<int64_t>(data, "num_classes", 1000));
    const Json older_names = io::value_or(data, "label_names", io::field_of(file, "labels"));
    return {read_processor(data, options.in_channels, {size[1], size[2]}),
            class_names(io::value_or(file, "label_names", older_names), options.num_classes)};
  }

  models::ResNet18Options options;
};

}  // namespace

Family resnet18_family() {
  return {.name = kName,
          .model_type = "resnet18",
          .title = "a ResNet-18",
          .kind = NetworkKind::image_classifier,
          .head = "fc",
          .make_config = make_config<ResNet18Config>};
}

Future<std::shared_ptr<models::ResNet18>> resnet18(const io::Folder& folder, std::optional<int64_t> num_classes,
                                                   DType dtype) {
  // The argument may be destroyed during the first co_await.
  const io::Folder source = folder;
  const HubModel hub = co_await read_hub_model(source);
  const Family& family = hub.config->family();
  check_format(family.name == kName, source.name, " is ", family.title, ", and not a ResNet-18");
  StateDict weights = co_await read_hub_weights(source, *hub.config, dtype);
  models::ResNet18Options options = static_cast<const ResNet18Config&>(*hub.config).options;
  options.num_classes = num_classes.value_or(options.num_classes);
  const auto model = std::make_shared<models::ResNet18>(options);
  model->to(dtype);
  if (num_classes) {
    for (const auto& [name, initial] : model->fc.named_parameters("fc")) weights.set(name, initial);
  }
  io::named(source.name, [&] { model->load_state_dict(weights); });
  model->eval();
  co_return model;
}

}  // namespace everygrad::pretrained
