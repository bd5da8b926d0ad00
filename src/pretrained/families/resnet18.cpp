// The family of `models::ResNet18`. On the hub it is in timm's format, whose weights have our keys.
#include <algorithm>

#include "everygrad/pretrained.h"
#include "io/json.h"
#include "io/named.h"
#include "pretrained/hub_model.h"
#include "pretrained/timm_config.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr std::string_view kName = "resnet18";

class ResNet18Config : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("num_classes", options.num_classes);
    field("in_channels", options.in_channels);
    field("small_images", options.small_images);
    field("width", options.width);
  }

  Network build() const override {
    return network_with_head(std::make_shared<models::ResNet18>(options), &models::ResNet18::fc);
  }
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
    const TimmConfig timm = read_timm_config(file);
    options.in_channels = timm.channels;
    options.num_classes = timm.num_classes;
    return {timm.processor, timm.classes};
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
