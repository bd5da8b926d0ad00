// Work that must be done once, by whoever can. If its worker is lost or late another gets it, and the first result
// wins.
#pragma once

#include "distributed/coordinator/worker_registry.h"

namespace everygrad::distributed {

struct WorkItem {
  struct Attempt {
    int64_t worker;
    uint64_t task;
    /// When its result is expected, and when it is late.
    double due_at, late_at;
  };

  TaskRequest request;
  bool needs_weights = false;
  /// The only one that may do it.
  std::optional<int64_t> worker = {};
  /// Called if that one is lost.
  std::function<void()> on_lost = {};
  /// What `submit` gave for it.
  int64_t number = 0;
  bool is_done = false;
  std::vector<Attempt> attempts = {};
};

using WorkQueue = std::vector<std::shared_ptr<WorkItem>>;

class Dispatcher {
 public:
  /// `weights_for` gives what a worker lacks of the present weights, or null.
  Dispatcher(WorkerRegistry& registry, double deadline, std::function<Body(Peer&)> weights_for)
      : registry_(registry), deadline_(deadline), weights_for_(std::move(weights_for)) {}

  void give(const std::shared_ptr<WorkItem>& item, Peer& peer);
  /// Drops those that are done, and gives out those that need a worker, as far as there are idle ones.
  void tend(WorkQueue& items);
  /// Whether all who are at it are late.
  bool is_late(const WorkItem& item);
  /// Stops all work on it.
  void withdraw(WorkItem& item);

 private:
  bool needs_help(const WorkItem& item, const Peer& idle, double time) const;

  WorkerRegistry& registry_;
  double deadline_;
  std::function<Body(Peer&)> weights_for_;
};

}  // namespace everygrad::distributed
