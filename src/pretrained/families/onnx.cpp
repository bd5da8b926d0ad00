#include "pretrained/families/onnx.h"

#include <algorithm>
#include <cfloat>

#include "everygrad/operators.h"
#include "io/base64.h"
#include "io/image/images.h"
#include "io/onnx/import/import.h"

namespace everygrad::pretrained {
namespace {

constexpr std::string_view kName = "onnx", kHead = "linear_head";
/// The side of a picture, for a graph that takes any.
constexpr int64_t kUsualSide = 224;

/// How a graph takes its pictures.
struct PictureInput {
  explicit PictureInput(const io::onnx::Program& program) {
    const bool takes_one = program.inputs.size() == 1 && program.inputs[0].shape.value_or(Shape()).size() == 4;
    io::check_format(takes_one, "it does not take one batch of pictures; run other ONNX models with import_onnx");
    const Shape given = program.inputs[0].shape.value_or(Shape());
    is_channels_last = given[1] != 1 && given[1] != 3 && (given[3] == 1 || given[3] == 3);
    is_bytes = program.inputs[0].type == io::onnx::kUint8;
    batch = given[0];
    const Shape own = is_channels_last ? Shape{given[3], given[1], given[2]} : given.slice(1, 4);
    sample = {own[0] < 0 ? 3 : own[0], own[1] < 0 ? kUsualSide : own[1], own[2] < 0 ? kUsualSide : own[2]};
    io::check_format(batch != 0 && batch <= 1024, "it takes batches of ", batch, " pictures");
    io::check_image_options({.size = sample.slice(1, 3), .channels = sample[0]});
  }

  bool is_channels_last, is_bytes;
  /// It is -1 if a batch may have any size.
  int64_t batch;
  /// The channels, the height and the width.
  Shape sample;
};

/// An imported graph, and perhaps a new linear layer in place of its last one.
class Classifier : public nn::Module {
 public:
  explicit Classifier(std::shared_ptr<io::OnnxModule> graph) : body(std::move(graph)), input(body->impl().program) {
    register_module("body", *body);
  }

  void add_head(int64_t features, int64_t outputs) {
    head = std::make_unique<nn::Linear>(features, outputs);
    head->is_task_head = true;
    register_module(kHead, *head);
  }

  /// One vector for each picture: the mean of a map, or a transformer's first token.
  Tensor features(const Tensor& images) const {
    const Tensor x = run(images);
    return x.dim() == 4 ? x.flatten(2).mean(2) : x.dim() == 3 ? x.select(1, 0) : x;
  }

  Tensor forward(const Tensor& images) const {
    if (head) return head->forward(features(images));
    const Tensor scores = run(images).flatten(1);
    return io::onnx::gives_probabilities(body->impl().program) ? scores.to(DType::float32).clamp(FLT_MIN).log()
                                                               : scores;
  }

  /// Returns a batch of one picture, for finding a result's size.
  Tensor example() const { return zeros(input.sample).unsqueeze(0); }

  std::shared_ptr<io::OnnxModule> body;
  PictureInput input;
  std::unique_ptr<nn::Linear> head;

 private:
  /// A graph whose batch has a fixed size runs on parts of that size.
  Tensor run(const Tensor& images) const {
    const Tensor pixels = input.is_bytes ? (images * 255).round().to(DType::uint8) : images;
    const Tensor x = input.is_channels_last ? pixels.movedim(1, 3) : pixels;
    if (input.batch < 0) return body->forward(x);
    std::vector<Tensor> parts = x.split(input.batch);
    for (Tensor& part : parts)
      part = body->forward(pad(part, {0, 0, 0, 0, 0, 0, 0, input.batch - part.size(0)})).narrow(0, 0, part.size(0));
    return cat(parts);
  }
};

Network network_of_classifier(const std::shared_ptr<Classifier>& classifier) {
  Network network = network_of(classifier);
  network.head = classifier->head.get();
  if (classifier->head) network.features = std::bind_front(&Classifier::features, classifier);
  return network;
}

class OnnxConfig : public ModelConfig {
 public:
  void visit_fields(const FieldVisitor& field) override {
    field("graph", graph);
    field("num_outputs", outputs);
    field("num_features", features);
  }

  Network build() const override {
    const auto classifier = std::make_shared<Classifier>(rebuild(features > 0));
    if (features > 0) classifier->add_head(features, outputs);
    return network_of_classifier(classifier);
  }

  int64_t num_outputs() const override { return outputs; }
  void set_num_outputs(int64_t count) override { outputs = count; }

  std::shared_ptr<ModelConfig> with_new_head(int64_t count) override {
    const auto config = std::static_pointer_cast<OnnxConfig>(ModelConfig::with_new_head(count));
    if (features > 0) return config;
    const Classifier headless(rebuild(true));
    const StateDict whole = rebuild(false)->state_dict();
    // The weights are copied by their keys.
    for (const auto& [key, tensor] : headless.body->state_dict())
      check(whole.contains(key) && whole.at(key).shape() == tensor.shape(),
            "its last layer cannot be replaced, since \"", key, "\" is tied to it");
    const NoGradGuard no_grad;
    config->features = headless.features(headless.example()).size(1);
    return config;
  }

  /// The ONNX file without its large weights, in base64.
  std::string graph;
  int64_t outputs = 0;
  /// The inputs of the new head. It is 0 for a model as it came.
  int64_t features = 0;

 private:
  std::shared_ptr<io::OnnxModule> rebuild(bool as_features) const {
    return io::onnx::rebuild(io::from_base64(graph, "its graph"), as_features);
  }
};

}  // namespace

Family onnx_family() {
  return {.name = kName,
          .title = "a model from an ONNX file",
          .kind = NetworkKind::image_classifier,
          .head = kHead,
          .is_pretrained_only = true,
          .make_config = make_config<OnnxConfig>};
}

LoadedEncoder classifier_of(const std::shared_ptr<io::OnnxModule>& model) {
  const auto classifier = std::make_shared<Classifier>(model);
  const auto config = std::static_pointer_cast<OnnxConfig>(ModelConfig::create(*find_family(kName)));
  config->graph = io::to_base64(model->impl().program.file);
  const NoGradGuard no_grad;
  config->outputs = classifier->forward(classifier->example()).size(1);
  const Shape& sample = classifier->input.sample;
  Processor processor{{.size = sample.slice(1, 3), .channels = sample[0], .fit = "crop"}};
  if (sample[0] == 3 && !classifier->input.is_bytes) {
    processor.mean = {0.485, 0.456, 0.406};
    processor.std = {0.229, 0.224, 0.225};
  }
  return {config, network_of_classifier(classifier), {processor, io::numbered_classes(config->outputs)}};
}

}  // namespace everygrad::pretrained
