// The recipe for images: a CNN or a ResNet-18, new or from a base, with Adam and a one-cycle schedule.
#include <algorithm>

#include "base/check.h"
#include "tasks/job.h"

namespace everygrad::tasks {
namespace {

void check_images(const Tensor& images, const Tensor& labels, const Tensor& like) {
  check(images.dim() == 4 && images.dtype() == DType::uint8 && images.numel() > 0 &&
            (images.size(1) == 1 || images.size(1) == 3) && images.shape().slice(1, 4) == like.shape().slice(1, 4),
        "expected uint8 images [N, C, H, W] of one size, with 1 or 3 channels, not ", images.dtype(), " ",
        images.shape());
  check(labels.shape() == Shape{images.size(0)} && labels.dtype() == DType::int32,
        "expected an int32 label for each of ", images.size(0), " images, not ", labels.dtype(), " ", labels.shape());
}

Spec choose_spec(const io::LabelledImages& data, const ImageJobOptions& options) {
  constexpr int64_t kLargestSmallImage = 40;
  const int64_t channels = data.images.size(1), classes = std::ssize(data.classes);
  const IntList size = data.images.shape().slice(2, 4);
  Spec spec = options.base ? options.base->parts().spec : Spec{models::CNNOptions()};
  if (options.base) {
    const bool is_cnn = std::holds_alternative<models::CNNOptions>(spec.architecture);
    check(channels == spec.image.channels && (!is_cnn || size == spec.image.size), "the base takes images of ",
          *spec.image.channels, " channels and the size ", spec.image.size, ", not ", data.images.shape());
  } else {
    check(options.architecture == "cnn" || options.architecture == "resnet18",
          R"(the architecture must be "cnn" or "resnet18", not ")", options.architecture, "\"");
    if (options.architecture == "resnet18")
      spec.architecture = models::ResNet18Options{classes, channels, std::max(size[0], size[1]) <= kLargestSmallImage};
    if (channels == 3) spec.mean = {0.5}, spec.std = {0.25};
  }
  if (auto* cnn = std::get_if<models::CNNOptions>(&spec.architecture)) *cnn = {channels, size, classes};
  if (auto* resnet = std::get_if<models::ResNet18Options>(&spec.architecture)) resnet->num_classes = classes;
  spec.classes = data.classes;
  spec.image.size = size;
  spec.image.channels = channels;
  return spec;
}

void start_from(const Pipeline::Parts& base, Pipeline::Parts& own, bool freeze) {
  const std::string head = std::holds_alternative<models::CNNOptions>(own.spec.architecture) ? "fc2." : "fc.";
  StateDict weights = base.weights();
  for (const auto& [name, parameter] : own.model->named_parameters()) {
    if (name.starts_with(head) && base.spec.classes != own.spec.classes) weights.set(name, parameter);
    parameter.requires_grad_(!freeze || name.starts_with(head));
  }
  own.model->load_state_dict(weights);
}

data::Batch augmented(const data::Batch& batch) {
  const IntList size = batch[0].shape().slice(2, 4);
  return {data::random_horizontal_flip(data::random_crop(batch[0], size, std::min(size[0], size[1]) / 8)), batch[1]};
}

}  // namespace

Job image_job(const io::LabelledImages& images, const ImageJobOptions& options, const JobOptions& job) {
  const auto parts = std::make_shared<Job::Parts>(job);
  const RandomGuard seeded(parts->random);
  // A test set must choose neither the weights nor when to stop.
  const bool has_test = images.test_images.defined() && job.validation_split.value_or(0) == 0 && !job.patience;
  const bool has_base = options.base.has_value();
  check_images(images.images, images.labels, images.images);
  if (has_test) check_images(images.test_images, images.test_labels, images.images);
  check(images.classes.size() >= 2, "there must be two classes at least, not ", images.classes.size());
  check(has_base || !options.freeze, "only a base can be frozen");
  if (has_base) options.base->parts().expect("images");
  parts->pipeline = std::make_shared<Pipeline::Parts>(choose_spec(images, options));
  if (has_base) start_from(options.base->parts(), *parts->pipeline, options.freeze);

  parts->training_set = std::make_shared<data::TensorDataset>(data::Batch{images.images, images.labels});
  if (has_test) {
    parts->validation_set = std::make_shared<data::TensorDataset>(data::Batch{images.test_images, images.test_labels});
  } else {
    parts->split(parts->training_set, 0.2);
  }
  const bool augments = options.augment.value_or(images.images.size(1) == 3);
  parts->settings = {{"data", concat(images.images.shape())}, {"augmentation", augments ? "on" : "off"}};
  parts->load({.batch_size = has_base ? 16 : 64, .transform = augments ? augmented : nullptr}, has_base ? 100 : 1500,
              std::pair{2, has_base ? 10 : 40});

  nn::Module& network = *parts->pipeline->model;
  const double lr = options.freeze ? 1e-2 : has_base ? 1e-3 : augments ? 2e-3 : 4e-3;
  parts->optimizer = std::make_unique<optim::Adam>(network.parameters());
  parts->schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *parts->optimizer, job.lr.value_or(lr), optim::lr_scheduler::OneCycleLROptions{parts->total_steps});
  parts->pipeline->keeps_statistics = options.freeze;
  parts->finish({.restore_best = !has_test},
                concat(parts->training_set->size(), " images of ", images.images.size(3), "x", images.images.size(2),
                       ", in ", images.classes.size(), " classes"));
  return Job(parts);
}

}  // namespace everygrad::tasks
