// Data sets and loaders. Nothing here needs a thread, a file system or a blocking read. Declarations follow the
// conventions in nn.h.
#pragma once

#include <array>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <vector>

#include "everygrad/samplers.h"
#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::data {

/// The tensors of one sample, such as an image and its label, or of a batch, where each has an extra first dimension.
using Batch = std::vector<Tensor>;
using Collate = std::function<Batch(const std::vector<Batch>&)>;
using Transform = std::function<Batch(const Batch&)>;

/// A data set with random access by index. A subclass that has its samples in memory returns them with `co_return`.
class Dataset {
 public:
  virtual ~Dataset() = default;
  /// Returns the number of samples.
  virtual int64_t size() const = 0;
  /// Returns one sample.
  virtual Future<Batch> get(int64_t index) = 0;
  /// Returns several samples, stacked. Override this if there is a faster way than calling `get` for each.
  virtual Future<Batch> get_batch(const std::vector<int64_t>& indices);
  /// Internal: the tensors that determine the samples, or none if samples are produced only on request.
  virtual std::vector<Tensor> contents() const { return {}; }
};

/// A data set that produces samples in sequence, from a source of unknown length.
class IterableDataset {
 public:
  virtual ~IterableDataset() = default;
  /// Rewinds to the first sample. To resume a run exactly, each `epoch` must produce the same samples every time.
  virtual void restart(int64_t epoch) = 0;
  /// Returns the next sample, or an empty list at the end. It is never called while an earlier call is pending.
  virtual Future<Batch> next() = 0;
};

/// A data set that indexes tensors along their first dimension, without copying them.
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

/// A language-model data set. Each sample is a window of `block_size` tokens, with the same window shifted by one token
/// as its target. Windows start `stride` apart, which defaults to `block_size`.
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

/// The samples of `dataset` at `indices`. `dataset` must outlive the subset.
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

/// Randomly splits the indices 0 to `size` - 1 into parts, for use with Subset. `lengths` are counts that sum to
/// `size`, or fractions that sum to 1.
std::vector<std::vector<int64_t>> split_indices(int64_t size, const std::vector<double>& lengths,
                                                std::optional<int64_t> seed = {});
/// Randomly splits a data set into subsets. `lengths` is as in `split_indices`.
std::vector<Subset> random_split(Dataset& dataset, const std::vector<double>& lengths,
                                 std::optional<int64_t> seed = {});

struct PadCollateOptions {
  /// One value for all tensors of a sample, or one per tensor.
  std::vector<double> padding_value = {0};
  /// Rounds the padded length up to a multiple of this. Fewer distinct lengths mean fewer graphs to compile.
  int64_t pad_to_multiple_of = 1;
};

/// Stacks the corresponding tensors of the samples.
Batch default_collate(const std::vector<Batch>& samples);
/// Like `default_collate`, but first pads the end of each tensor's first dimension to the longest in the batch.
Batch pad_collate(const std::vector<Batch>& samples, const PadCollateOptions& options = {});

struct ResizedCropOptions {
  std::array<double, 2> scale = {0.08, 1};
  std::array<double, 2> ratio = {0.75, 4.0 / 3};
};

/// Pads images [N, C, H, W] with `padding` zeros on each side, then crops each to `size` at its own random position.
Tensor random_crop(const Tensor& images, const IntList& size, int64_t padding = 0);
/// Flips each image in [N, C, H, W] horizontally with probability `p`.
Tensor random_horizontal_flip(const Tensor& images, double p = 0.5);
/// Flips each image in [N, C, H, W] vertically with probability `p`.
Tensor random_vertical_flip(const Tensor& images, double p = 0.5);
/// Crops a random box from each image in [N, C, H, W], and resizes it to `size`, bilinearly with antialiasing. `scale`
/// is the range of the box's share of the area, and `ratio` that of its width over its height.
Tensor random_resized_crop(const Tensor& images, const IntList& size, const ResizedCropOptions& options = {});
/// Changes each image in [N, C, H, W] by random amounts. The first three multiply by a factor within 1 +- that amount.
/// `hue`, at most 0.5, turns the colours by up to that share of the circle. Floats must be from 0 to 1.
Tensor color_jitter(const Tensor& images, double brightness = 0, double contrast = 0, double saturation = 0,
                    double hue = 0);
/// Returns (images - mean) / std for images [N, C, H, W]. `mean` and `std` hold one value, or one per channel. uint8
/// images are first scaled to [0, 1].
Tensor normalize(const Tensor& images, const std::vector<double>& mean, const std::vector<double>& std);

struct DataLoaderOptions {
  int64_t batch_size = 1;
  bool shuffle = false;
  /// Whether to drop an epoch's last batch if it is incomplete.
  bool drop_last = false;
  /// A seed from 0 to 2^53 for every epoch's order and for the random numbers in `transform`. The results are the same
  /// on every backend. By default it is drawn from the default generator.
  std::optional<int64_t> seed = {};
  /// Combines samples into a batch. Defaults to `default_collate`.
  Collate collate_fn = {};
  /// Applied to each batch, on the batch's device.
  Transform transform = {};
  /// The device to move batches to. By default they stay on the data set's device.
  std::optional<Device> device = {};
  /// The number of batches to request ahead from an asynchronous data set.
  int64_t prefetch = 2;
  /// The length of each sample. With `shuffle`, a batch then holds samples of similar length, which need little
  /// padding.
  std::vector<int64_t> lengths = {};
  /// Returns the indices of an epoch's samples, in place of `shuffle`. It may be one of samplers.h.
  std::function<std::vector<int64_t>()> sampler = {};
  /// Returns the indices of each batch of an epoch, in place of `batch_size`, `shuffle`, `sampler` and `drop_last`.
  std::function<std::vector<std::vector<int64_t>>()> batch_sampler = {};
};

/// Splits a data set into batches. Each `for` loop over the loader is one epoch. The data set must outlive the loader.
class DataLoader {
 public:
  explicit DataLoader(const std::vector<Tensor>& dataset, const DataLoaderOptions& options = {});
  explicit DataLoader(Dataset& dataset, const DataLoaderOptions& options = {});
  explicit DataLoader(IterableDataset& dataset, const DataLoaderOptions& options = {});
  DataLoader(const DataLoader&) = delete;
  DataLoader& operator=(const DataLoader&) = delete;
  ~DataLoader();

  /// Returns true if `size` is available. It is not for an IterableDataset.
  bool has_size() const;
  /// Returns the number of batches in an epoch.
  int64_t size() const;
  /// Skips the rest of a partly read epoch, unless `load_state_dict` has just restored it. `begin` calls this.
  void begin_epoch();
  /// Returns the next batch. Returns an empty list once at the end of each epoch, and then starts the next epoch.
  Future<Batch> next();

  /// Returns the loader's position: "seed", "epoch" and "batch".
  Numbers state_dict() const;
  /// Restores a saved position. An IterableDataset is read from the start of the epoch up to that position.
  void load_state_dict(const Numbers& state_dict);

  /// Internal.
  const DataLoaderOptions& options() const;
  /// Internal: null for an IterableDataset.
  const Dataset* dataset() const;

  /// The iterator for a range `for` loop. It blocks if the data set is asynchronous.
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

/// Waits until every device has at most one step left to finish. Await it once per step in a browser loop that reads no
/// values, or the loop queues GPU work without limit. It never fails: errors surface at the next read.
Future<> pace();

}  // namespace everygrad::data
