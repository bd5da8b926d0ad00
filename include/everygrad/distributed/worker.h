// A worker: a state machine that computes what a coordinator requests. It does no I/O. The caller owns the socket.
#pragma once

#include "everygrad/distributed/events.h"
#include "everygrad/tasks.h"

namespace everygrad::distributed {

using TaskFunction = std::function<Future<Payload>(const std::string&, const Payload&)>;

struct WorkerOptions {
  /// The name that the coordinator shows for this worker.
  std::string name = {};
  /// The run's token, if it has one.
  std::string token = {};
  /// The model. Only its trainable parameters and buffers are transferred. Defaults to the model of the coordinator's
  /// job.
  std::optional<train::Model> model = {};
  /// Computes the loss of a batch, as for a Trainer.
  train::StepFunction step = {};
  /// The optimizer for local steps. Defaults to Adam.
  optim::Optimizer* optimizer = nullptr;
  /// The worker's own samples, which are never sent.
  data::Dataset* dataset = nullptr;
  /// When a job runs in "federated" mode, set one of `table`, `images`, `text`, `audio` and `chats` instead of
  /// `dataset`.
  std::optional<io::Table> table = {};
  std::optional<io::Folder> images = {};
  std::optional<std::string> text = {};
  /// Runs a custom task, given its name and payload. If it throws, the task fails and the worker continues.
  TaskFunction on_task = {};
  /// How many seconds to keep trying to reach the coordinator.
  double give_up_after = 600;
  /// Determines the worker's identity, so it must be unique within a run. Defaults to a random value.
  std::optional<int64_t> seed = {};
  /// Returns the time in seconds, from any origin. Defaults to the system clock.
  std::function<double()> clock = {};
  /// A folder of recordings, and chats, as for `table`.
  std::optional<io::Folder> audio = {};
  std::optional<io::Chats> chats = {};
  /// Refuses a run that has no secure aggregation.
  bool secure = false;
  /// Refuses a run unless it has differential privacy, with at most this epsilon and at most `delta`.
  std::optional<double> epsilon = {};
  double delta = 1e-5;
  /// A copy of the model that the coordinator's job starts from. If its hash is right, it is not downloaded.
  std::optional<tasks::Pipeline> base = {};
  /// Keeps a downloaded base for later runs, under its hash.
  io::Storage cache = {};
};

/// A worker's status and totals.
struct WorkerSummary {
  /// "connecting", "working", "finished" (the run is over), "cancelled" or "failed".
  std::string status;
  /// The number of updates computed, and the samples in them.
  int64_t updates = 0;
  int64_t samples = 0;
  int64_t bytes_sent = 0;
  int64_t bytes_received = 0;
};

/// Computes updates for a coordinator. When the run finishes, the model has the final weights. Everything passed to the
/// worker must outlive it.
class Worker {
 public:
  explicit Worker(const WorkerOptions& options = {});

  /// Tells the worker that a connection has opened.
  void connect();
  /// Handles one incoming message, and answers pings. May be called while an `advance` is pending.
  void receive(std::span<const std::byte> message);
  /// Tells the worker that the connection closed or failed to open. Returns the seconds to wait before reconnecting.
  double disconnect(const std::string& reason = "");
  /// Returns the next message to send, if any. Flow control limits this to what the coordinator can accept.
  std::optional<io::Bytes> next_message();
  /// Returns false if the connection should be closed, because the coordinator said goodbye or stopped responding.
  bool is_open() const;

  /// Does the next piece of work, at most one step, and returns the new events. Fails if the coordinator rejects the
  /// worker, if `give_up_after` expires, or if the model or device fails.
  Future<std::vector<Event>> advance();
  /// Returns true if `advance` has something to do.
  bool has_work() const;
  /// Returns true if the worker has finished, was cancelled or has failed.
  bool done() const;
  /// Leaves the run. Safe to call from a signal handler.
  void cancel();
  /// Sends a message of up to 64 KiB to the coordinator. Returns false, and sends nothing, if not connected to one.
  bool send(const std::string& name, const Payload& payload = {});
  /// Returns the worker's status and totals.
  WorkerSummary summary() const;

  /// Internal.
  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace everygrad::distributed
