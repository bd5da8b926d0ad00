// TabM (Gorishniy et al., 2025), in its "mini" form: an ensemble of MLPs that share their hidden layers. Each member
// scales the input by its own vector, and has its own last layer. The members train apart, and their mean predicts.
#include <cmath>

#include "everygrad/nn.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "io/tensors/stored.h"
#include "pretrained/family.h"

namespace everygrad::pretrained {
namespace {

struct TabMOptions {
  int64_t in_features = 0, num_outputs = 0;
  int64_t members = 0, layers = 0, width = 0;
  double dropout = 0;
};

class TabM : public nn::Module {
 public:
  explicit TabM(const TabMOptions& options)
      : dropout_(options.dropout),
        scales_(where(rand({options.members, 1, options.in_features}).lt(0.5), -1.0, 1.0)),
        head_weight_((2 * rand({options.members, options.width, options.num_outputs}) - 1) / std::sqrt(options.width)),
        head_bias_(zeros({options.members, 1, options.num_outputs})) {
    register_parameter("scales", scales_);
    for (int64_t i = 0; i < options.layers; ++i)
      layers_.emplace(i == 0 ? options.in_features : options.width, options.width);
    register_module("layers", layers_);
    register_parameter("head_weight", head_weight_);
    register_parameter("head_bias", head_bias_);
  }

  /// From [N, features] to [members, N, outputs].
  Tensor forward(const Tensor& input) {
    Tensor x = input * scales_;  // [members, N, features]
    for (nn::Linear& layer : layers_) x = dropout(layer.forward(x).relu(), dropout_, training());
    return bmm(x, head_weight_) + head_bias_;
  }

 private:
  double dropout_;
  Tensor scales_, head_weight_, head_bias_;
  nn::ModuleList<nn::Linear> layers_;
};

class TabMConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("in_features", options_.in_features);
    field("num_outputs", options_.num_outputs);
    field("members", options_.members);
    field("layers", options_.layers);
    field("width", options_.width);
    field("dropout", options_.dropout);
    io::check_format(options_.members > 0 && options_.layers > 0 && options_.width > 0, "its network has no size");
  }

  Network build() const override { return network_of(std::make_shared<TabM>(options_)); }
  int64_t num_outputs() const override { return options_.num_outputs; }
  void set_num_outputs(int64_t count) override { options_.num_outputs = count; }
  int64_t num_layers() const override { return options_.layers; }

  void set_sizes(const ModelSizes& sizes) override {
    options_ = {sizes.input_shape[0], sizes.num_outputs, sizes.heads, sizes.layers, sizes.width, sizes.dropout};
  }

 private:
  TabMOptions options_;
};

}  // namespace

Family tabm_family() {
  return {.name = "tabm",
          .title = "a network for tables",
          .kind = NetworkKind::tabular,
          .head = "head",
          .make_config = make_config<TabMConfig>};
}

}  // namespace everygrad::pretrained
