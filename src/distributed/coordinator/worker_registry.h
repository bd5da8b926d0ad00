// The coordinator's connections: the handshake, heartbeats, flow control, and the one task that each worker is running.
// wire/link.h lists the messages.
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

/// A task for a worker, with the callbacks for its outcome.
struct TaskRequest {
  Body packet;
  /// A larger result is refused.
  uint64_t max_result_bytes;
  /// If this callback throws, the worker is refused.
  std::function<void(Peer&, const Packet&)> on_result;
  /// If this is empty, a worker whose task fails is refused.
  std::function<void(Peer&, const std::string&)> on_failure = {};
  /// The number of samples or batches in the task, for measuring the worker's speed. 0 means no measurement.
  int64_t units = 0;
};

/// A task that has been sent to a worker.
struct Assignment {
  uint64_t task;
  TaskRequest request;
  double assigned_at;
  /// A worker whose task is cancelled stays busy until it confirms with an `abandon` message.
  bool is_cancelled = false;
  /// How many bytes of its result the worker may send. While this is above 0, the worker counts towards `max_uploads`.
  uint64_t credit = 0;
};

/// One connection, and the worker at its other end.
struct Peer {
  enum class Stage : uint8_t {
    connected,      // No `hello` message has arrived yet.
    authenticated,  // The version and the token were accepted.
    preparing,      // The worker has been sent the run's settings, and is building its model.
    ready,          // The worker can take tasks.
    closing,        // The last messages are being sent.
  };

  bool is_idle() const { return stage == Stage::ready && !assignment; }

  WorkerInfo info;
  Stage stage = Stage::connected;
  /// A random number that the worker keeps from one connection to the next.
  uint64_t identity = 0;
  /// The latest version of the protocol that the worker speaks.
  uint64_t protocol = kProtocolVersion;
  /// Set by the worker's `hello` message. The Site outlives the connection.
  Site* site = nullptr;
  /// The sketch of the worker's frozen weights, if it brings its own model.
  sketch::Sketch frozen;
  /// The version of the weights that the worker has, or will have once its outbox is empty. 0 means none.
  int64_t version = 0;
  /// True if the worker brings its own model, and so wants the final weights.
  bool keeps_weights = false;
  /// The size of the worker's own data set.
  int64_t samples = 0;
  std::optional<Assignment> assignment;
  ThroughputEstimator speed;
  /// The worker's latest share of a round (see load_balancer.h).
  int64_t share = 0;
  /// When the worker last finished a task.
  double last_task_at = 0;

 private:
  friend class WorkerRegistry;
  Outbox outbox_;
  std::optional<Incoming> incoming_;
  double last_message_at_ = 0, last_ping_at_ = 0;
  /// When an upload, or the sending of the last messages, last made progress.
  double last_progress_at_ = 0;
  /// The rate limit, as a token bucket: how many unsolicited messages the worker may still send, as of
  /// `last_message_at_`.
  double message_budget_ = 0;
  bool was_sent_frozen_ = false;
};

class WorkerRegistry {
 public:
  /// `admit` is called with each worker's `ready` packet, and throws to refuse the worker.
  WorkerRegistry(const CoordinatorOptions& options, std::function<void(Peer&, const Packet&)> admit);

  // These implement the methods of `Coordinator` that have the same names. `number` identifies a connection.
  int64_t connect();
  void receive(int64_t number, std::span<const std::byte> bytes);
  void disconnect(int64_t number);
  std::vector<int64_t> take_pending();
  std::optional<io::Bytes> next_message(int64_t number);
  bool is_open(int64_t number) const;
  bool accepts(std::string_view token) const;

  /// Sends pings, closes the connections that have timed out, and lets waiting uploads begin.
  void advance();
  double now() { return uptime_.now(options_.heartbeat); }
  /// The workers that are ready, in the order in which they connected.
  std::vector<Peer*> workers();
  /// The number of ready workers, counting once those that may be the same site (see site.h).
  int64_t count_sites();
  Peer* find(int64_t number);
  /// The seconds since a connection's last message.
  double silence(const Peer& peer) { return now() - peer.last_message_at_; }
  bool has_old_worker_waiting() const;
  /// Tells each worker that has been welcomed to connect again.
  void restart_workers(const std::string& reason);

  /// Sends a task to an idle worker, preceded by `weights` unless that is null. Returns the task's number.
  uint64_t assign(Peer& peer, TaskRequest request, const Body& weights);
  /// The worker on connection `number` if it is still running `task`, and otherwise null.
  Peer* worker_running(int64_t number, uint64_t task);
  void cancel(Peer& peer);
  void send(Peer& peer, io::Bytes small);
  /// Closes every connection, and any that is opened later. Each ready worker is first sent the packet that
  /// `last_weights` returns for it, unless that is null.
  void close(CloseReason close_reason, const std::string& reason, const std::function<Body(const Peer&)>& last_weights);

  /// The run's settings. Each worker is sent this packet after its `hello`, as soon as it is set.
  Body welcome;
  /// What the run has that a worker of the protocol's first version lacks, or null. Such a worker is then refused, or
  /// is kept waiting for as long as the run might still do without it.
  const char* newer_feature = nullptr;
  bool keeps_old_workers_waiting = false;
  /// The job's frozen parameters, for the workers that ask for them.
  Body frozen;
  std::vector<Event> events;
  int64_t bytes_sent = 0, bytes_received = 0;

 private:
  void handle_message(Peer& peer, io::Cursor& cursor);
  void handle_hello(Peer& peer, io::Cursor& cursor);
  void send_welcome(Peer& peer);
  void handle_begin(Peer& peer, io::Cursor& cursor);
  void handle_chunk(Peer& peer, io::Cursor& cursor);
  void handle_ready(Peer& peer, const Packet& packet);
  void handle_abandon(Peer& peer, io::Cursor& cursor);
  TaskRequest end_assignment(Peer& peer);
  void grant_credit(Peer& peer, uint64_t received);
  void ping(Peer& peer, double time);
  void check_connection(Peer& peer, double time);
  void close_connection(Peer& peer, CloseReason close_reason, const std::string& reason);
  void emit(const char* type, const Peer& peer, const std::string& reason = "");

  const CoordinatorOptions& options_;
  std::function<void(Peer&, const Packet&)> admit_;
  UptimeClock uptime_;
  std::map<int64_t, Peer> peers_;
  /// Keyed by `Peer::identity`.
  std::map<uint64_t, Site> sites_;
  /// The connections that have new messages to send.
  std::set<int64_t> pending_;
  int64_t last_number_ = 0, uploads_ = 0;
  uint64_t last_task_ = 0;
  std::optional<std::pair<CloseReason, std::string>> closed_;
};

}  // namespace everygrad::distributed
