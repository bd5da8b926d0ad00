// The recipe for images: a CNN or a ResNet-18, new or from a base, with Adam and a one-cycle schedule.
#include <algorithm>
#include <cstdlib>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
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
  if (data.source) spec.image = data.source->options;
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

data::Batch shifted_and_mirrored(const data::Batch& batch) {
  const IntList size = batch[0].shape().slice(2, 4);
  return {data::random_horizontal_flip(data::random_crop(batch[0], size, std::min(size[0], size[1]) / 8)), batch[1]};
}

/// What an image job needs in order to be made again.
struct ImageRequest {
  io::LabelledImages data;
  /// These have no base, so that the job does not keep one in memory.
  ImageJobOptions options;
  bool has_test, has_base;
  /// For a base: how its pictures are read.
  io::ImageOptions reading = {};
  /// The first recipe kept the base's, or 1, however the pictures had been read.
  double first_crop_fraction = 1;
  /// The same pictures as the first recipe read them, if that differs and a checkpoint has needed them.
  std::optional<io::LabelledImages> first_data = {};
};

/// Reads the pictures again, if a checkpoint of the first recipe was trained on other pixels than the job was given.
Future<> read_first_data(std::shared_ptr<ImageRequest> request, io::Metadata saved) {
  const io::LabelledImages& given = request->data;
  if (!is_of_first_recipe(saved) || request->first_data || !given.source || !given.source->folder) co_return;
  io::ImageOptions options = given.source->options;
  options.device = given.images.device();
  const io::ImageOptions earlier = first_recipe_image_options(saved, options);
  if (given.source->is_plain && earlier.size == given.images.shape().slice(2, 4)) co_return;

  // Images that the program has changed since it read them cannot be replaced by the folder's.
  const io::LabelledImages unchanged = co_await io::read_images(*given.source->folder, options);
  if (!co_await equal(unchanged.images, given.images)) co_return;
  const io::LabelledImages first = co_await io::read_images(*given.source->folder, earlier);
  request->first_data = given;
  request->first_data->images = first.images;
  request->first_data->source = first.source;
  if (request->has_test && first.test_images.defined()) request->first_data->test_images = first.test_images;
}

Split choose_split(const Job::Parts& parts, const io::LabelledImages& data) {
  const int64_t size = data.images.size(0), held = parts.held_out_count(size, 0.2);
  // The labels may be on a GPU, which a page cannot wait for here, so the classes come from the reader.
  std::vector<int64_t> classes;
  for (size_t i = 0; data.source && i < data.source->class_sizes.size(); ++i)
    classes.resize(classes.size() + std::clamp<int64_t>(data.source->class_sizes[i], 0, size), static_cast<int64_t>(i));
  return parts.is_first_recipe || std::ssize(classes) != size ? random_split(size, held)
                                                              : stratified_split(classes, held);
}

void make_image_job(Job::Parts& parts, const ImageRequest& request) {
  const io::LabelledImages& data = parts.is_first_recipe && request.first_data ? *request.first_data : request.data;
  if (request.has_base) {
    parts.pipeline->spec.image = request.reading;
    parts.pipeline->spec.image.size = data.images.shape().slice(2, 4);
  } else {
    parts.set_pipeline(Pipeline::Parts(choose_spec(data, request.options)));
  }
  if (parts.is_first_recipe) {
    check(!data.source || data.source->is_plain, "it is of a run that cropped its pictures, and laid them over white; ",
          "give the job the images as `read_images` returned them");
    io::ImageOptions& reading = parts.pipeline->spec.image;
    reading = io::as_version_1(reading);
    reading.crop_fraction = request.first_crop_fraction;
  }
  parts.training_set = std::make_shared<data::TensorDataset>(data::Batch{data.images, data.labels});
  if (request.has_test) {
    parts.validation_set = std::make_shared<data::TensorDataset>(data::Batch{data.test_images, data.test_labels});
  } else {
    parts.hold_out(parts.training_set, choose_split(parts, data));
  }
  // A mirror turns left into right, and a shift can push a mark off the edge, so neither is done unasked.
  const bool augments = request.options.augment.value_or(parts.is_first_recipe && data.images.size(1) == 3);
  const bool has_base = request.has_base, is_frozen = parts.pipeline->keeps_statistics;
  parts.settings = {{"data", concat(data.images.shape())}, {"augmentation", augments ? "on" : "off"}};
  parts.load({.batch_size = has_base ? 16 : 64, .transform = augments ? shifted_and_mirrored : nullptr},
             has_base ? 100 : 1500, std::pair{2, has_base ? 10 : 40});

  const double lr = is_frozen ? 1e-2 : has_base ? 1e-3 : augments ? 2e-3 : 4e-3;
  parts.optimizer = std::make_unique<optim::Adam>(parts.pipeline->model->parameters());
  parts.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *parts.optimizer, parts.options.lr.value_or(lr), optim::lr_scheduler::OneCycleLROptions{parts.total_steps});
  parts.finish({.restore_best = !request.has_test},
               concat(parts.training_set->size(), " images of ", data.images.size(3), "x", data.images.size(2), ", in ",
                      data.classes.size(), " classes"));
}

}  // namespace

Job image_job(const io::LabelledImages& images, const ImageJobOptions& options, const JobOptions& job) {
  const auto parts = std::make_shared<Job::Parts>(job);
  // A test set must choose neither the weights nor when to stop.
  const bool has_test = images.test_images.defined() && job.validation_split.value_or(0) == 0 && !job.patience;
  const Pipeline::Parts* base = options.base ? &options.base->parts() : nullptr;
  check_images(images.images, images.labels, images.images);
  if (has_test) check_images(images.test_images, images.test_labels, images.images);
  check(images.classes.size() >= 2, "there must be two classes at least, not ", images.classes.size());
  check(base != nullptr || !options.freeze, "only a base can be frozen");
  const auto request = std::make_shared<ImageRequest>(ImageRequest{images, options, has_test, base != nullptr});
  request->options.base = std::nullopt;
  if (base != nullptr) {
    base->expect("images");
    const RandomGuard seeded(parts->random);
    parts->set_pipeline(Pipeline::Parts(choose_spec(images, options)));
    start_from(*base, *parts->pipeline, options.freeze);
    parts->pipeline->keeps_statistics = options.freeze;
    parts->identity["base"] = base->fingerprint;
    request->reading = parts->pipeline->spec.image;
    request->first_crop_fraction = base->spec.image.crop_fraction;
  }
  if (images.source) parts->identity["data"] = images.source->fingerprint;
  parts->read_data_for = [request](const io::Metadata& saved) { return read_first_data(request, saved); };
  parts->start([request](Job::Parts& own) { make_image_job(own, *request); });
  return Job(parts);
}

io::ImageOptions first_recipe_image_options(const io::Metadata& settings, const io::ImageOptions& options) {
  io::ImageOptions earlier = io::as_version_1(options);
  // That setting is the images' shape, "[N, C, H, W]".
  const std::string shape = settings.contains("data") ? settings.at("data") : "";
  IntList sizes;
  for (size_t at = shape.find('['); at != shape.npos && sizes.size() < 4; at = shape.find(',', at + 1))
    sizes.push_back(std::strtol(&shape[at + 1], nullptr, 10));
  if (sizes.size() == 4) earlier.size = sizes.slice(2, 4);
  return earlier;
}

}  // namespace everygrad::tasks
