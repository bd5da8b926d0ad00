// A coordinator's connections: who is let in, who is still there, and the one task that each worker has.
#pragma once

#include <map>
#include <set>

#include "distributed/coordinator/load_balancer.h"
#include "distributed/coordinator/site.h"
#include "distributed/wire/link.h"
#include "everygrad/distributed/coordinator.h"
#include "train/sketch.h"

namespace everygrad::distributed {

struct Peer;

/// What a worker is asked to do.
struct TaskRequest {
  Body task;
  /// The largest result.
  uint64_t most_bytes;
  /// If this throws, the worker is refused.
  std::function<void(Peer&, const Packet&)> on_result;
  /// With none, a worker that fails is refused.
  std::function<void(Peer&, const std::string&)> on_failure = {};
  /// The samples or batches in it, by which the worker's speed is measured; or 0.
  int64_t units = 0;
};

struct Assignment {
  uint64_t task;
  TaskRequest request;
  double given_at;
  /// A worker whose task is cancelled stays busy until it says that it has stopped.
  bool is_cancelled = false;
  /// How much of its result it may send. It holds one of the places for uploads while this is above 0.
  uint64_t credit = 0;
};

struct Peer {
  enum class Stage : uint8_t { stranger, greeted, welcomed, ready, leaving };

  bool is_idle() const { return stage == Stage::ready && !assignment; }

  WorkerInfo info;
  Stage stage = Stage::stranger;
  /// It keeps this from one connection to the next.
  uint64_t identity = 0;
  /// Known from its hello on. It outlives the connection.
  Site* site = nullptr;
  /// Of its frozen weights, if its model is its own.
  sketch::Sketch frozen;
  /// Of the weights that it has, or will have once its outbox is empty; or 0.
  int64_t version = 0;
  /// Whether it has a model of its own, and so a use for the final weights.
  bool keeps_weights = false;
  /// The size of its own data set.
  int64_t samples = 0;
  std::optional<Assignment> assignment;
  ThroughputEstimator speed;
  /// Its last share, and when it last had work.
  int64_t share = 0;
  double worked_at = 0;

 private:
  friend class WorkerRegistry;
  Outbox outbox_;
  std::optional<Incoming> incoming_;
  double heard_at_ = 0, pinged_at_ = 0, moved_at_ = 0;
  /// How many messages it may still send unasked, as of `heard_at_`.
  double allowance_ = 0;
  bool has_frozen_ = false;
};

class WorkerRegistry {
 public:
  /// `admit` sees a worker's layout, and throws to refuse it.
  WorkerRegistry(const CoordinatorOptions& options, std::function<void(Peer&, const Packet&)> admit);

  int64_t connect();
  void receive(int64_t number, std::span<const std::byte> bytes);
  void disconnect(int64_t number);
  std::vector<int64_t> take_pending();
  std::optional<io::Bytes> next_message(int64_t number);
  bool is_open(int64_t number) const;
  bool accepts(std::string_view token) const;

  /// Sends pings, drops the silent, and lets waiting uploads begin.
  void advance();
  double now() { return watch_.now(options_.heartbeat); }
  /// Those that are ready, in the order in which they came.
  std::vector<Peer*> workers();
  /// Their number, with those that may be one site counted once.
  int64_t count_sites();
  Peer* find(int64_t number);

  /// Gives an idle worker a task, after `weights` if there are any, and gives the task's number.
  uint64_t assign(Peer& peer, TaskRequest request, const Body& weights);
  /// The worker that is still at that task, or null.
  Peer* holder(int64_t number, uint64_t task);
  void cancel(Peer& peer);
  void send(Peer& peer, io::Bytes small);
  /// Says goodbye to all, and to whoever comes later. Each first gets the weights that `last_weights` has for it.
  void close(CloseReason close_reason, const std::string& reason, const std::function<Body(const Peer&)>& last_weights);

  /// A worker that has said hello gets the first once it is there; and the second if it asks.
  Body welcome, frozen;
  std::vector<Event> events;
  int64_t bytes_sent = 0, bytes_received = 0;

 private:
  void dispatch(Peer& peer, io::Cursor& cursor);
  void greet(Peer& peer, io::Cursor& cursor);
  void offer_welcome(Peer& peer);
  void begin(Peer& peer, io::Cursor& cursor);
  void add_chunk(Peer& peer, io::Cursor& cursor);
  void make_ready(Peer& peer, const Packet& packet);
  void abandon(Peer& peer, io::Cursor& cursor);
  TaskRequest end_assignment(Peer& peer);
  void grant(Peer& peer, uint64_t received);
  void ping(Peer& peer, double time);
  void watch_over(Peer& peer, double time);
  void dismiss(Peer& peer, CloseReason close_reason, const std::string& reason);
  void tell(const char* type, const Peer& peer, const std::string& reason = "");

  const CoordinatorOptions& options_;
  std::function<void(Peer&, const Packet&)> admit_;
  Watch watch_;
  std::map<int64_t, Peer> peers_;
  /// By their identities.
  std::map<uint64_t, Site> sites_;
  std::set<int64_t> pending_;
  int64_t last_number_ = 0, uploads_ = 0;
  uint64_t last_task_ = 0;
  std::optional<std::pair<CloseReason, std::string>> closed_;
};

}  // namespace everygrad::distributed
