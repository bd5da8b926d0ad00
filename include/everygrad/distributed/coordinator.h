// The coordinator of a run: a state machine that knows only named tensors. Its host gives it each message of a
// connection, and sends what it has for that connection. docs/distributed.md describes the modes, and nn.h the form.
#pragma once

#include "everygrad/distributed/events.h"
#include "everygrad/tasks.h"

namespace everygrad::distributed {

using OptimizerFactory = std::function<std::shared_ptr<optim::Optimizer>(const std::vector<Tensor>&)>;

struct CoordinatorOptions {
  /// "sync", "local" or "federated"; or "tasks", which runs only what is submitted.
  std::string mode = "sync";
  /// The tensors to train, on the CPU. With neither this nor a job, those of the first worker.
  std::optional<train::Model> model = {};
  /// A recipe, in place of the model, the data and the length of the run. Its workers need no model of their own.
  std::optional<tasks::Job> job = {};
  /// Takes each round's mean gradient, or after local steps their mean distance. With none, that goes to SGD at a rate
  /// of 1, which in "local" has a Nesterov momentum of 0.5.
  optim::Optimizer* optimizer = nullptr;
  /// Makes that optimizer from the parameters, once they are known.
  OptimizerFactory make_optimizer = {};
  /// Steps after each round.
  optim::lr_scheduler::LRScheduler* scheduler = nullptr;
  /// Clips the joint norm of the gradients, at each step here or on a worker.
  std::optional<double> max_grad_norm = {};

  /// The batches that are sent to workers. With none, each has the same data set, and is sent the numbers of samples.
  data::DataLoader* loader = nullptr;
  /// Of the workers' own data.
  int64_t batch_size = 64;
  /// Fixes the order of that data, and the workers' random numbers.
  int64_t seed = 0;
  /// The run ends at the first of these three. With none: one epoch, or ten rounds of federated averaging.
  std::optional<int64_t> epochs = {};
  std::optional<int64_t> max_steps = {};
  std::optional<int64_t> rounds = {};

  /// A worker's steps in a round. With none: 50, or in federated averaging one pass over its data.
  std::optional<int64_t> local_steps = {};
  /// The workers' learning rate, by the run's step. With none, each keeps its own.
  std::function<double(int64_t)> local_lr = {};
  /// How updates and weights travel: "float32"; or "bfloat16" or "int8", with error feedback.
  std::string encoding = "float32";
  /// The first round, also after a checkpoint, waits for this many workers. With none: the checkpoint's, or one.
  std::optional<int64_t> min_workers = {};
  /// The fewest sites whose updates end a round of federated averaging. With none: the checkpoint's; or else one if
  /// there is a `min_workers`, and two if not.
  std::optional<int64_t> quorum = {};
  /// The seconds after which such a round waits for its quorum alone. Other work is given out again after half of it.
  double deadline = 60;
  /// Scales down each update of a larger norm.
  std::optional<double> max_update_norm = {};

  /// With `step`, what `model` is evaluated on between rounds.
  data::DataLoader* validation = nullptr;
  train::StepFunction step = {};
  /// Names for Metrics.
  std::vector<std::string> metrics = {};
  /// The steps between evaluations. With none, each epoch or each federated round ends with one. So does the run.
  std::optional<int64_t> evaluate_every = {};
  /// Keeps the checkpoint "last", which the run goes on from. It is saved when the run ends or is cancelled too.
  io::Storage storage = {};
  /// Saves it after this many rounds.
  std::optional<int64_t> checkpoint_every = {};
  /// Saves it after this many seconds.
  double checkpoint_seconds = 30;

  /// What a worker must give before it is sent anything.
  std::string token = {};
  /// The seconds between pings. A worker that has no work is dropped after five in silence.
  double heartbeat = 2;
  /// How many updates may be arriving at once. Each takes the memory of one.
  int64_t max_uploads = 16;
  /// The largest result of a task, model of a first worker, and data of a round.
  int64_t max_bytes = 1073741824;
  /// Other coordinators, each with its own workers, and with the same options.
  train::Group group = {};
  /// Seconds since any fixed moment. With none, the system's.
  std::function<double()> clock = {};
};

struct TaskOptions {
  /// The one to run it. With none: any, and another if that one is lost or late.
  std::optional<int64_t> worker = {};
  /// Whether the worker's model gets the present weights first.
  bool send_weights = false;
};

/// A worker, as its coordinator sees it.
struct WorkerInfo {
  int64_t worker = 0;
  /// These two are the worker's own words.
  std::string name;
  std::string device;
  bool is_busy = false;
  /// Those of its updates that were taken, and their samples.
  int64_t updates = 0;
  int64_t samples = 0;
  /// While it computes; 0 until that is measured.
  double samples_per_second = 0;
};

/// Where a run stands.
struct Summary {
  /// "waiting" for workers, "running", "cancelled" or "finished".
  std::string status;
  std::string mode;
  int64_t round = 0;
  int64_t step = 0;
  /// The steps of the whole run, if that is known.
  std::optional<int64_t> total_steps = {};
  /// Those of the latest evaluation.
  Numbers metrics = {};
  /// Of every message since this coordinator was made.
  int64_t bytes_sent = 0;
  int64_t bytes_received = 0;
  std::vector<WorkerInfo> workers = {};
};

/// Deals out work, and combines the updates. Whatever it is given must outlive it.
class Coordinator {
 public:
  explicit Coordinator(const CoordinatorOptions& options = {});
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  ~Coordinator();

  /// Notes a new connection, and gives its number.
  int64_t connect();
  /// Takes one message. Whatever is wrong with it ends that connection, and nothing else.
  void receive(int64_t connection, std::span<const std::byte> message);
  /// Forgets a connection that has closed.
  void disconnect(int64_t connection);
  /// The connections that have gained a message, or are to be closed, since the last call.
  std::vector<int64_t> take_pending();
  /// The next message to send. Ask only when the socket has room: until then, large ones take no memory.
  std::optional<io::Bytes> next_message(int64_t connection);
  /// Whether to keep a connection that has no message left.
  bool is_open(int64_t connection) const;

  /// Does what is due, and gives what has happened. Call it after messages arrive, and after `sleep_seconds`. It
  /// throws if the checkpoint is of another run, or if the run has diverged.
  std::vector<Event> advance();
  /// How long the next `advance` may wait if no message arrives: a twentieth of a second at most.
  double sleep_seconds() const;
  /// Whether the run has finished, or has been cancelled. Its last messages may still be waiting.
  bool done() const;
  /// Saves "last" and stops. Workers wait for a coordinator that goes on. A signal handler may call this.
  void cancel();
  /// Ends the run early, and lets the workers go.
  void finish();

  /// Sends up to 64 KiB to a worker, or with none to all.
  void send(const std::string& name, const Payload& payload = {}, std::optional<int64_t> worker = {});
  /// Has a worker run a task, before any more training, and gives the number that its event will have.
  int64_t submit(const std::string& name, const Payload& payload = {}, const TaskOptions& options = {});
  /// Gives up a task that has not ended. It will have no event.
  void withdraw(int64_t task);

  Summary summary() const;
  /// The trained parameters and the buffers. Empty until they are known.
  StateDict state_dict() const;
  /// Whether that is the token. The time that this takes says nothing of how near it is.
  bool accepts(std::string_view token) const;

  /// Internal.
  struct Run;

 private:
  std::shared_ptr<Run> run_;
};

}  // namespace everygrad::distributed
