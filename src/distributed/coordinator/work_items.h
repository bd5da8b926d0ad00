// A work item is a task that must be completed once. If its worker disconnects or is late, the item is also assigned to
// another worker, and the first result wins.
#pragma once

#include "distributed/coordinator/worker_registry.h"

namespace everygrad::distributed {

struct WorkItem {
  /// One assignment of the item to a worker.
  struct Attempt {
    int64_t worker;
    uint64_t task;
    /// The time at which the result is expected, and the time from which it counts as late.
    double due_at, late_at;
  };

  TaskRequest request;
  /// If true, the worker is sent the current weights before the task.
  bool needs_weights = false;
  /// If set, only this worker may run the item.
  std::optional<int64_t> worker = {};
  /// Called if `worker` leaves.
  std::function<void()> on_lost = {};
  /// The number that `Coordinator::submit` returned for the item.
  int64_t number = 0;
  bool is_done = false;
  std::vector<Attempt> attempts = {};
};

using WorkQueue = std::vector<std::shared_ptr<WorkItem>>;

/// Assigns work items to workers.
class Dispatcher {
 public:
  /// `weights_for` returns the packet that brings a worker up to the current weights, or null if it already has them.
  Dispatcher(WorkerRegistry& registry, double deadline, std::function<Body(Peer&)> weights_for)
      : registry_(registry), deadline_(deadline), weights_for_(std::move(weights_for)) {}

  /// Starts an attempt at the item on an idle worker.
  void assign(const std::shared_ptr<WorkItem>& item, Peer& peer);
  /// Removes the finished items from `queue`. Assigns idle workers to the items that have no worker or only slow ones.
  void dispatch(WorkQueue& queue);
  /// True if every worker running this item has missed its deadline.
  bool is_late(const WorkItem& item);
  /// Cancels every attempt at the item.
  void withdraw(WorkItem& item);

 private:
  /// True if every attempt is late, or if `idle` would finish well before it is due.
  bool should_reassign(const WorkItem& item, const Peer& idle, double time) const;

  WorkerRegistry& registry_;
  double deadline_;
  std::function<Body(Peer&)> weights_for_;
};

}  // namespace everygrad::distributed
