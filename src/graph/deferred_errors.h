// A failure on the device is found after the op that caused it has returned, and on a GPU long after. So each value
// carries the statuses that it depends on, and reading it waits for them.
#pragma once

#include <memory>
#include <vector>

#include "base/async_status.h"

namespace everygrad::graph {

/// The statuses behind a value that have not yet passed. It is almost always empty.
class DeferredErrors {
 public:
  bool empty() const { return statuses_.empty(); }
  void add(const std::shared_ptr<AsyncStatus>& status);
  void add(const DeferredErrors& other);
  /// Ready once all have passed, or with the error of the first that fails.
  Future<> outcome() const;

 private:
  std::vector<std::shared_ptr<AsyncStatus>> statuses_;
};

}  // namespace everygrad::graph
