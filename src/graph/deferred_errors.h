// A failure on the device is detected after the op that caused it has returned, and on a GPU much later. So each node
// carries the statuses of the work that it depends on, and reading the node waits for them.
#pragma once

#include <memory>
#include <vector>

#include "base/async_status.h"

namespace everygrad::graph {

/// The statuses that a node depends on and that have not yet passed. The list is almost always empty.
class DeferredErrors {
 public:
  bool empty() const { return statuses_.empty(); }
  void add(const std::shared_ptr<AsyncStatus>& status);
  void add(const DeferredErrors& other);
  /// Completes when all statuses have passed, or fails with the error of the first one that fails.
  Future<> outcome() const;

 private:
  std::vector<std::shared_ptr<AsyncStatus>> statuses_;
};

}  // namespace everygrad::graph
