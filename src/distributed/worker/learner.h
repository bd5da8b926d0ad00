// A worker's model, and the built-in tasks that use it, a step at a time.
#pragma once

#include "distributed/wire/weights.h"
#include "everygrad/random.h"
#include "train/sketch.h"
#include "train/steps.h"

namespace everygrad::distributed {

class Learner {
 public:
  /// The optimizer and the data set may be null. `metrics` are those of an evaluation that names none.
  Learner(const train::Model& model, train::StepFunction step, optim::Optimizer* optimizer, data::Dataset* dataset,
          std::vector<std::string> metrics = {});

  const Layout& layout() const { return layout_; }
  int64_t samples() const { return dataset_ != nullptr ? dataset_->size() : 0; }
  /// What a worker tells of itself beside its layout: its samples, and what the welcome asks to know of them. With a
  /// model of its own, also a sketch of its frozen weights.
  Future<Numbers> introduce(const Packet& welcome, bool has_own_model);

  void take_weights(const Packet& weights);
  /// Forgets what belongs to a connection.
  void reset();
  /// Gives the model the last weights, and leaves it in evaluation mode.
  void finish();

  /// Takes up a built-in task, in place of any other.
  void begin(Packet packet, double time);
  /// Does one batch of it, or gives its result. `clock` is for the seconds that it has taken.
  Future<Body> advance(const std::function<double()>& clock);
  /// "round", "step", "loss", "samples" and "seconds" of the last result, if it trained.
  const Numbers& report() const { return report_; }

 private:
  struct Task {
    Packet packet;
    double begun_at;
    Generator random;
    /// The arrays of each batch that came with it.
    std::vector<std::vector<const Array*>> batches = {};
    int64_t steps = 0, done = 0, samples = 0;
    Tensor loss_sum = {};
    train::Metrics metrics = train::Metrics();
    /// Of a gradient task's one batch.
    train::Counted counted = {};
  };

  void load_replica();
  void prepare_loader(Task& task);
  Future<data::Batch> next_batch();
  void learn_from(const data::Batch& batch);
  void step_optimizer(const Task& task);
  Future<Body> make_update(std::function<double()> clock);
  void add_change(PacketWriter& update, size_t place, io::Bytes values);
  Future<Numbers> make_report(std::function<double()> clock);

  train::Model model_;
  train::StepFunction step_;
  optim::Optimizer* optimizer_;
  std::unique_ptr<optim::Optimizer> own_optimizer_;
  data::Dataset* dataset_;
  std::vector<std::string> metrics_;
  Layout layout_;
  std::vector<Tensor> tensors_, parameters_;
  Device device_;

  /// Each is made when it is first wanted.
  sketch::Sketch frozen_, data_;

  Replica replica_;
  /// Whether the model's parameters are the replica's.
  bool is_loaded_ = false;
  /// For each parameter, what encoding has lost of the updates so far, times their samples.
  std::vector<std::vector<float>> residuals_;
  std::unique_ptr<data::DataLoader> loader_;
  std::optional<Task> task_;
  Numbers report_;
};

}  // namespace everygrad::distributed
