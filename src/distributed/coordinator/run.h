// A coordinator's state. Its life is one coroutine, which goes on only inside `advance`: run.cpp has that, rounds.cpp
// the three kinds of round, checkpoints.cpp what is saved between them, admission.cpp which workers may take part, and
// submitted.cpp the host's own tasks.
#pragma once

#include <atomic>

#include "distributed/coordinator/divergence.h"
#include "distributed/coordinator/options.h"
#include "distributed/coordinator/update_accumulator.h"
#include "distributed/coordinator/work_items.h"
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
  int64_t submit(const std::string& name, const Payload& payload, const TaskOptions& how);
  void withdraw(int64_t task);
  Summary summary();

  /// Those that were given, with all that they leave open filled in.
  CoordinatorOptions options;
  WorkerRegistry registry;
  /// The parameters and buffers, in the order of the layout.
  StateDict tensors;
  std::string status = "waiting";
  double sleep_seconds = 0;
  std::atomic<bool> cancel_asked = false, finish_asked = false;

 private:
  /// What all coordinators have agreed on.
  struct Census {
    bool stops = false;
    /// The first counts once the workers that may be one site.
    int64_t sites = 0, idle = 0;
    /// For each coordinator that has idle workers: its rank, and those workers as one.
    std::vector<int64_t> ranks;
    std::vector<Candidate> crews;
  };
  struct Work;
  /// The second is for what announces itself by no message: a loader, a storage, or the group.
  static constexpr double kLongestSleep = 0.05, kShortestSleep = 0.001;

  /// Takes the loader, the model and the optimizer from the options.
  void configure();
  /// Goes on from the checkpoint, if there is one, and lets workers in.
  Future<> begin();
  Future<> live();
  /// Ready in the next `advance`, which is asked for within `seconds`.
  Future<> turn(double seconds = kLongestSleep);
  /// A loader's batches may lie on a GPU, which natively answers only while it is waited for.
  template <class T>
  Future<T> wait_for(Future<T> future) {
    while (!future.ready()) {
      if (!graph::Engine::wait_for_any()) co_await turn(kShortestSleep);
    }
    co_return future.get();
  }
  void admit(Peer& peer, const Packet& ready);
  void check_frozen(const Peer& peer) const;
  /// Throws unless the worker has the run's data. The first worker's becomes the run's.
  void match_data(const Peer& peer, const sketch::Sketch& theirs);
  Future<> adopt_weights();
  void take_tensors(const StateDict& own);
  void count_samples(int64_t samples);
  Body weights_for(Peer& peer);
  std::optional<int64_t> total_steps() const;
  bool is_complete() const;
  Future<> evaluate();
  void end(const char* outcome, const std::string& reason);
  void tell(Event event);

  /// Gives whether the round ended, and was not cut short.
  Future<bool> play_round();
  Future<> add_up(std::span<float> values);
  Future<Census> take_census();
  Future<Census> muster();
  Future<Work> draw(int64_t batches);
  Future<bool> share_out(const Work& work, Census census);
  Future<> do_part(const Work& work, const std::vector<int64_t>& units, std::vector<float>& done, int pass);
  Future<bool> federate();
  Numbers instructions(int64_t steps, int64_t salt) const;
  TaskRequest request_update(Body task, std::optional<int64_t> samples, std::function<void(const Peer&)> on_taken);
  void apply_updates();
  bool is_on_trial(const Peer& peer);

  /// What a checkpoint must agree with: the two below.
  io::Metadata settings() const;
  io::Metadata data_settings() const;
  io::Metadata training_settings() const;
  void note_hyperparameters();
  Future<std::optional<io::Checkpoint>> read_checkpoint();
  void take_saved_tensors(const io::Checkpoint& checkpoint);
  void check_same_run(const io::Checkpoint& checkpoint);
  void resume(const io::Checkpoint& checkpoint);
  Future<> check_group_agrees();
  Future<> store();

  CoordinatorOptions given_;
  Encoding encoding_;
  Device device_;
  Dispatcher dispatcher_;
  Layout layout_;
  /// A first worker's weights, until the coroutine takes them.
  StateDict adopted_;
  Publisher publisher_;
  std::optional<UpdateAccumulator> accumulator_;
  std::shared_ptr<optim::Optimizer> own_optimizer_;
  optim::Optimizer* optimizer_ = nullptr;
  /// Those that it had when the run first began.
  io::Metadata hyperparameters_;
  /// What a checkpoint must match; and so must a worker's own frozen weights, and its data where all share that.
  sketch::Sketch frozen_, data_;
  /// Where the workers have the data: its size, and a loader of the numbers below that.
  int64_t samples_ = 0;
  std::unique_ptr<data::DataLoader> own_loader_;
  data::DataLoader* loader_ = nullptr;

  int64_t round_ = 0, step_ = 0, evaluated_step_ = 0;
  /// The round that this coordinator began at.
  int64_t first_round_ = 0;
  Divergence divergence_;
  /// The loader's, after the last round that ended.
  Numbers position_;
  Numbers metrics_;
  double stored_at_ = 0;
  bool is_cancelled_ = false;
  std::vector<int64_t> shares_;

  WorkQueue submitted_;
  int64_t last_submitted_ = 0;
  std::optional<Future<>> life_;
  std::optional<Promise<>> turn_;
};

}  // namespace everygrad::distributed
