// The family of `models::CNN`.
#include "pretrained/family.h"

namespace everygrad::pretrained {
namespace {

class CnnConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("in_channels", options_.in_channels);
    field("image_size", options_.image_size);
    field("num_classes", options_.num_classes);
  }

  Network build() const override {
    return network_with_head(std::make_shared<models::CNN>(options_), &models::CNN::fc2);
  }
  int64_t num_outputs() const override { return options_.num_classes; }
  void set_num_outputs(int64_t count) override { options_.num_classes = count; }

  void set_sizes(const ModelSizes& sizes) override {
    options_ = {.in_channels = sizes.input_shape[0],
                .image_size = sizes.input_shape.slice(1, 3),
                .num_classes = sizes.num_outputs};
  }

 private:
  models::CNNOptions options_;
};

}  // namespace

Family cnn_family() {
  return {.name = "cnn",
          .title = "a CNN",
          .kind = NetworkKind::image_classifier,
          .head = "fc2",
          .has_fixed_image_size = true,
          .make_config = make_config<CnnConfig>};
}

}  // namespace everygrad::pretrained
