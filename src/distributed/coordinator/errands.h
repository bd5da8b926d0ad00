// Work that must be done once, by whoever can. If its worker is lost or late another gets it, and the first result
// wins.
#pragma once

#include "distributed/coordinator/crew.h"

namespace everygrad::distributed {

struct Errand {
  struct Attempt {
    int64_t worker;
    uint64_t task;
    /// When its result is expected, and when it is late.
    double due_at, late_at;
  };

  Order order;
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

using Errands = std::vector<std::shared_ptr<Errand>>;

class Dispatcher {
 public:
  /// `weights_for` gives what a worker lacks of the present weights, or null.
  Dispatcher(Crew& crew, double deadline, std::function<Body(Peer&)> weights_for)
      : crew_(crew), deadline_(deadline), weights_for_(std::move(weights_for)) {}

  void give(const std::shared_ptr<Errand>& errand, Peer& peer);
  /// Drops those that are done, and gives out those that need a worker, as far as there are idle ones.
  void tend(Errands& errands);
  /// Whether all who are at it are late.
  bool is_late(const Errand& errand);
  /// Stops all work on it.
  void withdraw(Errand& errand);

 private:
  bool needs_help(const Errand& errand, const Peer& idle, double time) const;

  Crew& crew_;
  double deadline_;
  std::function<Body(Peer&)> weights_for_;
};

}  // namespace everygrad::distributed
