// The recipe for classifying images: a new model, with Adam and a one-cycle schedule, or else a transfer from a base.
#include <algorithm>
#include <cstdlib>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "io/json_fields.h"
#include "tasks/classes.h"
#include "tasks/described/private_job.h"
#include "tasks/images/image_task.h"
#include "tasks/transfer/transfer.h"

namespace everygrad::tasks {
namespace {

void check_images(const io::LabelledImages& data, const Tensor& like) {
  const Tensor &images = data.images, &labels = data.labels;
  check(images.dim() == 4 && images.dtype() == DType::uint8 && (images.numel() > 0 || is_streamed(data)) &&
            (images.size(1) == 1 || images.size(1) == 3) && images.shape().slice(1, 4) == like.shape().slice(1, 4),
        "expected uint8 images [N, C, H, W] of one size, with 1 or 3 channels, not ", images.dtype(), " ",
        images.shape());
  const int64_t count = is_streamed(data) ? std::ssize(data.source->files) : images.size(0);
  check(labels.shape() == Shape{count} && labels.dtype() == DType::int32, "expected an int32 label for each of ", count,
        " images, not ", labels.dtype(), " ", labels.shape());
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
    spec.config = base.config->with_new_head(std::ssize(data.classes));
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
  bool has_new_head = true;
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
  options.max_bytes.reset();
  const io::ImageOptions earlier = first_recipe_image_options(saved, options);
  if (given.source->is_plain && earlier.size == given.images.shape().slice(2, 4)) co_return;

  // Images that the program has changed since it read them cannot be replaced by the folder's.
  if (!is_streamed(given)) {
    const io::LabelledImages unchanged = co_await io::read_images(*given.source->folder, options);
    if (!co_await equal(unchanged.images, given.images)) co_return;
  }
  const io::LabelledImages first = co_await io::read_images(*given.source->folder, earlier);
  request->first_data = given;
  request->first_data->images = first.images;
  request->first_data->source = first.source;
  if (request->has_test_set && first.test_images.defined()) request->first_data->test_images = first.test_images;
}

/// The class of each image, or none if they were not read from folders. The labels may be on a GPU, which a page cannot
/// wait for here.
std::vector<int64_t> known_labels(const io::LabelledImages& data) {
  const int64_t size = data.labels.numel();
  std::vector<int64_t> labels;
  for (size_t i = 0; data.source && i < data.source->class_sizes.size(); ++i)
    labels.resize(labels.size() + std::clamp<int64_t>(data.source->class_sizes[i], 0, size), static_cast<int64_t>(i));
  const bool fits = std::ssize(labels) == size && data.source->class_sizes.size() == data.classes.size();
  return fits ? labels : std::vector<int64_t>();
}

void set_data(Job::Impl& job, const io::LabelledImages& data) {
  const std::vector<int64_t> labels = job.is_first_recipe ? std::vector<int64_t>() : known_labels(data);
  if (data.source) job.notes = data.source->notes;
  job.pipeline->task().class_weights.reset();
  if (!labels.empty()) weigh_classes(job.pipeline->task(), data.source->class_sizes, job.notes);
  job.all_samples = job.training_set = with_targets(image_inputs(data), data.labels);
  if (job.has_test_set) {
    job.validation_set = with_targets(image_inputs(test_split(data)), data.test_labels);
    return;
  }
  const int64_t size = data.labels.numel(), held = job.held_out_count(size, 0.2);
  job.hold_out(job.training_set, labels.empty() ? random_split(size, held) : stratified_split(labels, held));
}

/// A transformer is the most easily harmed, and a model that was trained from scratch the least.
double fine_tuning_lr(const Pipeline::Impl& pipeline) {
  if (pipeline.spec.base_model.empty()) return 1e-3;
  const bool has_batch_norms = !pipeline.model().named_buffers().empty();
  return has_batch_norms ? 5e-5 : 5e-6;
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
  set_data(job, data);
  // A mirror turns left into right, and a shift can push a mark off the edge, so neither is done by default.
  const bool augments = request.options.augment.value_or(job.is_first_recipe && data.images.size(1) == 3);
  const bool has_base = request.has_base, is_frozen = request.options.freeze;
  Shape shape = data.images.shape();
  shape[0] = data.labels.numel();
  job.settings = {{"data", concat(shape)}, {"augmentation", augments ? "on" : "off"}};
  const data::DataLoaderOptions loading{.batch_size = has_base ? 16 : 64,
                                        .transform = augments ? shifted_and_mirrored : nullptr};
  const std::string description =
      concat(job.training_set.size(), " images of ", shape[3], "x", shape[2], ", in ", data.classes.size(), " classes");
  // The batch norms of a base that gets a new head keep their statistics, which small batches would only blur.
  job.pipeline->keeps_statistics = is_frozen || (has_base && request.has_new_head && !job.is_first_recipe);
  if (has_base && !job.is_first_recipe) {
    return transfer(job, {is_frozen, request.has_new_head, loading, 45, {2, 10}, fine_tuning_lr(*job.pipeline)},
                    description);
  }
  job.make_loaders(loading, has_base ? 100 : 1500, std::pair{2, has_base ? 10 : 40});

  const double lr = is_frozen ? 1e-2 : has_base ? 1e-3 : augments ? 2e-3 : 4e-3;
  job.optimizer = std::make_unique<optim::Adam>(job.pipeline->model().parameters());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, job.options.lr.value_or(lr), optim::lr_scheduler::OneCycleLROptions{job.total_steps});
  job.make_trainer({.restore_best = !job.has_test_set}, description);
}

}  // namespace

Job image_job(const io::LabelledImages& images, const ImageJobOptions& options, const JobOptions& job) {
  const auto made = std::make_shared<Job::Impl>(job);
  made->has_test_set = images.test_images.defined() && made->may_use_test_set();
  const Pipeline::Impl* base = options.base ? &options.base->impl() : nullptr;
  check_images(images, images.images);
  if (made->has_test_set) check_images(test_split(images), images.images);
  check(images.classes.size() >= 2, "there must be two classes at least, not ", images.classes.size());
  check(base != nullptr || !options.freeze, "only a base can be frozen");
  if (base != nullptr) base->expect_input("images");
  if (job.epsilon) {
    check(!options.augment.value_or(false), "a job with an epsilon does not augment");
    const IntList levels = images.source ? images.source->options.levels : IntList();
    check(levels.empty() || levels == kAllLevels,
          "with an epsilon, the levels of 16-bit pictures may not come from the data; read them with 0 and 65535");
    return private_job({.images = &images}, {options.base, options.freeze}, job,
                       [&] { return choose_spec(images, options); });
  }
  const auto request =
      std::make_shared<ImageRequest>(ImageRequest{images, options, made->has_test_set, base != nullptr});
  request->options.base = std::nullopt;
  if (base != nullptr) {
    const RandomGuard seeded(made->random);
    made->set_pipeline(Pipeline::Impl(choose_spec(images, options)));
    made->pipeline->load_base(*base, options.freeze);
    made->fingerprints["base"] = base->fingerprint;
    request->has_new_head = options.base->classes() != images.classes || base->network.head == nullptr;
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

Spec described_images(const io::Json& description, const std::optional<Pipeline>& base) {
  check_keys(description, {"data", "classes", "size", "channels", "architecture"});
  io::ImageOptions reading = base ? base->image_options() : io::ImageOptions();
  if (!base || description.contains("size")) reading.size = IntList::filled(2, description.at("size").get<int64_t>());
  reading.channels = io::value_or(description, "channels", reading.channels.value_or(3));
  io::check_image_options(reading);
  const Tensor none = zeros({0, *reading.channels, reading.size[0], reading.size.back()}, {DType::uint8});
  return choose_spec({none, {}, described_names(description.at("classes"))},
                     {.base = base, .architecture = io::value_or<std::string>(description, "architecture", "cnn")});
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
