// The data sets that are built in, and how samples are split and joined.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/integers.h"
#include "data/samples.h"
#include "nn/numbers.h"
#include "ops/factories.h"

namespace everygrad::data {
namespace {

void check_index(int64_t index, int64_t size) {
  if (index < 0 || index >= size) fail(ErrorKind::out_of_range, "there is no sample ", index, " among ", size);
}

Tensor index_tensor(const std::vector<int64_t>& indices, int64_t size, const Device& device) {
  for (const int64_t index : indices) check_index(index, size);
  return tensor(indices, std::ssize(indices), {.device = device});
}

/// One tensor of each sample.
std::vector<Tensor> column_of(const std::vector<Batch>& samples, size_t column) {
  std::vector<Tensor> tensors;
  for (const Batch& sample : samples) {
    check(sample.size() == samples[0].size(), "one sample has ", samples[0].size(), " tensors, and another ",
          sample.size());
    tensors.push_back(sample[column]);
  }
  return tensors;
}

size_t width_of(const std::vector<Batch>& samples) {
  check(!samples.empty() && !samples[0].empty(), "there are no samples, or one has no tensors");
  return samples[0].size();
}

}  // namespace

Future<Batch> collate_samples(Dataset& dataset, const std::vector<int64_t>& indices, Collate collate) {
  std::vector<Future<Batch>> coming;
  coming.reserve(indices.size());
  for (const int64_t index : indices) coming.push_back(dataset.get(index));
  std::vector<Batch> samples;
  samples.reserve(coming.size());
  for (Future<Batch>& sample : coming) samples.push_back(co_await sample);
  co_return collate(samples);
}

int64_t seed_or_draw(std::optional<int64_t> seed) {
  if (!seed) return static_cast<int64_t>(default_generator().next() % nn::kMaxCount);
  check(*seed >= 0 && *seed <= nn::kMaxCount, "seed must be from 0 to 2^53: ", *seed);
  return *seed;
}

Future<Batch> Dataset::get_batch(const std::vector<int64_t>& indices) {
  return collate_samples(*this, indices, default_collate);
}

TensorDataset::TensorDataset(const std::vector<Tensor>& tensors) : tensors_(tensors) {
  const Call call("TensorDataset");
  check(!tensors.empty(), "it needs at least one tensor");
  for (const Tensor& tensor : tensors) {
    check(tensor.dim() > 0, "a tensor of no dimensions holds no samples");
    check(tensor.size(0) == tensors[0].size(0), "the first sizes differ: ", tensors[0].shape(), " and ",
          tensor.shape());
  }
}

int64_t TensorDataset::size() const { return tensors_[0].size(0); }

std::vector<Tensor> TensorDataset::contents() const { return tensors_; }

Future<Batch> TensorDataset::get(int64_t index) {
  check_index(index, size());
  Batch sample;
  for (const Tensor& source : tensors_) sample.push_back(source.select(0, index));
  co_return sample;
}

Future<Batch> TensorDataset::get_batch(const std::vector<int64_t>& indices) {
  const Tensor samples = index_tensor(indices, size(), tensors_[0].device());
  Batch batch;
  for (const Tensor& source : tensors_) batch.push_back(source.index_select(0, samples.to(source.device())));
  co_return batch;
}

TokenDataset::TokenDataset(const Tensor& tokens, int64_t block_size, std::optional<int64_t> stride)
    : tokens_(tokens), block_size_(block_size), stride_(stride.value_or(block_size)) {
  const Call call("TokenDataset");
  check(tokens.dim() == 1 && tokens.dtype() == DType::int32, "expected a list of int32 tokens, not ", tokens.dtype(),
        " ", tokens.shape());
  check(block_size_ > 0 && stride_ > 0, "block_size and stride must be positive: ", block_size_, " and ", stride_);
  check(tokens.numel() > block_size_, "a block_size of ", block_size_, " needs more tokens than ", tokens.numel());
}

int64_t TokenDataset::size() const { return (tokens_.numel() - block_size_ - 1) / stride_ + 1; }

std::vector<Tensor> TokenDataset::contents() const {
  return {tokens_, tensor({block_size_, stride_}, {.device = tokens_.device()})};
}

Future<Batch> TokenDataset::get(int64_t index) {
  check_index(index, size());
  const int64_t first = index * stride_;
  Batch sample{tokens_.narrow(0, first, block_size_), tokens_.narrow(0, first + 1, block_size_)};
  co_return sample;
}

Future<Batch> TokenDataset::get_batch(const std::vector<int64_t>& indices) {
  std::vector<int64_t> places;
  for (const int64_t index : indices) {
    check_index(index, size());
    for (int64_t i = 0; i < block_size_; ++i) places.push_back(index * stride_ + i);
  }
  const int64_t count = tokens_.numel() - 1;
  const Tensor at = index_tensor(places, count, tokens_.device());
  Batch batch;
  for (const int64_t shift : {0, 1}) {
    batch.push_back(ops::fresh(tokens_.narrow(0, shift, count).index_select(0, at).view({-1, block_size_})));
  }
  co_return batch;
}

Subset::Subset(Dataset& dataset, const std::vector<int64_t>& indices) : dataset_(&dataset), indices_(indices) {
  const Call call("Subset");
  const int64_t whole = dataset.size();
  for (const int64_t index : indices) check_index(index, whole);
}

int64_t Subset::size() const { return std::ssize(indices_); }

std::vector<Tensor> Subset::contents() const {
  std::vector<Tensor> all = dataset_->contents();
  if (!all.empty()) all.push_back(tensor(indices_, size()));
  return all;
}

Future<Batch> Subset::get(int64_t index) {
  check_index(index, size());
  return dataset_->get(indices_[index]);
}

Future<Batch> Subset::get_batch(const std::vector<int64_t>& indices) {
  std::vector<int64_t> own = indices;
  for (int64_t& index : own) {
    check_index(index, size());
    index = indices_[index];
  }
  return dataset_->get_batch(own);
}

std::vector<std::vector<int64_t>> split_indices(int64_t size, const std::vector<double>& lengths,
                                                std::optional<int64_t> seed) {
  const Call call("random_split");
  check(size >= 0 && size <= INT32_MAX, "cannot split ", size, " samples");
  const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  const bool are_fractions = std::abs(total - 1) < 1e-9;
  check(!lengths.empty() && (are_fractions || total == static_cast<double>(size)), "the lengths add up to ", total,
        ", which is neither 1 nor the ", size, " samples");
  std::vector<int64_t> counts;
  int64_t left = size;
  for (const double length : lengths) {
    check(length >= 0 && (are_fractions || length == std::floor(length)), "a part cannot have a length of ", length);
    left -= counts.emplace_back(static_cast<int64_t>(are_fractions ? length * static_cast<double>(size) : length));
  }
  // As in PyTorch, what rounding leaves over goes to the first parts.
  for (size_t i = 0; left > 0; ++i, --left) ++counts[i % counts.size()];

  const std::vector<int32_t> order = ops::shuffled(size, {.seed = static_cast<uint64_t>(seed_or_draw(seed))});
  std::vector<std::vector<int64_t>> parts;
  auto next = order.begin();
  for (const int64_t count : counts) {
    parts.emplace_back(next, next + count);
    next += count;
  }
  return parts;
}

std::vector<Subset> random_split(Dataset& dataset, const std::vector<double>& lengths, std::optional<int64_t> seed) {
  std::vector<Subset> subsets;
  for (const std::vector<int64_t>& part : split_indices(dataset.size(), lengths, seed)) {
    subsets.emplace_back(dataset, part);
  }
  return subsets;
}

Batch default_collate(const std::vector<Batch>& samples) {
  const Call call("default_collate");
  Batch batch(width_of(samples));
  for (size_t i = 0; i < batch.size(); ++i) batch[i] = stack(column_of(samples, i));
  return batch;
}

Batch pad_collate(const std::vector<Batch>& samples, const PadCollateOptions& options) {
  const Call call("pad_collate");
  const auto& [values, multiple] = options;
  Batch batch(width_of(samples));
  check(values.size() == 1 || values.size() == batch.size(), "there are ", values.size(), " padding values for ",
        batch.size(), " tensors");
  check(multiple > 0 && multiple <= INT32_MAX, "pad_to_multiple_of must be positive: ", multiple);
  for (size_t i = 0; i < batch.size(); ++i) {
    std::vector<Tensor> column = column_of(samples, i);
    int64_t longest = 0;
    for (const Tensor& tensor : column) longest = std::max(longest, tensor.dim() > 0 ? tensor.size(0) : 0);
    for (Tensor& tensor : column) {
      if (tensor.dim() == 0) continue;
      const double fill = ops::element_of(tensor.dtype(), values[values.size() == 1 ? 0 : i]);
      tensor = ops::pad_along(tensor, 0, 0, round_up(longest, multiple) - tensor.size(0), fill);
    }
    batch[i] = stack(column);
  }
  return batch;
}

}  // namespace everygrad::data
