#include "tasks/transfer/transfer.h"

#include "everygrad/ops.h"
#include "tasks/transfer/features.h"
#include "tasks/transfer/linear_probe.h"

namespace everygrad::tasks {
namespace {

/// Before fine-tuning, the last layer is fitted to at most this many samples. With more, the data is not scarce.
constexpr int64_t kFewSamples = 5000;

/// The stages that fit the last layer, and what they keep.
class HeadFitting {
 public:
  HeadFitting(const Job::Impl& job, bool is_frozen)
      : pipeline_(job.pipeline),
        is_frozen_(is_frozen),
        all_(job.all_samples),
        training_(is_frozen ? job.training_set : job.training_set.spread(kFewSamples), width()) {
    if (is_frozen && job.validation_set.size() > 0) validation_.emplace(job.validation_set, width());
  }

  Future<> before_steps(train::Pause pause) {
    const bool is_fitted = penalty_.defined();
    if (is_frozen_ || !is_fitted) co_await training_.compute(*pipeline_, "computing features", pause);
    if (validation_) co_await validation_->compute(*pipeline_, "computing features to measure on", pause);
    if (is_fitted) co_return;
    const ProbeData data = probe_data(training_.all());
    const double penalty = co_await choose_penalty(data, pause);
    co_await fit_head(*pipeline_->network.head, data, penalty, pause);
    penalty_ = full({}, penalty);
    if (!is_frozen_) training_.load_state({}, "");
  }

  /// Fits the last layer again, on the held-out samples too.
  Future<> refit(train::Pause pause) {
    data::Batch batch;
    if (validation_) {
      for (const size_t i : {0, 1}) batch.push_back(cat({training_.all()[i], validation_->all()[i]}));
    } else {
      FeatureCache tuned(all_, width());
      co_await tuned.compute(*pipeline_, "computing features of all samples", pause);
      batch = tuned.all();
    }
    const std::vector<double> penalty = co_await penalty_.read<double>();
    co_await fit_head(*pipeline_->network.head, probe_data(batch), penalty.at(0), pause);
  }

  StateDict state() const {
    StateDict all = training_.state("training.");
    io::put(all, "", validation_ ? validation_->state("validation.") : StateDict());
    if (penalty_.defined()) all.set("penalty", penalty_);
    return all;
  }

  void load_state(const StateDict& state) {
    training_.load_state(state, "training.");
    if (validation_) validation_->load_state(state, "validation.");
    penalty_ = state.contains("penalty") ? state.at("penalty") : Tensor();
  }

  /// A batch of a frozen base's features, as its network takes them in place of its input.
  Future<data::Batch> cached_batch(bool is_training, const Indices& indices) const {
    const data::Batch& all = (is_training ? training_ : validation_.value()).all();
    return data::TensorDataset({all.at(0).unsqueeze(1), all.at(1)}).get_batch(indices);
  }

 private:
  int64_t width() const { return pipeline_->network.head->weight.size(1); }

  ProbeData probe_data(const data::Batch& batch) const {
    return {batch[0], pipeline_->task().head_targets(batch[1]), pipeline_->spec.config->num_outputs()};
  }

  std::shared_ptr<Pipeline::Impl> pipeline_;
  bool is_frozen_;
  Examples all_;
  FeatureCache training_;
  std::optional<FeatureCache> validation_;
  /// It is defined once the layer has been fitted.
  Tensor penalty_;
};

void add_head_fitting(Job::Impl& job, bool is_frozen) {
  const auto fitting = std::make_shared<HeadFitting>(job, is_frozen);
  job.stages = {.before_steps = std::bind_front(&HeadFitting::before_steps, fitting),
                .state = std::bind_front(&HeadFitting::state, fitting),
                .load_state = std::bind_front(&HeadFitting::load_state, fitting),
                .takes_no_steps = is_frozen && !job.options.steps && !job.options.epochs};
  if (job.wants_refit(is_frozen || job.all_samples.size() <= kFewSamples))
    job.refit = std::bind_front(&HeadFitting::refit, fitting);
  if (!is_frozen) return;
  for (Examples* examples : {&job.training_set, &job.validation_set}) {
    if (examples->size() == 0) continue;
    examples->dataset = make_dataset(
        examples->size(), std::bind_front(&HeadFitting::cached_batch, fitting, examples == &job.training_set));
    examples->lengths.clear();
  }
  job.has_features = [fitting] { return fitting->state().contains("penalty"); };
}

}  // namespace

void transfer(Job::Impl& job, const TransferRecipe& recipe, const std::string& data) {
  const Pipeline::Impl& pipeline = *job.pipeline;
  const bool fits_head = pipeline.network.head != nullptr && (recipe.has_new_head || recipe.freeze);
  // Augmented samples differ each time, so their features cannot be kept.
  if (fits_head) add_head_fitting(job, recipe.freeze && !recipe.loading.transform);
  if (recipe.freeze) job.settings["frozen base"] = "yes";
  job.make_loaders(recipe.loading, recipe.default_steps, recipe.epoch_range);

  // A family that does not offer its features has its last layer trained by the steps.
  const double lr = job.options.lr.value_or(!recipe.freeze ? recipe.lr : fits_head ? 1e-3 : 1e-2);
  job.optimizer = std::make_unique<optim::AdamW>(pipeline.trainable().parameters.values());
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, lr,
      optim::lr_scheduler::OneCycleLROptions{.total_steps = job.total_steps, .cycle_momentum = false});
  job.make_trainer({.max_grad_norm = 1, .evaluate_first = !job.has_test_set, .restore_best = !job.has_test_set}, data);
}

}  // namespace everygrad::tasks
