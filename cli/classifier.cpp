// The main job: the CNN on labelled images, with Adam and a one-cycle schedule.
#include <algorithm>
#include <cstdio>

#include "base/check.h"
#include "commands.h"
#include "everygrad/everygrad.h"
#include "images.h"
#include "report.h"

namespace everygrad::cli {
namespace {

/// Bytes [N, H, W] as the model sees them: one channel, from 0 to 1.
Tensor to_input(const Tensor& images) { return images.unsqueeze(1).to(DType::float32) / 255; }

Shape image_size(const LabelledImages& split) { return split.images.shape().slice(1, 3); }

/// Prints the accuracy on `test`, and returns the class given to each image.
std::vector<int32_t> test_model(models::CNN& model, const LabelledImages& test) {
  const NoGradGuard no_grad;
  model.eval();
  std::vector<int32_t> classes;
  for (const auto& batch : data::DataLoader({test.images}, {.batch_size = 250})) {
    std::ranges::copy(model.forward(to_input(batch[0])).argmax(1).to_vector<int32_t>(), std::back_inserter(classes));
  }
  const auto correct = tensor(classes, classes.size()).eq(test.labels).sum().item<double>();
  std::printf("test accuracy: %.1f%%\n", 100 * correct / static_cast<double>(classes.size()));
  return classes;
}

}  // namespace

void train_classifier(const std::string& folder, const TrainSettings& settings) {
  const WeightsFile weights(settings.out, "cnn.safetensors");
  const LabelledImages train = read_split(folder, "train");
  const LabelledImages test = read_split(folder, "t10k");
  check(image_size(train) == image_size(test), folder,
        ": the train and t10k images differ in size: ", image_size(train), " and ", image_size(test));

  models::CNN model({.image_size = image_size(train), .num_classes = std::max(train.classes, test.classes)});
  data::DataLoader loader({train.images, train.labels},
                          {.batch_size = settings.batch_size.value_or(64), .shuffle = true});
  const int64_t steps = settings.epochs * loader.size();
  optim::Adam adam(model.parameters());
  optim::lr_scheduler::OneCycleLR schedule(adam, settings.lr.value_or(4e-3), {.total_steps = steps});

  announce("CNN", model, concat(train.images.size(0), " images from ", folder));
  {
    Progress progress(steps, "images");
    for (int64_t epoch = 0; epoch < settings.epochs; ++epoch) {
      for (const auto& batch : loader) {
        adam.zero_grad();
        const Tensor loss = cross_entropy(model.forward(to_input(batch[0])), batch[1]);
        loss.backward();
        adam.step();
        schedule.step();
        progress.step(loss, batch[0].size(0));
      }
    }
  }
  weights.save(model, {{"model", "cnn"}});
  test_model(model, test);
}

void evaluate_classifier(const std::string& folder, const EvaluateSettings& settings) {
  const StateDict saved = io::load_safetensors_file(settings.weights).tensors;
  check(saved.contains("fc2.bias"), settings.weights, " does not hold the CNN's weights: it has no \"fc2.bias\"");
  const LabelledImages test = read_split(folder, "t10k");
  models::CNN model({.image_size = image_size(test), .num_classes = saved.at("fc2.bias").numel()});
  model.load_state_dict(saved);

  const std::vector<int32_t> classes = test_model(model, test);
  if (settings.predictions.empty()) return;
  std::string lines;
  for (const int32_t predicted : classes) lines += concat(predicted, "\n");
  std::fflush(stdout);
  io::write_file(settings.predictions, std::as_bytes(std::span(lines)));
}

}  // namespace everygrad::cli
