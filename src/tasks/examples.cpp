#include "tasks/examples.h"

#include <numeric>

#include "everygrad/ops.h"

namespace everygrad::tasks {
namespace {

class MadeDataset : public data::Dataset {
 public:
  MadeDataset(int64_t size, BatchMaker make_batch) : size_(size), make_batch_(std::move(make_batch)) {}

  int64_t size() const override { return size_; }
  Future<data::Batch> get_batch(const Indices& indices) override { return make_batch_(indices); }

  Future<data::Batch> get(int64_t index) override {
    Future<data::Batch> making = make_batch_({index});
    data::Batch batch = co_await making;
    for (Tensor& tensor : batch) tensor = tensor.squeeze(0);
    co_return batch;
  }

 private:
  int64_t size_;
  BatchMaker make_batch_;
};

class OwningSubset : public data::Subset {
 public:
  OwningSubset(std::shared_ptr<data::Dataset> whole, const Indices& indices)
      : Subset(*whole, indices), whole_(std::move(whole)) {}

 private:
  std::shared_ptr<data::Dataset> whole_;
};

Future<data::Batch> joined(Future<data::Batch> inputs, Future<data::Batch> targets) {
  data::Batch batch = co_await inputs;
  const data::Batch second = co_await targets;
  batch.push_back(second[0]);
  co_return batch;
}

}  // namespace

Examples Examples::subset(const Indices& indices) const {
  Examples part(std::make_shared<OwningSubset>(dataset, indices));
  for (size_t i = 0; i < indices.size() && !lengths.empty(); ++i) part.lengths.push_back(lengths[indices[i]]);
  if (describe) part.describe = [whole = describe, indices](int64_t index) { return whole(indices[index]); };
  part.metrics = metrics;
  return part;
}

Examples Examples::spread(int64_t count) const {
  if (size() <= count) return *this;
  Indices indices = index_range(0, count);
  for (int64_t& index : indices) index = index * size() / count;
  return subset(indices);
}

Indices Examples::by_length() const {
  constexpr size_t kWindow = 4096;
  Indices order = index_range(0, size());
  for (size_t first = 0; first < lengths.size(); first += kWindow) {
    std::ranges::stable_sort(std::span(order).subspan(first, std::min(kWindow, order.size() - first)), {},
                             [&](int64_t index) { return lengths[index]; });
  }
  return order;
}

Indices index_range(int64_t first, int64_t end) {
  Indices indices(end - first);
  std::iota(indices.begin(), indices.end(), first);
  return indices;
}

std::vector<Indices> in_batches(const Indices& indices, int64_t batch_size) {
  std::vector<Indices> batches;
  for (auto next = indices.begin(); next != indices.end(); next += std::ssize(batches.back()))
    batches.emplace_back(next, next + std::min<int64_t>(batch_size, indices.end() - next));
  return batches;
}

std::shared_ptr<data::Dataset> make_dataset(int64_t size, BatchMaker make_batch) {
  return std::make_shared<MadeDataset>(size, std::move(make_batch));
}

Examples with_targets(Examples inputs, const Tensor& targets) {
  if (const auto* tensors = dynamic_cast<const data::TensorDataset*>(inputs.dataset.get())) {
    inputs.dataset = std::make_shared<data::TensorDataset>(data::Batch{tensors->contents()[0], targets});
    return inputs;
  }
  inputs.dataset = make_dataset(
      inputs.size(),
      [first = inputs.dataset, second = std::make_shared<data::TensorDataset>(data::Batch{targets})](
          const Indices& indices) { return joined(first->get_batch(indices), second->get_batch(indices)); });
  return inputs;
}

}  // namespace everygrad::tasks
