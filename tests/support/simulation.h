// Coordinators and workers on a simulated network, in simulated time. One seed gives one history.
#pragma once

#include <deque>
#include <list>

#include "everygrad/distributed.h"
#include "everygrad/random.h"
#include "support/fake_worker.h"

namespace everygrad::testing {

class Simulation {
 public:
  /// A machine with a worker or a fake worker, and its connection.
  struct Node {
    std::optional<distributed::Worker> worker;
    std::optional<FakeWorker> fake;
    size_t rank = 0;
    double seconds_per_sample = 1e-3, seconds_per_step = 0, latency = 0.005;
    /// Its messages vanish both ways, and neither side is told, until it next connects.
    bool is_cut_off = false;
    /// It does nothing at all, as one that is in a long step or has frozen.
    double busy_until = 0;
    bool is_gone = false;
    /// The size of each batch that it has stepped on, and what its `advance` threw.
    std::vector<int64_t> batches;
    std::string failure;

   private:
    friend class Simulation;
    int64_t connection_ = 0;
    double connect_at_ = 0;
    std::deque<std::pair<double, io::Bytes>> up_, down_;
  };

  explicit Simulation(uint64_t seed = 0) : random_{seed} {}

  /// Starts a coordinator, in place of any of that rank, whose connections then close.
  distributed::Coordinator& start(distributed::CoordinatorOptions options, size_t rank = 0);
  /// The group of `size` coordinators.
  train::Group group(int64_t rank, int64_t size);
  Node& add(distributed::WorkerOptions options, size_t rank = 0);
  Node& add(const distributed::Layout& layout, FakeWorker::Options options = {});

  /// Closes its connection, as a network may. A worker then connects again.
  void disconnect(Node& node);
  /// As when a tab is closed.
  void kill(Node& node);

  /// Runs until `condition` holds, and gives whether it did within `seconds`.
  bool run_until(const std::function<bool()>& condition, double seconds = 600);
  /// Runs until the coordinators, and the workers that are left, are done.
  bool run(double seconds = 600);
  /// Those of rank 0, of one type.
  std::vector<distributed::Event> events(std::string_view type) const;
  distributed::Coordinator& coordinator(size_t rank = 0) { return *coordinators_[rank]; }

  double now = 0;
  /// For each node and second: the chance that its connection closes, and that it is cut off.
  double closings = 0, cuts = 0;
  /// The most that a message is delayed, beyond its node's latency.
  double jitter = 0;

 private:
  struct Sum {
    std::vector<float> values;
    int64_t parts = 0;
  };

  void tick();
  void tick(Node& node);
  double uniform() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  Generator random_;
  std::vector<std::unique_ptr<distributed::Coordinator>> coordinators_;
  std::list<Node> nodes_;
  std::vector<distributed::Event> events_;
  std::deque<Sum> sums_;
};

}  // namespace everygrad::testing
