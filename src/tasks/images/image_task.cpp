#include "tasks/images/image_task.h"

#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "tasks/processor.h"
#include "tasks/table/categories.h"

namespace everygrad::tasks {
namespace {

/// The index of each of the images' classes among the model's classes, `known`.
std::vector<int32_t> match_classes(const io::LabelledImages& images, const std::vector<std::string>& known) {
  NameIndex known_names(known, NameKind::classes);
  std::vector<int32_t> indices;
  indices.reserve(images.classes.size());
  for (const std::string& name : images.classes) indices.push_back(known_names.find(name));
  // MNIST's and CIFAR's files hold only class numbers, so either side may lack the names. Such classes are matched by
  // position. The names of folders are never taken for positions.
  const bool are_folders = images.source && !images.source->class_sizes.empty();
  const std::vector<std::string> numbers = io::numbered_classes(std::ssize(known));
  const bool lacks_names = images.classes == numbers || known == numbers;
  const bool none_matches = std::ranges::count(indices, -1) == std::ssize(indices);
  if (!are_folders && indices.size() == known.size() && lacks_names && none_matches) {
    std::iota(indices.begin(), indices.end(), 0);
  }
  for (size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] < 0) {
      fail(ErrorKind::invalid_argument, "the model has no class \"", images.classes[i],
           "\"; its own have names such as \"", known[0], "\" and \"", known.back(), "\"");
    }
  }
  return indices;
}

class ImageClassification : public Task {
 public:
  std::shared_ptr<data::Dataset> examples(const TaskData& data, Notes& /*notes*/) const override {
    const Tensor& given_labels = data.images->labels;
    const std::vector<int32_t> indices = match_classes(*data.images, classes);
    const Tensor relabel = tensor(indices, indices.size(), {.device = given_labels.device()});
    const Tensor labels = relabel.index_select(0, given_labels);
    return std::make_shared<data::TensorDataset>(data::Batch{inputs(data), labels});
  }

  Tensor inputs(const TaskData& data) const override { return resize_images(processor, data.images->images); }

  int64_t batch_size(const ModelConfig& /*config*/) const override {
    constexpr int64_t kPixelsPerBatch = 200'000;
    return std::clamp<int64_t>(kPixelsPerBatch / processor.image.size.product(), 8, 256);
  }

  Network build(const ModelConfig& config) const override { return with_normalized_images(processor, config.build()); }

  ExportedGraph exported_graph(const Network& network, const ModelConfig& /*config*/) const override {
    const io::ImageOptions& image = processor.image;
    return {{1, image.channels.value_or(3), image.size[0], image.size.back()}, DType::uint8, network.forward};
  }
};

Job make_job(const JobRequest& request) {
  ImageJobOptions options = request.images;
  options.base = request.base;
  return image_job(*request.data.images, options, request.options);
}

}  // namespace

TaskType image_classification_task() {
  return {.name = kImageClassification,
          .input = "images",
          .networks = {NetworkKind::image_classifier},
          .sample_name = "images",
          .extra_flags = {"--from"},
          .is_implied = true,
          .make_task = make_task<ImageClassification>,
          .make_job = make_job};
}

}  // namespace everygrad::tasks
