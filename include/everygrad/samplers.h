// PyTorch's samplers, which choose the samples of each epoch for a DataLoader. A loader calls one with a generator that
// depends only on its seed and the epoch, so a resumed run sees the same samples.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace everygrad::data {

/// Draws `num_samples` indices below `size`, which defaults to all of them.
class RandomSampler {
 public:
  explicit RandomSampler(int64_t size, bool replacement = false, std::optional<int64_t> num_samples = {});
  /// Draws one epoch's indices.
  std::vector<int64_t> indices() const;
  std::vector<int64_t> operator()() const { return indices(); }

 private:
  int64_t size_, count_;
  bool replacement_;
};

/// Shuffles the given indices.
class SubsetRandomSampler {
 public:
  explicit SubsetRandomSampler(const std::vector<int64_t>& indices) : subset_(indices) {}
  /// Draws one epoch's indices.
  std::vector<int64_t> indices() const;
  std::vector<int64_t> operator()() const { return indices(); }

 private:
  std::vector<int64_t> subset_;
};

/// Draws `num_samples` indices, each with a probability in proportion to its weight.
class WeightedRandomSampler {
 public:
  WeightedRandomSampler(const std::vector<double>& weights, int64_t num_samples, bool replacement = true);
  /// Draws one epoch's indices.
  std::vector<int64_t> indices() const;
  std::vector<int64_t> operator()() const { return indices(); }

 private:
  std::vector<double> weights_;
  int64_t count_;
  bool replacement_;
};

/// Cuts another sampler's indices into batches.
class BatchSampler {
 public:
  BatchSampler(const std::function<std::vector<int64_t>()>& sampler, int64_t batch_size, bool drop_last = false);
  /// Draws one epoch's batches.
  std::vector<std::vector<int64_t>> batches() const;
  std::vector<std::vector<int64_t>> operator()() const { return batches(); }

 private:
  std::function<std::vector<int64_t>()> sampler_;
  int64_t batch_size_;
  bool drop_last_;
};

}  // namespace everygrad::data
