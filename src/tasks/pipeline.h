// The inside of a Pipeline: a Spec, and the network that was built from it.
#pragma once

#include <functional>
#include <memory>

#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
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

  /// Throws if a float16 model has given a number that is not finite.
  void check_no_overflow(double result) const;

  /// Labelled data, as the model takes it.
  Examples examples(TaskData data, Notes& notes) const;
  std::vector<std::string> metrics_of(const Examples& examples) const;
  /// How many of them to evaluate or predict at once.
  int64_t batch_size(const Examples& examples) const;
  /// A batch of them, on the model's device.
  Future<data::Batch> fetch(const Examples& examples, const Indices& indices) const;
  /// What the head takes of a batch's input, as float32.
  Tensor features_of(const Tensor& input) const;
  /// The loss of a batch of such examples.
  train::StepOutput step(const data::Batch& batch) const { return task().compute_loss(network, batch); }

  /// The weights, with any adapters merged. A tied weight appears once.
  StateDict weights() const;
  /// Copies the weights of a base, except that the head stays as it is if the base has other classes. With `freeze`,
  /// only the head will train.
  void load_base(const Impl& base, bool freeze = false);
  /// Returns a model that shares the weights of this one, whatever their dtype or quantization, until it changes them.
  Impl shallow_copy() const;
  /// Loads all of the model's weights. Those that are quantized stay so, and are frozen.
  void load_packed(const StateDict& weights);
  /// Quantizes the Linear and Embedding weights of a model that was loaded from `base`. Those that already have that
  /// many bits there keep their codes.
  void quantize(const Impl& base, int64_t bits);
  /// Freezes the model, and gives it LoRA adapters to train.
  void add_adapters(int64_t rank);
  void add_adapters(const nn::LoRAOptions& options);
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
  /// Where it was read from, and where the weights below its adapters were, if those are known. Saved adapters name the
  /// second as their base.
  std::string source, base_source;
};

/// Runs a pipeline's model in evaluation mode, at its own precision, and with no gradients recorded.
class InferenceMode {
 public:
  explicit InferenceMode(const Pipeline::Impl& pipeline) : mode_(pipeline.model()), autocast_(pipeline.half_dtype()) {}

 private:
  NoGradGuard no_grad_;
  nn::EvalGuard mode_;
  AutocastGuard autocast_;
};

/// Calls `on_prediction` for each sample of the data, a batch at a time, so that the caller need not keep them all.
Future<> predict_each(const Pipeline& pipeline, const TaskData& data, std::function<void(Prediction)> on_prediction);
/// The same for the vectors of `Pipeline::embed`.
Future<> embed_each(const Pipeline& pipeline, const TaskData& data,
                    std::function<void(std::span<const double>)> on_vector);
/// The labelled samples that are not of a test split. It adds to `notes` what it left out.
Examples training_examples(const Pipeline::Impl& pipeline, const TaskData& data, Notes& notes);
/// The labelled samples that `evaluate` measures: the test split if there is one. It adds to `notes` what it left out.
Examples test_examples(const Pipeline& pipeline, const TaskData& data, Notes& notes);

/// The key in an ONNX file's metadata which says that its weights are not those of its description alone.
inline constexpr const char* kHasAdapters = "adapters";

/// Reads an ONNX file, whose external data is in `folder`. The bytes must outlive the future.
Future<Pipeline> load_onnx_pipeline(std::span<const std::byte> bytes, std::optional<io::Folder> folder, DType dtype);

}  // namespace everygrad::tasks
