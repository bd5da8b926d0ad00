// An epoch's order is a function of the seed and the epoch's number, so three numbers are the loader's whole position.
#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "everygrad/data.h"
#include "everygrad/random.h"
#include "graph/engine.h"
#include "nn/numbers.h"
#include "ops/factories.h"

namespace everygrad::data {
namespace {

Future<> catch_up(graph::Engine& engine) {
  try {
    co_await engine.catch_up(1);
  } catch (const Error&) {
    co_return;  // What the failed plan made is poisoned, and tells whoever reads it.
  }
}

}  // namespace

DataLoader::DataLoader(const std::vector<Tensor>& tensors, const DataLoaderOptions& options)
    : tensors_(tensors), options_(options), seed_(options.seed.value_or(0)) {
  const Call call("DataLoader");
  check(!tensors.empty(), "it needs at least one tensor");
  for (const Tensor& tensor : tensors) {
    check(tensor.dim() > 0, "a tensor of no dimensions holds no samples");
    check(tensor.size(0) == tensors[0].size(0), "the first sizes differ: ", tensors[0].shape(), " and ",
          tensor.shape());
  }
  check(options.batch_size > 0, "batch_size must be positive: ", options.batch_size);
  check(seed_ >= 0 && seed_ <= nn::kMaxCount, "seed must be from 0 to 2^53: ", seed_);
  if (options.shuffle && !options.seed) seed_ = static_cast<int64_t>(default_generator().next() % nn::kMaxCount);
}

int64_t DataLoader::size() const {
  const int64_t samples = tensors_[0].size(0);
  return samples / options_.batch_size + (samples % options_.batch_size != 0 && !options_.drop_last ? 1 : 0);
}

void DataLoader::move_to(int64_t epoch, int64_t batch) {
  epoch_ = epoch;
  batch_ = batch;
  order_.clear();
}

void DataLoader::begin_epoch() {
  if (!std::exchange(resuming_, false) && batch_ > 0) move_to(epoch_ + 1, 0);
}

DataLoader::Iterator DataLoader::begin() {
  begin_epoch();
  return Iterator(*this);
}

std::vector<Tensor> DataLoader::next() {
  resuming_ = false;
  if (batch_ == size()) {
    move_to(epoch_ + 1, 0);
    return {};
  }
  if (order_.empty()) {
    order_.resize(tensors_[0].size(0));
    std::iota(order_.begin(), order_.end(), 0);
    Generator epochs{.seed = static_cast<uint64_t>(seed_), .counter = static_cast<uint64_t>(epoch_)};
    if (options_.shuffle) order_ = ops::shuffled(order_.size(), {.seed = epochs.next()});
  }

  const int64_t first = batch_ * options_.batch_size;
  const int64_t count = std::min<int64_t>(options_.batch_size, std::ssize(order_) - first);
  const Tensor samples =
      tensor(std::span<const int32_t>(order_).subspan(first, count), count, {.device = tensors_[0].device()});
  std::vector<Tensor> batch;
  batch.reserve(tensors_.size());
  for (const Tensor& source : tensors_) batch.push_back(source.index_select(0, samples.to(source.device())));
  ++batch_;
  return batch;
}

Numbers DataLoader::state_dict() const {
  return {{"seed", static_cast<double>(seed_)},
          {"epoch", static_cast<double>(epoch_)},
          {"batch", static_cast<double>(batch_)}};
}

void DataLoader::load_state_dict(const Numbers& state_dict) {
  const Call call("load_state_dict");
  const int64_t seed = nn::count_at(state_dict, "seed");
  const int64_t epoch = nn::count_at(state_dict, "epoch");
  const int64_t batch = nn::count_at(state_dict, "batch");
  check(batch <= size(), "the state is at batch ", batch, ", but an epoch has ", size());
  seed_ = seed;
  move_to(epoch, batch);
  resuming_ = true;
}

Future<> pace() {
  for (const std::shared_ptr<graph::Engine>& engine : graph::Engine::all()) co_await catch_up(*engine);
}

}  // namespace everygrad::data
