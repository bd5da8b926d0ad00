// The recipe for classifying images: a new model or a copy of a base, with Adam and a one-cycle schedule.
#include <algorithm>
#include <cstdlib>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "tasks/images/image_task.h"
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

/// The config of a new model of the family that `architecture` names.
std::shared_ptr<ModelConfig> new_config(const std::string& architecture, const io::LabelledImages& data) {
  const std::vector<std::string> names = pretrained::family_names(NetworkKind::image_classifier);
  std::string choices;
  for (const std::string& name : names) choices += concat(choices.empty() ? "\"" : " or \"", name, "\"");
  check(std::ranges::count(names, architecture) > 0, "the architecture must be ", choices, ", not \"", architecture,
        "\"");
  std::shared_ptr<ModelConfig> config = ModelConfig::create(*pretrained::find_family(architecture));
  config->set_sizes({data.images.shape().slice(1, 4), std::ssize(data.classes)});
  return config;
}

Spec choose_spec(const io::LabelledImages& data, const ImageJobOptions& options) {
  const int64_t channels = data.images.size(1);
  const IntList size = data.images.shape().slice(2, 4);
  Spec spec{.task = create_task(kImageClassification)};
  Processor& processor = spec.task->processor;
  if (options.base) {
    const Spec& base = options.base->impl().spec;
    processor = base.task->processor;
    const bool takes_size = !base.config->family().has_fixed_image_size || size == processor.image.size;
    check(channels == processor.image.channels && takes_size, "the base takes images of ", *processor.image.channels,
          " channels and the size ", processor.image.size, ", not ", data.images.shape());
    spec.config = base.config->clone();
    spec.config->set_num_outputs(std::ssize(data.classes));
    spec.base_model = base.base_model;
  } else {
    spec.config = new_config(options.architecture, data);
    if (channels == 3) {
      processor.mean = {0.5};
      processor.std = {0.25};
    }
  }
  spec.task->classes = data.classes;
  if (data.source) processor.image = data.source->options;
  processor.image.size = size;
  processor.image.channels = channels;
  return spec;
}

data::Batch shifted_and_mirrored(const data::Batch& batch) {
  const IntList size = batch[0].shape().slice(2, 4);
  const int64_t largest_shift = std::min(size[0], size[1]) / 8;
  return {data::random_horizontal_flip(data::random_crop(batch[0], size, largest_shift)), batch[1]};
}

/// The recipe's arguments, which the job keeps in order to run it again.
struct ImageRequest {
  io::LabelledImages data;
  /// These have no base, so that the job does not keep one in memory.
  ImageJobOptions options;
  bool has_test_set, has_base;
  /// For a base: how its pictures are read.
  io::ImageOptions reading = {};
  /// The first recipe saved the base's crop_fraction, or 1, however the pictures had been read.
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
  if (request->has_test_set && first.test_images.defined()) request->first_data->test_images = first.test_images;
}

Split choose_split(const Job::Impl& job, const io::LabelledImages& data) {
  const int64_t size = data.images.size(0);
  const int64_t held = job.held_out_count(size, 0.2);
  // The labels may be on a GPU, which a page cannot wait for here. So each image's class comes from `class_sizes`.
  std::vector<int64_t> classes;
  for (size_t i = 0; data.source && i < data.source->class_sizes.size(); ++i)
    classes.resize(classes.size() + std::clamp<int64_t>(data.source->class_sizes[i], 0, size), static_cast<int64_t>(i));
  return job.is_first_recipe || std::ssize(classes) != size ? random_split(size, held)
                                                            : stratified_split(classes, held);
}

void make_image_job(Job::Impl& job, const ImageRequest& request) {
  const io::LabelledImages& data = job.is_first_recipe && request.first_data ? *request.first_data : request.data;
  if (!request.has_base) job.set_pipeline(Pipeline::Impl(choose_spec(data, request.options)));
  io::ImageOptions& reading = job.pipeline->task().processor.image;
  if (request.has_base) {
    reading = request.reading;
    reading.size = data.images.shape().slice(2, 4);
  }
  if (job.is_first_recipe) {
    check(!data.source || data.source->is_plain, "it is of a run that cropped its pictures, and laid them over white; ",
          "give the job the images as `read_images` returned them");
    reading = io::as_version_1(reading);
    reading.crop_fraction = request.first_crop_fraction;
  }
  job.training_set = std::make_shared<data::TensorDataset>(data::Batch{data.images, data.labels});
  if (job.has_test_set) {
    job.validation_set = std::make_shared<data::TensorDataset>(data::Batch{data.test_images, data.test_labels});
  } else {
    job.hold_out(job.training_set, choose_split(job, data));
  }
  // A mirror turns left into right, and a shift can push a mark off the edge, so neither is done by default.
  const bool augments = request.options.augment.value_or(job.is_first_recipe && data.images.size(1) == 3);
  const bool has_base = request.has_base;
  const bool is_frozen = job.pipeline->keeps_statistics;
  job.settings = {{"data", concat(data.images.shape())}, {"augmentation", augments ? "on" : "off"}};
  job.make_loaders({.batch_size = has_base ? 16 : 64, .transform = augments ? shifted_and_mirrored : nullptr},
                   has_base ? 100 : 1500, std::pair{2, has_base ? 10 : 40});

  const double lr = is_frozen ? 1e-2 : has_base ? 1e-3 : augments ? 2e-3 : 4e-3;
  job.optimizer = std::make_unique<optim::Adam>(job.pipeline->model().parameters());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, job.options.lr.value_or(lr), optim::lr_scheduler::OneCycleLROptions{job.total_steps});
  job.make_trainer({.restore_best = !job.has_test_set},
                   concat(job.training_set->size(), " images of ", data.images.size(3), "x", data.images.size(2),
                          ", in ", data.classes.size(), " classes"));
}

}  // namespace

Job image_job(const io::LabelledImages& images, const ImageJobOptions& options, const JobOptions& job) {
  const auto made = std::make_shared<Job::Impl>(job);
  // A test set must choose neither the weights nor when to stop, so `patience` needs a validation set of its own.
  made->has_test_set = images.test_images.defined() && job.validation_split.value_or(0) == 0 && !job.patience;
  const Pipeline::Impl* base = options.base ? &options.base->impl() : nullptr;
  check_images(images.images, images.labels, images.images);
  if (made->has_test_set) check_images(images.test_images, images.test_labels, images.images);
  check(images.classes.size() >= 2, "there must be two classes at least, not ", images.classes.size());
  check(base != nullptr || !options.freeze, "only a base can be frozen");
  const auto request =
      std::make_shared<ImageRequest>(ImageRequest{images, options, made->has_test_set, base != nullptr});
  request->options.base = std::nullopt;
  if (base != nullptr) {
    base->expect_input("images");
    const RandomGuard seeded(made->random);
    made->set_pipeline(Pipeline::Impl(choose_spec(images, options)));
    made->pipeline->load_base(*base, options.freeze);
    made->fingerprints["base"] = base->fingerprint;
    request->reading = made->pipeline->task().processor.image;
    request->first_crop_fraction = base->task().processor.image.crop_fraction;
  }
  if (images.source) made->fingerprints["data"] = images.source->fingerprint;
  // Images that the user made, and did not read from a folder, have no fingerprint.
  made->settings_identify_data = images.source.has_value();
  made->read_data_for = [request](const io::Metadata& saved) { return read_first_data(request, saved); };
  made->start([request](Job::Impl& self) { make_image_job(self, *request); });
  return Job(made);
}

io::ImageOptions first_recipe_image_options(const io::Metadata& settings, const io::ImageOptions& options) {
  io::ImageOptions earlier = io::as_version_1(options);
  // The setting "data" is the images' shape, "[N, C, H, W]".
  const std::string shape = settings.contains("data") ? settings.at("data") : "";
  IntList sizes;
  for (size_t at = shape.find('['); at != shape.npos && sizes.size() < 4; at = shape.find(',', at + 1))
    sizes.push_back(std::strtol(&shape[at + 1], nullptr, 10));
  if (sizes.size() == 4) earlier.size = sizes.slice(2, 4);
  return earlier;
}

}  // namespace everygrad::tasks
