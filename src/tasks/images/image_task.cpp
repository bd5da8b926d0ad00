#include "tasks/images/image_task.h"

#include <algorithm>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "io/named.h"
#include "tasks/classes.h"
#include "tasks/processor.h"
#include "tasks/report/assess.h"

namespace everygrad::tasks {
namespace {

using Source = std::shared_ptr<const io::ImageSource>;

Future<data::Batch> decode_files(Source source, Indices indices) {
  const io::Folder& folder = source->folder.value();
  io::ImageOptions options = source->options;
  options.device = io::host_device();
  std::vector<Tensor> images;
  for (const int64_t index : indices) {
    const std::string& path = source->files.at(index);
    const io::Bytes bytes = co_await io::read_needed(folder, path);
    const std::string label = io::label_of(folder, path);
    Future<Tensor> decoding = io::named_later(label, io::decode_image(bytes, options));
    images.push_back(co_await decoding);
  }
  co_return data::Batch{stack(images)};
}

Future<Mistake> describe_image(std::shared_ptr<data::Dataset> images, Source source, int64_t index) {
  Mistake sample{source && std::ssize(source->files) == images->size() ? source->files[index]
                                                                       : concat("image ", index)};
  const data::Batch image = co_await images->get(index);
  sample.picture = co_await thumbnail(image[0]);
  co_return sample;
}

Future<data::Batch> resized(Processor processor, Future<data::Batch> fetching) {
  const data::Batch batch = co_await fetching;
  co_return data::Batch{resize_images(processor, batch[0])};
}

class ImageClassification : public Task {
 public:
  Examples examples(const TaskData& data, Notes& notes) const override {
    const io::LabelledImages& images = *data.images;
    if (images.source) notes.insert(notes.end(), images.source->notes.begin(), images.source->notes.end());
    // MNIST's and CIFAR's files hold only class numbers. The names of folders are never taken for such numbers.
    const bool are_folders = images.source && !images.source->class_sizes.empty();
    const std::vector<int32_t> indices = match_classes(images.classes, classes, !are_folders);
    const Tensor relabel = tensor(indices, indices.size(), {.device = images.labels.device()});
    Examples all = inputs(data);
    check(images.labels.shape() == Shape{all.size()}, "expected a label for each of ", all.size(), " images, not ",
          images.labels.shape());
    return with_targets(std::move(all), relabel.index_select(0, images.labels));
  }

  Examples inputs(const TaskData& data) const override {
    check_image_batch(data.images->images);
    Examples all = image_inputs(*data.images);
    all.dataset = make_dataset(all.size(), [own = processor, given = all.dataset](const Indices& indices) {
      return resized(own, given->get_batch(indices));
    });
    return all;
  }

  int64_t batch_size(const ModelConfig& /*config*/) const override {
    constexpr int64_t kPixelsPerBatch = 200'000;
    return std::clamp<int64_t>(kPixelsPerBatch / processor.image.size.product(), 8, 256);
  }

  Network wrap(Network network) const override {
    return with_cached_features(with_normalized_images(processor, std::move(network)));
  }

  ExportedGraph exported_graph(const Network& network, const ModelConfig& /*config*/) const override {
    const io::ImageOptions& image = processor.image;
    return {{1, image.channels.value_or(3), image.size[0], image.size.back()}, DType::uint8, network.forward};
  }
};

Job make_job(const JobRequest& request) {
  ImageJobOptions options = request.images;
  options.base = request.base;
  options.freeze = request.freeze;
  return image_job(*request.data.images, options, request.options);
}

}  // namespace

io::LabelledImages test_split(io::LabelledImages data) {
  data.images = std::exchange(data.test_images, {});
  data.labels = std::exchange(data.test_labels, {});
  if (data.source) data.source->files = std::exchange(data.source->test_files, {});
  return data;
}

Examples image_inputs(const io::LabelledImages& data) {
  const Source source = data.source ? std::make_shared<io::ImageSource>(*data.source) : nullptr;
  Examples all = is_streamed(data) ? make_dataset(std::ssize(source->files), std::bind_front(decode_files, source))
                                   : std::make_shared<data::TensorDataset>(data::Batch{data.images});
  all.describe = std::bind_front(describe_image, all.dataset, source);
  return all;
}

TaskType image_classification_task() {
  return {.name = kImageClassification,
          .input = "images",
          .networks = {NetworkKind::image_classifier},
          .sample_name = "images",
          .extra_flags = {"--from", "--freeze"},
          .is_implied = true,
          .make_task = make_task<ImageClassification>,
          .make_job = make_job,
          .read_description = described_images};
}

}  // namespace everygrad::tasks
