// A Learner holds a worker's model, and runs the built-in tasks on it one batch at a time.
#pragma once

#include "distributed/wire/weights.h"
#include "everygrad/random.h"
#include "tasks/examples.h"
#include "train/sketch.h"
#include "train/steps.h"

namespace everygrad::distributed {

/// The samples of a data set that the caller keeps alive. It may be null.
inline tasks::Examples unowned(data::Dataset* dataset) {
  return std::shared_ptr<data::Dataset>(std::shared_ptr<void>(), dataset);
}

class Learner {
 public:
  /// `optimizer` may be null, and `examples` empty. `metrics` are the default for an evaluation task that names none.
  Learner(const train::Model& model, train::StepFunction step, optim::Optimizer* optimizer, tasks::Examples examples,
          std::vector<std::string> metrics = {});

  /// The last layer of a model that has a base.
  struct Head {
    std::vector<Tensor> parameters;
    /// The number of its inputs, and their mean magnitude.
    double width = 0, feature_size = 0;
  };
  /// Lets a task's "head_step" set that layer's learning rate.
  void set_head(Head head) { head_ = std::move(head); }
  /// Keeps this share of the samples out of training, to be measured. They are the same ones at every start.
  void hold_out(double share);

  const Layout& layout() const { return layout_; }
  int64_t samples() const { return training_.size(); }
  /// The numbers for the worker's `ready` packet: the size of its data set, and the sketch or fingerprint of that data
  /// if the run's settings, `welcome`, ask for it. With `has_own_model`, also a sketch of the frozen weights.
  Future<Numbers> describe_self(const Packet& welcome, bool has_own_model);

  /// Applies a packet of weights to the replica. The model is updated when the next task begins.
  void apply_weights(const Packet& weights);
  /// Clears the state that belongs to one connection: the weights received, and the rounding errors.
  void reset();
  /// Loads the final weights into the model, and puts it in evaluation mode.
  void finish();

  /// Starts a built-in task, and drops any unfinished one.
  void begin(Packet packet, double time);
  /// Runs one batch of the task. Returns the result if the task is complete, and otherwise null. `clock` measures the
  /// task's duration.
  Future<Body> advance(const std::function<double()>& clock);
  /// The "round", "step", "loss", "samples" and "seconds" of the latest task. Empty if that task did not train.
  const Numbers& report() const { return report_; }

 private:
  struct Task {
    Packet packet;
    double started_at;
    Generator random;
    /// The batches that were sent with the task. Empty if the task uses the worker's own loader.
    std::vector<std::vector<const Array*>> batches = {};
    int64_t steps = 0, done = 0, samples = 0;
    Tensor loss_sum = {};
    train::Metrics metrics = train::Metrics();
    /// How the loss counted its targets. Set only by a gradient task, which has one batch.
    train::Counted counted = {};
    /// For FedProx: the parameters at the start.
    std::vector<Tensor> anchors = {};

    bool trains() const { return packet.name != kEvaluateTask && packet.name != kMeasureTask; }
  };

  void load_replica();
  void prepare_loader(Task& task);
  Future<data::Batch> next_batch();
  void run_batch(const data::Batch& batch);
  void make_optimizer();
  void step_optimizer(const Task& task);
  Future<Numbers> make_measurement();
  Future<Body> make_update(std::function<double()> clock);
  void add_change(PacketWriter& update, size_t index, io::Bytes values);
  Future<Numbers> make_report(std::function<double()> clock);

  train::Model model_;
  train::StepFunction step_;
  optim::Optimizer* optimizer_;
  std::unique_ptr<optim::Optimizer> own_optimizer_;
  tasks::Examples all_, training_, held_out_;
  std::vector<std::string> metrics_;
  Layout layout_;
  std::vector<Tensor> tensors_, parameters_;
  Head head_;
  Device device_;

  /// Sketches of the frozen weights and of the data, computed on first use.
  sketch::Sketch frozen_, data_;

  Replica replica_;
  /// True if the model's parameters equal the replica's.
  bool is_loaded_ = false;
  /// Error feedback: for each parameter, the rounding error of the updates so far, multiplied by their number of
  /// samples. It is added to the next update.
  std::vector<std::vector<float>> residuals_;
  std::unique_ptr<data::DataLoader> loader_;
  std::optional<Task> task_;
  Numbers report_;
};

}  // namespace everygrad::distributed
