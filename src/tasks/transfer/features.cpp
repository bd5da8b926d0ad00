#include "tasks/transfer/features.h"

#include "base/check.h"
#include "everygrad/ops.h"

namespace everygrad::tasks {
namespace {

data::Batch joined(std::span<const data::Batch> parts) {
  std::vector<Tensor> features, targets;
  for (const data::Batch& part : parts) {
    features.push_back(part[0]);
    targets.push_back(part[1]);
  }
  return {cat(features), cat(targets)};
}

void check_size(int64_t samples, int64_t width) {
  constexpr int64_t kMostValues = int64_t{1} << 28;
  check(samples * width <= kMostValues, "a frozen base holds the features of at most ", kMostValues / width,
        " samples, and there are ", samples, "; use fewer, or do not freeze it");
}

struct LazyFeatures {
  Future<data::Batch> get_batch(Indices indices) {
    Indices missing = indices;
    std::erase_if(missing, [&](int64_t index) { return !rows[index].empty(); });
    if (!missing.empty()) {
      const data::Batch batch = co_await pipeline->fetch(examples, missing);
      const Tensor both = cat({pipeline->features_of(batch[0]), batch[1].to(DType::float32).unsqueeze(1)}, 1);
      const std::vector<float> values = co_await both.read<float>();
      for (int64_t i = 0; i < std::ssize(missing); ++i)
        rows[missing[i]].assign(values.begin() + i * (width + 1), values.begin() + (i + 1) * (width + 1));
      target_dtype = batch[1].dtype();
    }
    std::vector<float> values;
    for (const int64_t index : indices) values.insert(values.end(), rows[index].begin(), rows[index].end());
    const Tensor both = tensor(values, {std::ssize(indices), width + 1});
    co_return data::Batch{both.narrow(1, 0, width).unsqueeze(1), both.select(1, width).to(target_dtype)};
  }

  std::shared_ptr<const Pipeline::Impl> pipeline;
  Examples examples;
  int64_t width;
  /// For each sample, its features and then its target; or nothing yet.
  std::vector<std::vector<float>> rows;
  DType target_dtype = DType::float32;
};

}  // namespace

Examples as_cached_features(const std::shared_ptr<const Pipeline::Impl>& pipeline, const Examples& examples) {
  const int64_t width = pipeline->network.head->weight.size(1);
  check_size(examples.size(), width);
  const auto lazy = std::make_shared<LazyFeatures>(LazyFeatures{pipeline, examples, width, {}});
  lazy->rows.resize(examples.size());
  return make_dataset(examples.size(), std::bind_front(&LazyFeatures::get_batch, lazy));
}

FeatureCache::FeatureCache(Examples examples, int64_t width)
    : examples_(std::move(examples)), width_(width), order_(examples_.by_length()) {
  check_size(examples_.size(), width);
}

Future<> FeatureCache::compute(const Pipeline::Impl& pipeline, const char* name, train::Pause pause) {
  const int64_t size = examples_.size();
  const std::vector<Indices> batches =
      in_batches({order_.begin() + done_, order_.end()}, pipeline.batch_size(examples_));
  for (const Indices& indices : batches) {
    co_await pause(name, static_cast<double>(done_) / static_cast<double>(size));
    const data::Batch batch = co_await pipeline.fetch(examples_, indices);
    parts_.push_back({pipeline.features_of(batch[0]), batch[1]});
    done_ += std::ssize(indices);
    // As in a binary counter, a part joins the one before it once it is as large.
    while (parts_.size() > 1 && parts_.back()[1].numel() >= parts_[parts_.size() - 2][1].numel()) {
      parts_[parts_.size() - 2] = joined(std::span(parts_).last(2));
      parts_.pop_back();
    }
    co_await pipeline.device().synchronize();
  }
  put_in_order();
}

void FeatureCache::put_in_order() {
  const int64_t size = examples_.size();
  all_ = joined(parts_);
  parts_ = {all_};
  if (examples_.lengths.empty()) return;
  std::vector<int32_t> places(size);
  for (int32_t i = 0; i < size; ++i) places[order_[i]] = i;
  for (Tensor& part : all_) part = part.index_select(0, tensor(places, size, {.device = part.device()}));
}

StateDict FeatureCache::state(const std::string& prefix) const {
  if (parts_.empty()) return {};
  const data::Batch so_far = parts_.size() == 1 ? parts_[0] : joined(parts_);
  return {{prefix + "features", so_far[0]}, {prefix + "targets", so_far[1]}};
}

void FeatureCache::load_state(const StateDict& state, const std::string& prefix) {
  parts_.clear();
  all_.clear();
  done_ = 0;
  if (!state.contains(prefix + "features")) return;
  const Tensor features = state.at(prefix + "features"), targets = state.at(prefix + "targets");
  check(targets.dim() == 1 && targets.numel() <= examples_.size() && features.shape() == Shape{targets.numel(), width_},
        "its features do not fit the data");
  parts_.push_back({features.to(default_device()), targets.to(default_device())});
  done_ = targets.numel();
  if (done_ == examples_.size()) put_in_order();
}

}  // namespace everygrad::tasks
