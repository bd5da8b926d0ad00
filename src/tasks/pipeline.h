// The inside of a Pipeline: a Spec, and the network that was built from it.
#pragma once

#include <functional>
#include <memory>

#include "tasks/spec.h"

namespace everygrad::tasks {

struct Pipeline::Impl {
  /// Builds the network, with freshly initialised weights.
  explicit Impl(Spec model_spec);
  /// Takes a network that has its weights.
  Impl(Spec model_spec, Network loaded) : spec(std::move(model_spec)), network(std::move(loaded)) {}

  Task& task() const { return *spec.task; }
  nn::Module& model() const { return *network.module; }
  Device device() const;
  /// The 16-bit dtype of its weights, if any has one. Such a model runs under autocast to that dtype.
  std::optional<DType> half_dtype() const;
  /// Throws unless the task takes that kind of data.
  void expect_input(std::string_view kind) const;

  /// Labelled data, as the model takes it.
  std::shared_ptr<data::Dataset> examples(TaskData data, Notes& notes) const;
  /// The loss of a batch of such examples.
  train::StepOutput step(const data::Batch& batch) const { return task().compute_loss(network, batch); }

  /// The weights, with any adapters merged. A tied weight appears once.
  StateDict weights() const;
  /// Copies the weights of a base, except that the head stays as it is if the base has other classes. With `freeze`,
  /// only the head will train.
  void load_base(const Impl& base, bool freeze = false);
  /// Loads all of the model's weights. Those that are quantized stay so, and are frozen.
  void load_packed(const StateDict& weights);
  /// Quantizes the Linear and Embedding weights of a model that was loaded from `base`. Those that already have that
  /// many bits there keep their codes.
  void quantize(const Impl& base, int64_t bits);
  /// Freezes the model, and gives it LoRA adapters to train.
  void add_adapters(int64_t rank);
  /// Converts the frozen parameters to `dtype`, except for biases and norms, which are small.
  void convert_frozen(DType dtype);
  /// What a trainer takes: the model, or its adapters together with it.
  train::Model trainable() const;

  Spec spec;
  Network network;
  std::unique_ptr<nn::LoRA> lora;
  /// Whether it trains in evaluation mode, so that a frozen model's batch norms keep their statistics.
  bool keeps_statistics = false;
  /// Identifies the weights that it was loaded with, or the job that trains it.
  std::string fingerprint;
};

/// Calls `on_prediction` for each sample of the data, a batch at a time, so that the caller need not keep them all.
Future<> predict_each(const Pipeline& pipeline, const TaskData& data, std::function<void(Prediction)> on_prediction);
/// As `Pipeline::evaluate`. Before it returns, it adds to `notes` what it left out of the data.
Future<Numbers> evaluate(const Pipeline& pipeline, const TaskData& data, Notes& notes);

}  // namespace everygrad::tasks
