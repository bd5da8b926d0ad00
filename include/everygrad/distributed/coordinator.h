// The coordinator of a distributed run: a state machine that sees the model only as named tensors. It does no I/O. The
// caller passes in each connection's messages, and sends the replies. docs/distributed.md describes the modes.
// Declarations follow the conventions in nn.h.
#pragma once

#include "everygrad/distributed/events.h"
#include "everygrad/tasks.h"

namespace everygrad::distributed {

using OptimizerFactory = std::function<std::shared_ptr<optim::Optimizer>(const std::vector<Tensor>&)>;

struct CoordinatorOptions {
  /// "sync", "local" or "federated" to train, or "tasks" to run only submitted tasks.
  std::string mode = "sync";
  /// The model to train, which must be on the CPU. Without this or `job`, the first worker supplies the weights.
  std::optional<train::Model> model = {};
  /// A job that defines the model, the data and the length of the run. Its workers need no model of their own.
  std::optional<tasks::Job> job = {};
  /// Applies each round's mean gradient, or after local steps the mean weight change. Defaults to SGD with a learning
  /// rate of 1, plus Nesterov momentum of 0.5 in "local" mode.
  optim::Optimizer* optimizer = nullptr;
  /// An alternative to `optimizer`: creates it once the parameters are known.
  OptimizerFactory make_optimizer = {};
  /// The learning-rate scheduler, stepped after each round.
  optim::lr_scheduler::LRScheduler* scheduler = nullptr;
  /// Clips the total gradient norm at each step, on the coordinator or on a worker.
  std::optional<double> max_grad_norm = {};

  /// The batches to send to workers. Without a loader, all workers hold the same data set and receive sample indices.
  data::DataLoader* loader = nullptr;
  /// The batch size for data that the workers hold.
  int64_t batch_size = 64;
  /// The seed for the order of that data, and for the workers' random numbers.
  int64_t seed = 0;
  /// The run ends when it reaches `epochs`, `max_steps` or `rounds`. Defaults to 1 epoch, or 10 federated rounds.
  std::optional<int64_t> epochs = {};
  std::optional<int64_t> max_steps = {};
  std::optional<int64_t> rounds = {};

  /// The steps that a worker takes per round. Defaults to 50, or to one pass over its data in "federated" mode.
  std::optional<int64_t> local_steps = {};
  /// Returns the workers' learning rate for a step of the run. By default each worker keeps its own.
  std::function<double(int64_t)> local_lr = {};
  /// The wire format of updates and weights: "float32", "bfloat16" or "int8". The last two use error feedback.
  std::string encoding = "float32";
  /// The number of workers to wait for before the first round, also on resuming. Defaults to the checkpoint's, or 1.
  std::optional<int64_t> min_workers = {};
  /// The minimum number of sites (data holders) whose updates complete a federated round. Defaults to the checkpoint's
  /// value, or else to 1 if `min_workers` is set and 2 if not.
  std::optional<int64_t> quorum = {};
  /// The seconds after which a federated round stops waiting, once it has its quorum. Other work is reassigned after
  /// half this time.
  double deadline = 60;
  /// Scales down any update whose norm exceeds this.
  std::optional<double> max_update_norm = {};

  /// The data that `model` is evaluated on between rounds, using `step`.
  data::DataLoader* validation = nullptr;
  train::StepFunction step = {};
  /// The metrics to compute, named as in `Metrics`.
  std::vector<std::string> metrics = {};
  /// The number of steps between evaluations. Defaults to once per epoch or federated round. The run always ends with
  /// an evaluation.
  std::optional<int64_t> evaluate_every = {};
  /// Where to save the checkpoint "last", and to resume from. It is also saved when the run ends or is cancelled.
  io::Storage storage = {};
  /// The interval between checkpoints, in rounds.
  std::optional<int64_t> checkpoint_every = {};
  /// The interval between checkpoints, in seconds.
  double checkpoint_seconds = 30;

  /// The secret that a worker must present before it is sent anything.
  std::string token = {};
  /// The seconds between pings. An idle worker is dropped after five intervals of silence.
  double heartbeat = 2;
  /// The maximum number of updates being received at once. Each needs memory for a whole update.
  int64_t max_uploads = 16;
  /// The size limit for a task's result, the first worker's model, and a round's data.
  int64_t max_bytes = 1073741824;
  /// A process group of coordinators. Each has its own workers, and all must have the same options.
  train::Group group = {};
  /// Returns the time in seconds, from any origin. Defaults to the system clock.
  std::function<double()> clock = {};

  /// Secure aggregation: the coordinator learns only the sum of a federated round's updates. See docs/privacy.md.
  bool secure = false;
  /// With `secure`: a round is abandoned unless more than this share of its workers stay. From 0.5, and below 1.
  double threshold = 0.5;
  /// The budget of differential privacy for each site. Updates are clipped to `max_update_norm`, by default 1.
  std::optional<double> epsilon = {};
  /// With `epsilon`: its delta.
  double delta = 1e-5;
  /// With `epsilon`: the noise's deviation over the clipping norm. Defaults to the least that allows all the rounds.
  std::optional<double> noise_multiplier = {};
  /// How a federated round combines updates that it can see: "bounded-mean", "mean", "median" or "trimmed-mean".
  std::string aggregate = "bounded-mean";
  /// A site's update counts as that of at most this many samples.
  std::optional<int64_t> max_samples = {};
  /// FedProx: local steps add half this times the squared distance from the round's weights to their loss.
  double proximal_mu = 0;
  /// The share of its samples that each site holds out, to measure a federated run that has no `validation`. Defaults
  /// to 0.1 for a described job without `epsilon`, and otherwise to 0.
  std::optional<double> validation_split = {};
};

struct TaskOptions {
  /// The worker that must run the task. By default any worker may, and the task is reassigned if it is lost or late.
  std::optional<int64_t> worker = {};
  /// Whether to load the current weights into the worker's model first.
  bool send_weights = false;
};

/// The coordinator's record of one worker.
struct WorkerInfo {
  int64_t worker = 0;
  /// `name` and `device` are reported by the worker, and not verified.
  std::string name;
  std::string device;
  bool is_busy = false;
  /// The number of this worker's updates that were accepted, and the samples in them.
  int64_t updates = 0;
  int64_t samples = 0;
  /// The worker's throughput while computing. 0 until it has been measured.
  double samples_per_second = 0;
  /// The seconds since it got the task that it is busy with, and since its last message.
  double busy_seconds = 0;
  double silent_seconds = 0;
};

/// The current state of a run.
struct Summary {
  /// "waiting" for workers, "running", "cancelled" or "finished".
  std::string status;
  std::string mode;
  int64_t round = 0;
  int64_t step = 0;
  /// The total number of steps in the run, if known.
  std::optional<int64_t> total_steps = {};
  /// The metrics of the latest evaluation.
  Numbers metrics = {};
  /// The total size of all messages since this coordinator was created.
  int64_t bytes_sent = 0;
  int64_t bytes_received = 0;
  /// The workers that are connected, or that were when the run ended.
  std::vector<WorkerInfo> workers = {};
  /// The samples of all rounds so far.
  int64_t samples = 0;
  /// The number of sites without which the run cannot go on.
  int64_t needed_workers = 0;
  /// With differential privacy: the epsilon that has been spent, and against whom it holds.
  std::optional<double> epsilon = {};
  std::string guarantee = {};
};

/// What a volunteer should know before joining a federated run.
struct Terms {
  /// The kind of data to bring: "table", "images", "audio", "text" or "chat". Empty if workers bring their own model.
  std::string input;
  /// Sentences on which data to bring, on what leaves the device, and on how that is protected.
  std::string data;
  std::string sent;
  std::string privacy;
  /// The values for the `WorkerOptions` of the same names, with which a worker holds the run to these terms.
  bool secure = false;
  std::optional<double> epsilon = {};
  double delta = 1e-5;
};

/// Assigns work to workers, and combines their updates. Everything passed to the coordinator must outlive it.
class Coordinator {
 public:
  explicit Coordinator(const CoordinatorOptions& options = {});
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  ~Coordinator();

  /// Registers a new connection, and returns its id.
  int64_t connect();
  /// Handles one incoming message. An invalid message closes that connection, and affects nothing else.
  void receive(int64_t connection, std::span<const std::byte> message);
  /// Removes a connection that has closed.
  void disconnect(int64_t connection);
  /// Returns the connections that have gained a message to send, or need closing, since the previous call.
  std::vector<int64_t> take_pending();
  /// Returns the next message to send, if any. Call it only when the socket has room: large messages use no memory
  /// until then.
  std::optional<io::Bytes> next_message(int64_t connection);
  /// Returns false if the connection should be closed once it has no messages left to send.
  bool is_open(int64_t connection) const;

  /// Does any work that is due, and returns the new events. Call it after messages arrive, and at least every
  /// `sleep_seconds`. Throws if the checkpoint belongs to another run, or if training has diverged.
  std::vector<Event> advance();
  /// Returns how long the caller may wait before the next `advance` if no message arrives. At most 0.05.
  double sleep_seconds() const;
  /// Returns true if the run has finished or was cancelled. Its final messages may still need sending.
  bool done() const;
  /// Saves "last" and stops. Workers wait for a coordinator to resume the run. Safe to call from a signal handler.
  void cancel();
  /// Ends the run early, and tells the workers that it has finished.
  void finish();

  /// Sends a message of up to 64 KiB to `worker`, or by default to all workers.
  void send(const std::string& name, const Payload& payload = {}, std::optional<int64_t> worker = {});
  /// Queues a task for a worker, ahead of any further training. Returns the id that the task's event will carry.
  int64_t submit(const std::string& name, const Payload& payload = {}, const TaskOptions& options = {});
  /// Cancels an unfinished task. It produces no event.
  void withdraw(int64_t task);

  /// Returns the current state of the run.
  Summary summary() const;
  /// Returns the run's curves, which checkpoints keep. Each entry has a "step", and a "loss" or an evaluation's
  /// metrics.
  std::vector<Numbers> history() const;
  /// Returns the terms of a federated run, or none in another mode.
  std::optional<Terms> terms() const;
  /// Returns the trainable parameters and the buffers. Empty until the coordinator has a model.
  StateDict state_dict() const;
  /// Returns true if `token` is correct. The comparison takes constant time.
  bool accepts(std::string_view token) const;

  /// Internal.
  struct Run;

 private:
  std::shared_ptr<Run> run_;
};

}  // namespace everygrad::distributed
