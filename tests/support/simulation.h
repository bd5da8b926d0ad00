// Runs coordinators and workers on a simulated network, in simulated time. A seed determines the whole run.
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
    /// Silently drops the node's messages in both directions, until it reconnects.
    bool is_cut_off = false;
    /// The node does nothing until this time, as if it were in a long step or frozen.
    double busy_until = 0;
    bool is_gone = false;
    /// The size of each batch that the worker trained on, and the error that its `advance` threw, if any.
    std::vector<int64_t> batches;
    std::string failure;

   private:
    friend class Simulation;
    int64_t connection_ = 0;
    double connect_at_ = 0;
    std::deque<std::pair<double, io::Bytes>> up_, down_;
  };

  explicit Simulation(uint64_t seed = 0) : random_{seed} {}

  /// Starts a coordinator. Replaces any existing one of that rank, and closes its connections.
  distributed::Coordinator& start(distributed::CoordinatorOptions options, size_t rank = 0);
  /// Returns the process group for coordinator `rank` of `size`.
  train::Group group(int64_t rank, int64_t size);
  Node& add(distributed::WorkerOptions options, size_t rank = 0);
  Node& add(const distributed::Layout& layout, FakeWorker::Options options = {});

  /// Closes a node's connection, like a network failure. A worker then reconnects.
  void disconnect(Node& node);
  /// Removes a node permanently, like closing a tab.
  void kill(Node& node);

  /// Runs until `condition` is true. Returns false if that takes more than `seconds`.
  bool run_until(const std::function<bool()>& condition, double seconds = 600);
  /// Runs until the coordinators and the remaining workers are done.
  bool run(double seconds = 600);
  /// Returns rank 0's events of one type.
  std::vector<distributed::Event> events(std::string_view type) const;
  distributed::Coordinator& coordinator(size_t rank = 0) { return *coordinators_[rank]; }

  double now = 0;
  /// The probabilities, per node per second, that a connection closes and that it is cut off.
  double closings = 0, cuts = 0;
  /// The maximum random delay of a message, on top of the node's latency.
  double jitter = 0;
  /// Optional: sees each message as it is sent.
  std::function<void(Node&, bool is_from_worker, const io::Bytes&)> on_message;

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
