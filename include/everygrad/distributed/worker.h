// A worker: a state machine that computes what a coordinator asks for. Its host holds the socket.
#pragma once

#include "everygrad/distributed/events.h"
#include "everygrad/io/table.h"
#include "everygrad/train.h"

namespace everygrad::distributed {

using TaskFunction = std::function<Future<Payload>(const std::string&, const Payload&)>;

struct WorkerOptions {
  /// What the coordinator calls it.
  std::string name = {};
  /// The run's, if it has one.
  std::string token = {};
  /// Only its trainable parameters and its buffers travel. With none, it makes that of the coordinator's job.
  std::optional<train::Model> model = {};
  /// The loss of a batch, as for a Trainer.
  train::StepFunction step = {};
  /// For local steps. With none, Adam.
  optim::Optimizer* optimizer = nullptr;
  /// Its own samples, which are never sent.
  data::Dataset* dataset = nullptr;
  /// One of these three takes the place of `dataset` in a job's federated averaging.
  std::optional<io::Table> table = {};
  std::optional<io::Folder> images = {};
  std::optional<std::string> text = {};
  /// Runs a custom task, by its name. If it throws, the task has failed, and the worker goes on.
  TaskFunction on_task = {};
  /// The seconds for which it tries to reach a coordinator.
  double give_up_after = 600;
  /// Fixes who it is to the coordinator, so no two may share one. With none, it is drawn.
  std::optional<int64_t> seed = {};
  /// Seconds since any fixed moment. With none, the system's.
  std::function<double()> clock = {};
};

/// What a worker has done.
struct WorkerSummary {
  /// "connecting", "working", "finished" with the run, "cancelled" or "failed".
  std::string status;
  /// Those that it has computed, and their samples.
  int64_t updates = 0;
  int64_t samples = 0;
  int64_t bytes_sent = 0;
  int64_t bytes_received = 0;
};

/// Whatever it is given must outlive it. When the run finishes, its model has the final weights.
class Worker {
 public:
  explicit Worker(const WorkerOptions& options = {});

  /// Notes that a connection has opened.
  void connect();
  /// Takes one message. It may be called while `advance` is waiting, and answers pings itself.
  void receive(std::span<const std::byte> message);
  /// Notes that the connection has closed, or never opened, and gives the seconds to wait before the next try.
  double disconnect(const std::string& reason = "");
  /// The next message to send. There are never more than the coordinator has room for.
  std::optional<io::Bytes> next_message();
  /// Whether to keep the connection: not once the coordinator has said goodbye, or has fallen silent.
  bool is_open() const;

  /// Does the next piece of work, at most one step, and gives what has happened. It fails if the worker is refused or
  /// gives up, or if its model or its device fails.
  Future<std::vector<Event>> advance();
  /// Whether `advance` has something to do.
  bool has_work() const;
  /// Whether it has finished, been cancelled or failed.
  bool done() const;
  /// Leaves the run. A signal handler may call this.
  void cancel();
  /// Sends up to 64 KiB to the coordinator. Gives false, and sends nothing, while it has none.
  bool send(const std::string& name, const Payload& payload = {});
  WorkerSummary summary() const;

  /// Internal.
  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace everygrad::distributed
