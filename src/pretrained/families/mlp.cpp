// The family of `models::MLP`.
#include "pretrained/family.h"

namespace everygrad::pretrained {
namespace {

class MlpConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("in_features", options_.in_features);
    field("hidden_features", options_.hidden_features);
    field("num_classes", options_.num_classes);
  }

  Network build() const override { return network_of(std::make_shared<models::MLP>(options_)); }
  int64_t num_outputs() const override { return options_.num_classes; }
  void set_num_outputs(int64_t count) override { options_.num_classes = count; }

  void set_sizes(const ModelSizes& sizes) override {
    options_ = {.in_features = sizes.input_shape[0], .hidden_features = {64, 64}, .num_classes = sizes.num_outputs};
  }

 private:
  models::MLPOptions options_;
};

}  // namespace

Family mlp_family() {
  // The head is the last of the three layers that `set_sizes` asks for.
  return {.name = "mlp",
          .title = "an MLP",
          .kind = NetworkKind::tabular,
          .head = "layers.2",
          .make_config = make_config<MlpConfig>};
}

}  // namespace everygrad::pretrained
