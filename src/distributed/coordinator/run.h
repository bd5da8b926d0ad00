// The state of a coordinator. Its logic is one coroutine, `main_loop`, which runs only inside `advance`. The methods
// are defined in these files:
// - run.cpp: the main loop.
// - rounds.cpp: one round of training, in each mode.
// - federated.cpp: the part of a round in which sites train or measure on their own data.
// - secure_round.cpp: the same, with secure aggregation.
// - checkpoints.cpp: saving and resuming.
// - admission.cpp: which workers may join.
// - submitted.cpp: the tasks that the application submits.
//
// Several coordinators, each with its own workers, may train one model together. They are called a group.
#pragma once

#include <atomic>

#include "distributed/coordinator/aggregator.h"
#include "distributed/coordinator/divergence.h"
#include "distributed/coordinator/history.h"
#include "distributed/coordinator/options.h"
#include "distributed/coordinator/work_items.h"
#include "distributed/wire/fixed_point.h"
#include "distributed/wire/weights.h"
#include "graph/engine.h"
#include "io/tensors/checkpoint.h"

namespace everygrad::distributed {

struct Coordinator::Run {
  explicit Run(CoordinatorOptions given);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  std::vector<Event> advance();
  int64_t submit(const std::string& name, const Payload& payload, const TaskOptions& task_options);
  void withdraw(int64_t task);
  Summary summary();
  std::optional<Terms> terms() const;

  /// The options, with the defaults filled in.
  CoordinatorOptions options;
  WorkerRegistry registry;
  /// The parameters and buffers, in the order of the layout.
  StateDict tensors;
  History history;
  std::string status = "waiting";
  double sleep_seconds = 0;
  std::atomic<bool> cancel_requested = false, finish_requested = false;

 private:
  /// The state of the whole group, on which all of its coordinators agree.
  struct GroupStatus {
    /// True if any coordinator was asked to cancel or to finish.
    bool stops = false;
    /// The number of distinct sites (see site.h), and of idle workers.
    int64_t sites = 0, idle = 0;
    /// For each coordinator that has idle workers: its rank, and its idle workers combined into one candidate.
    std::vector<int64_t> ranks;
    std::vector<Candidate> candidates;
  };
  struct Work;
  struct SecureSum;
  /// Limits on the seconds between two calls of `advance`. The shorter one applies while polling something that no
  /// message announces: a loader, a storage, or the group.
  static constexpr double kLongestSleep = 0.05, kShortestSleep = 0.001;

  /// Takes the loader, the model and the optimizer from the options.
  void configure();
  /// Resumes from the checkpoint, if there is one, and starts to accept workers.
  Future<> begin();
  /// Rebuilds the job by the recipe that a checkpoint with these settings was trained by.
  Future<> follow_settings(const io::Metadata& settings);
  /// Does the job's first work, and identifies the frozen weights.
  Future<> prepare_model();
  Future<> open_to_workers();
  /// Gives a worker of the first release a model that it can build, if the job's first recipe has one.
  Future<> use_first_recipe();
  bool is_stopping() const { return cancel_requested || finish_requested; }
  Future<> main_loop();
  /// Suspends the coroutine until the next call of `advance`, and asks the host to make that call within `seconds`.
  Future<> next_advance(double seconds = kLongestSleep);
  /// Awaits a future by polling it. A loader's batches may be on a GPU, and a native GPU completes a read only while it
  /// is being waited on.
  template <class T>
  Future<T> wait_for(Future<T> future) {
    while (!future.ready()) {
      if (!graph::Engine::wait_for_any()) co_await next_advance(kShortestSleep);
    }
    co_return future.get();
  }
  /// Throws unless the worker's model and data fit the run.
  void admit(Peer& peer, const Packet& ready);
  void check_frozen(const Peer& peer) const;
  /// Throws unless the worker's data equals the run's. The first worker defines the run's data.
  void match_data(const Peer& peer, const sketch::Sketch& theirs);
  /// For a run without a model: fetches the initial weights from a worker.
  Future<> adopt_weights();
  /// Makes these the tensors to train, and creates the optimizer.
  void take_tensors(const StateDict& own);
  /// Creates the loader of indices for a data set of this size, which the workers hold.
  void make_index_loader(int64_t samples);
  /// The packet that brings a worker up to the current weights, or null. Records that the worker has them.
  Body weights_for(Peer& peer);
  std::optional<int64_t> total_steps() const;
  bool is_complete() const;
  Future<> evaluate();
  Future<Numbers> measure_on_validation();
  double spent_epsilon() const;
  void end(const char* outcome, const std::string& reason);
  void emit(Event event);

  /// Returns true if the round completed, and false if the run was stopped first.
  Future<bool> run_round();
  /// Sums the values across the group, in place.
  Future<> all_reduce(std::span<float> values);
  Future<GroupStatus> gather_status();
  /// Waits until the group has enough workers and one of them is idle, or until the run is stopped.
  Future<GroupStatus> wait_for_workers();
  Future<Work> draw_batches(int64_t batches);
  /// Divides the work among the group's coordinators until all of it is done. Returns false if the run was stopped.
  Future<bool> distribute(const Work& work, GroupStatus group_status);
  /// Divides this coordinator's `units` among its workers. Sets `done[unit]` for each unit whose update arrives.
  Future<> run_own_units(const Work& work, const std::vector<int64_t>& units, std::vector<float>& done, int pass);
  /// The numbers in a task of this round. `salt` gives each task a different seed.
  Numbers task_numbers(int64_t steps, int64_t salt) const;
  /// A request whose result is validated and added to the accumulator. `samples` is the number of samples that the
  /// update must report, if the coordinator knows it.
  TaskRequest request_update(Body task, std::optional<int64_t> samples, std::function<void(const Peer&)> on_added);
  void apply_updates();
  bool needs_measurement(const Peer& peer);
  /// Throws if an update would leave a buffer with a value that it cannot have, or may not change it.
  void check_buffers(const Update& update) const;

  Future<bool> run_federated_round();
  Numbers federated_task_numbers(const Peer& peer) const;
  /// Counts a noisy sum against the budget, before anyone can see that sum.
  Future<> spend_privacy();
  /// The connections of the idle workers, one for each site.
  std::vector<int64_t> idle_sites();
  /// Gives each worker its request. Waits for all until the deadline, and after that for `needed` answers. Returns
  /// false if there cannot be so many, or if the run was stopped.
  Future<bool> ask_each(std::map<int64_t, TaskRequest> requests, int64_t needed);
  /// The metrics of the samples that sites hold out. Empty if too few sites answered.
  Future<Numbers> measure_on_sites();

  /// Repeats the round until a sum is complete. Returns false if the run was stopped, or has spent its budget.
  Future<bool> run_secure_round();
  /// Returns none if the run was stopped first.
  Future<std::vector<int64_t>> wait_for_secure_sites();
  /// The largest change of a weight that a secure sum must hold.
  double secure_range() const;
  void take_secure_sum(const Words& sum, double range);
  Future<Numbers> measure_securely(const std::vector<int64_t>& sites, const Numbers& numbers, const io::Metadata& text);

  /// The settings that a checkpoint must match: the data settings and the training settings together.
  io::Metadata settings() const;
  io::Metadata data_settings() const;
  io::Metadata training_settings() const;
  void record_hyperparameters();
  Future<std::optional<io::Checkpoint>> read_checkpoint();
  void take_saved_tensors(const io::Checkpoint& checkpoint);
  void check_same_run(const io::Checkpoint& checkpoint);
  void resume(const io::Checkpoint& checkpoint);
  Future<> check_group_agrees();
  Future<> save_checkpoint();

  /// The options as the caller gave them.
  CoordinatorOptions given_options_;
  Encoding encoding_;
  Device device_;
  Dispatcher dispatcher_;
  Layout layout_;
  /// The first worker's weights, from their arrival until the coroutine takes them.
  StateDict adopted_;
  Publisher publisher_;
  std::optional<UpdateAccumulator> accumulator_;
  std::optional<Aggregator> aggregator_;
  std::shared_ptr<optim::Optimizer> own_optimizer_;
  optim::Optimizer* optimizer_ = nullptr;
  /// The optimizer's hyperparameters at the start of the run.
  io::Metadata hyperparameters_;
  /// Sketches of the frozen weights and of the data. A checkpoint must match both. A worker must match `frozen_` if it
  /// brings its own model, and `data_` if all workers hold the same data.
  sketch::Sketch frozen_, data_;
  /// If the workers hold the data: its size, and a loader of sample indices.
  int64_t samples_ = 0;
  std::unique_ptr<data::DataLoader> index_loader_;
  data::DataLoader* loader_ = nullptr;

  int64_t round_ = 0, step_ = 0, evaluated_step_ = 0;
  /// The round at which this process started, which is not 0 after a resume.
  int64_t first_round_ = 0;
  int64_t samples_seen_ = 0;
  /// The accountant: the noisy sums that have been released, the most that may be, and those that completed no round.
  int64_t releases_ = 0, most_releases_ = 0, lost_releases_ = 0;
  /// How often the current secure round has been abandoned.
  int failures_ = 0;
  /// The workers that were connected when the run ended.
  std::vector<WorkerInfo> last_workers_;
  Divergence divergence_;
  /// The loader's state after the last completed round.
  Numbers loader_state_;
  Numbers metrics_;
  double saved_at_ = 0;
  bool is_cancelled_ = false;
  /// Each coordinator's latest share of a round, by rank.
  std::vector<int64_t> shares_;

  WorkQueue submitted_;
  int64_t last_submitted_ = 0;
  std::optional<Future<>> main_loop_;
  std::optional<Promise<>> next_advance_;
};

}  // namespace everygrad::distributed
