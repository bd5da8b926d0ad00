// Feeding a training loop. Nothing here needs a thread, a file system or a blocking read. nn.h describes the form.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "everygrad/state_dict.h"
#include "everygrad/tensor.h"

namespace everygrad::data {

struct DataLoaderOptions {
  int64_t batch_size = 1;
  bool shuffle = false;
  /// Whether to leave out an epoch's last batch when it is smaller than the rest.
  bool drop_last = false;
  /// From 0 to 2^53. It fixes the order of every epoch, on every backend. None draws one from the default generator.
  std::optional<int64_t> seed = {};
};

/// Cuts tensors into batches along their first dimension, on their own devices. One pass of a `for` loop is an epoch.
class DataLoader {
 public:
  explicit DataLoader(const std::vector<Tensor>& tensors, const DataLoaderOptions& options = {});

  /// The number of batches in an epoch.
  int64_t size() const;
  /// Abandons an epoch that was left half way, unless `load_state_dict` has just returned to it. `begin` calls this.
  void begin_epoch();
  /// The next batch of each tensor. At the end of an epoch it gives no tensors, once; then the next epoch follows.
  std::vector<Tensor> next();

  /// The position: "seed", "epoch" and "batch".
  Numbers state_dict() const;
  /// Returns to a saved position.
  void load_state_dict(const Numbers& state_dict);

  /// What a range `for` loop uses.
  class Iterator {
   public:
    explicit Iterator(DataLoader& loader) : loader_(&loader), batch_(loader.next()) {}
    const std::vector<Tensor>& operator*() const { return batch_; }
    Iterator& operator++() {
      batch_ = loader_->next();
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return batch_.empty(); }

   private:
    DataLoader* loader_;
    std::vector<Tensor> batch_;
  };
  Iterator begin();
  std::default_sentinel_t end() const { return {}; }

 private:
  void move_to(int64_t epoch, int64_t batch);

  std::vector<Tensor> tensors_;
  DataLoaderOptions options_;
  int64_t seed_ = 0;
  int64_t epoch_ = 0;
  int64_t batch_ = 0;
  bool resuming_ = false;
  // This epoch's samples in order; empty until its first batch is taken.
  std::vector<int32_t> order_;
};

/// Ready once no device has two steps to finish. A browser cannot block, so a loop that reads nothing awaits this once
/// a step, or it would run ahead of its GPU without bound. It never fails: errors wait for a read.
Future<> pace();

/// The tensor in an uncompressed IDX file, the format of MNIST. Signed integers become int32, and doubles float32.
Tensor read_idx(std::span<const std::byte> bytes, const TensorOptions& options = {});

}  // namespace everygrad::data
