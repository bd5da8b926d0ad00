// Feeding a training loop. Nothing here needs a thread, a file system or a blocking read. nn.h describes the form.
#pragma once

#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::data {

/// The tensors of one sample, such as an image and its label; or of many, each with a first dimension more.
using Batch = std::vector<Tensor>;
using Collate = std::function<Batch(const std::vector<Batch>&)>;
using Transform = std::function<Batch(const Batch&)>;

/// Samples by number. A subclass that has them at hand gives them with `co_return`.
class Dataset {
 public:
  virtual ~Dataset() = default;
  /// The number of samples.
  virtual int64_t size() const = 0;
  /// One sample.
  virtual Future<Batch> get(int64_t index) = 0;
  /// Several samples, stacked. A subclass may have a faster way than asking for each.
  virtual Future<Batch> get_batch(const std::vector<int64_t>& indices);
  /// Internal: the tensors that determine the samples, or none if those are known only by asking for them.
  virtual std::vector<Tensor> contents() const { return {}; }
};

/// Samples one after another, from a source of any length.
class IterableDataset {
 public:
  virtual ~IterableDataset() = default;
  /// Goes back to the first sample. For a run to resume exactly, an epoch must always give the same ones.
  virtual void restart(int64_t epoch) = 0;
  /// The next sample, or no tensors at the end. It is not called again until it has answered.
  virtual Future<Batch> next() = 0;
};

/// The entries of tensors along their first dimension. It copies nothing.
class TensorDataset : public Dataset {
 public:
  explicit TensorDataset(const std::vector<Tensor>& tensors);
  int64_t size() const override;
  Future<Batch> get(int64_t index) override;
  Future<Batch> get_batch(const std::vector<int64_t>& indices) override;
  /// Internal.
  std::vector<Tensor> contents() const override;

 private:
  std::vector<Tensor> tensors_;
};

/// Windows of `block_size` tokens, `stride` apart or else end to end, each with the tokens that follow them.
class TokenDataset : public Dataset {
 public:
  TokenDataset(const Tensor& tokens, int64_t block_size, std::optional<int64_t> stride = {});
  int64_t size() const override;
  Future<Batch> get(int64_t index) override;
  Future<Batch> get_batch(const std::vector<int64_t>& indices) override;
  /// Internal.
  std::vector<Tensor> contents() const override;

 private:
  Tensor tokens_;
  int64_t block_size_, stride_;
};

/// Some samples of a data set, which must outlive it.
class Subset : public Dataset {
 public:
  Subset(Dataset& dataset, const std::vector<int64_t>& indices);
  int64_t size() const override;
  Future<Batch> get(int64_t index) override;
  Future<Batch> get_batch(const std::vector<int64_t>& indices) override;
  /// Internal.
  std::vector<Tensor> contents() const override;

 private:
  Dataset* dataset_;
  std::vector<int64_t> indices_;
};

/// Deals the numbers below `size` at random into parts, for Subsets. `lengths` add up to `size`, or as fractions to 1.
std::vector<std::vector<int64_t>> split_indices(int64_t size, const std::vector<double>& lengths,
                                                std::optional<int64_t> seed = {});
/// As `split_indices`, for the samples of a data set.
std::vector<Subset> random_split(Dataset& dataset, const std::vector<double>& lengths,
                                 std::optional<int64_t> seed = {});

struct PadCollateOptions {
  /// One for every tensor of a sample, or one for each.
  std::vector<double> padding_value = {0};
  /// Fewer distinct lengths need fewer plans.
  int64_t pad_to_multiple_of = 1;
};

/// Stacks each tensor of the samples.
Batch default_collate(const std::vector<Batch>& samples);
/// As `default_collate`, after padding the end of each tensor's first dimension to the longest.
Batch pad_collate(const std::vector<Batch>& samples, const PadCollateOptions& options = {});

/// From each of the images [N, C, H, W], with `padding` zeros around it, a region of `size` at a place of its own.
Tensor random_crop(const Tensor& images, const IntList& size, int64_t padding = 0);
/// Mirrors each of the images [N, C, H, W] with probability `p`.
Tensor random_horizontal_flip(const Tensor& images, double p = 0.5);
/// (images - mean) / std, with one number for all channels of [N, C, H, W], or one for each. Bytes count as 0 to 1.
Tensor normalize(const Tensor& images, const std::vector<double>& mean, const std::vector<double>& std);

struct DataLoaderOptions {
  int64_t batch_size = 1;
  bool shuffle = false;
  /// Whether to leave out an epoch's last batch when it is smaller than the rest.
  bool drop_last = false;
  /// From 0 to 2^53. It fixes the order of every epoch, on every backend, and the random numbers of `transform`. None
  /// draws one from the default generator.
  std::optional<int64_t> seed = {};
  /// Joins samples into a batch, in place of `default_collate`.
  Collate collate_fn = {};
  /// Changes each batch, on its device.
  Transform transform = {};
  /// Where batches go. With none they stay where the data set has them.
  std::optional<Device> device = {};
  /// How many batches to ask for ahead of their use, from a data set that makes the loader wait.
  int64_t prefetch = 2;
};

/// Cuts a data set, which must outlive it, into batches. One pass of a `for` loop is an epoch.
class DataLoader {
 public:
  explicit DataLoader(const std::vector<Tensor>& dataset, const DataLoaderOptions& options = {});
  explicit DataLoader(Dataset& dataset, const DataLoaderOptions& options = {});
  explicit DataLoader(IterableDataset& dataset, const DataLoaderOptions& options = {});
  DataLoader(const DataLoader&) = delete;
  DataLoader& operator=(const DataLoader&) = delete;
  ~DataLoader();

  /// Whether it has a `size`, which with an IterableDataset it has not.
  bool has_size() const;
  /// The number of batches in an epoch.
  int64_t size() const;
  /// Abandons an epoch that was left half way, unless `load_state_dict` has just returned to it. `begin` calls this.
  void begin_epoch();
  /// The next batch. At the end of an epoch it gives no tensors, once; then the next epoch follows.
  Future<Batch> next();

  /// The position: "seed", "epoch" and "batch".
  Numbers state_dict() const;
  /// Returns to a saved position. An IterableDataset is read up to it.
  void load_state_dict(const Numbers& state_dict);

  /// Internal.
  const DataLoaderOptions& options() const;
  /// Internal: null for an IterableDataset.
  const Dataset* dataset() const;

  /// What a range `for` loop uses. It blocks on a data set that makes it wait.
  class Iterator {
   public:
    explicit Iterator(DataLoader& loader) : loader_(&loader), batch_(loader.next().get()) {}
    const Batch& operator*() const { return batch_; }
    Iterator& operator++() {
      batch_ = loader_->next().get();
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return batch_.empty(); }

   private:
    DataLoader* loader_;
    Batch batch_;
  };
  Iterator begin();
  std::default_sentinel_t end() const { return {}; }

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Ready once no device has two steps to finish. A browser cannot block, so a loop that reads nothing awaits this once
/// a step, or it would run ahead of its GPU without bound. It never fails: errors wait for a read.
Future<> pace();

}  // namespace everygrad::data
