#include "tasks/described/private_job.h"

#include <cmath>

#include "base/check.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/privacy.h"
#include "io/audio/audio.h"
#include "ops/loss_watch.h"
#include "privacy/noise.h"
#include "tasks/report/figures.h"

namespace everygrad::tasks {
namespace {

/// A sample is an input and a target.
constexpr size_t kTensorsPerSample = 2;

/// Draws an epoch's batches. Each sample joins each batch on its own, in secret, as the accountant assumes. A loader
/// takes no empty batch, so each begins with a sample that is dropped later.
std::vector<Indices> draw_batches(int64_t size, double rate, int64_t count) {
  privacy::SecretGenerator random;
  // The gaps between the chosen samples are geometric.
  const auto gap = [&] { return rate < 1 ? std::floor(std::log1p(-random.uniform()) / std::log1p(-rate)) : 0; };
  std::vector<Indices> batches(count, Indices{0});
  for (Indices& batch : batches) {
    for (double next = gap(); next < static_cast<double>(size);) {
      batch.push_back(static_cast<int64_t>(next));
      next += 1 + gap();
    }
  }
  return batches;
}

/// Returns a tensor with a row for each sample, by which a trainer counts them, and then each sample as a batch of one.
data::Batch one_by_one(const std::vector<data::Batch>& samples) {
  data::Batch batch{zeros({std::max<int64_t>(std::ssize(samples) - 1, 1)})};
  for (const data::Batch& sample : std::span(samples).subspan(1)) {
    for (const Tensor& part : sample) batch.push_back(part.unsqueeze(0));
  }
  return batch;
}

class PrivateStep {
 public:
  PrivateStep(const Job::Impl& job, double noise_multiplier)
      : pipeline_(job.pipeline),
        parameters_(job.optimizer->param_groups()[0].params),
        clip_(job.options.max_sample_norm),
        deviation_(noise_multiplier * clip_),
        expected_size_(static_cast<double>(job.batch_size)) {}

  /// In training, it returns the mean loss, with the noisy mean of the samples' clipped gradients as its gradient.
  train::StepOutput operator()(const data::Batch& batch) const {
    if (!is_grad_enabled()) return pipeline_->step(batch);
    const Device device = pipeline_->device();
    std::vector<Tensor> sums;
    for (const Tensor& parameter : parameters_) {
      std::vector<float> noise(parameter.numel());
      privacy::add_noise(noise, deviation_);
      sums.push_back(tensor(noise, parameter.shape(), {.device = device}));
    }
    Tensor loss = zeros({}, {.device = device});
    for (size_t i = 1; i < batch.size(); i += kTensorsPerSample) {
      loss = loss + add_sample({batch[i], batch[i + 1]}, sums);
      // Every sample then runs the same small plan.
      std::ignore = device.synchronize();
    }
    Tensor linear = zeros_like(loss);
    for (size_t i = 0; i < sums.size(); ++i) linear = linear + (parameters_[i] * sums[i]).sum() / expected_size_;
    return {loss / batch[0].size(0) + (linear - linear.detach())};
  }

 private:
  /// Adds a sample's clipped gradient to the sums, and returns its loss.
  Tensor add_sample(const data::Batch& sample, std::vector<Tensor>& sums) const {
    // The trainer need not see a term for each sample, and would search them all at every sum.
    const ops::LossWatch unseen;
    const Tensor loss = pipeline_->step(sample).loss;
    const std::vector<Tensor> gradients = autograd::grad(loss, parameters_, {.materialize_grads = true});
    Tensor squares = zeros_like(loss);
    for (const Tensor& gradient : gradients) squares = squares + gradient.square().sum();
    const Tensor factor = (clip_ / (squares.sqrt() + 1e-6)).clamp({}, 1);
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = sums[i] + gradients[i] * factor;
    return loss.detach();
  }

  std::shared_ptr<Pipeline::Impl> pipeline_;
  std::vector<Tensor> parameters_;
  double clip_, deviation_, expected_size_;
};

void set_data(Job::Impl& job, TaskData data) {
  if (job.context > 0) data.context = job.context;
  const Examples all = training_examples(*job.pipeline, data, job.notes);
  const bool has_test_split = (data.images != nullptr && data.images->test_images.defined()) ||
                              (data.recordings != nullptr && !data.recordings->recordings().layout.test.empty());
  job.has_test_set = has_test_split && job.may_use_test_set();
  job.hold_out(all, random_split(all.size(), job.held_out_count(all.size(), 0)));
  Notes repeated;
  if (job.has_test_set) job.validation_set = test_examples(Pipeline(job.pipeline), data, repeated);
}

void make_private_job(Job::Impl& job) {
  const JobOptions& options = job.options;
  const int64_t size = job.training_set.size();
  const double delta = options.delta.value_or(size < 100'000 ? 1e-5 : 0.1 / static_cast<double>(size));
  check(delta * static_cast<double>(size) < 1, "delta must be below 1 / ", size,
        ", or it would allow giving a sample away");
  // A large batch drowns less in the noise.
  job.make_loaders({.batch_size = std::clamp<int64_t>(size / 20, 16, 512)}, 400, std::pair{2, 20});
  const double rate = static_cast<double>(job.batch_size) / static_cast<double>(size);
  const double multiplier = privacy::noise_multiplier(options.epsilon.value(), rate, job.total_steps, delta);
  job.loader = std::make_unique<data::DataLoader>(
      *job.training_set.dataset,
      data::DataLoaderOptions{.collate_fn = one_by_one,
                              .device = default_device(),
                              .batch_sampler = std::bind_front(draw_batches, size, rate, job.loader->size())});

  std::vector<Tensor> trained = job.pipeline->trainable().parameters.values();
  std::erase_if(trained, [](const Tensor& parameter) { return !parameter.requires_grad(); });
  job.optimizer = std::make_unique<optim::Adam>(trained);
  job.schedule = std::make_unique<optim::lr_scheduler::OneCycleLR>(
      *job.optimizer, options.lr.value_or(4 * default_rate(*job.pipeline)),
      optim::lr_scheduler::OneCycleLROptions{.total_steps = job.total_steps, .cycle_momentum = false});
  job.step = PrivateStep(job, multiplier);
  job.settings.insert({{"epsilon", concat(*options.epsilon)},
                       {"delta", concat(delta)},
                       {"limit on a sample's norm", concat(options.max_sample_norm)}});
  job.notes.push_back(concat("each sample has differential privacy against whoever sees the model, with epsilon ",
                             *options.epsilon, " and delta ", delta, "; the noise multiplier is ",
                             formatted("%.4g", multiplier)));
  job.notes.emplace_back(
      "that does not cover the checkpoints, the figures of this run or its report, so keep those private");
  job.make_trainer({}, concat(size, " ", job.pipeline->task().type().sample_name));
  job.trainer->run().measure_only_training_loss();
}

}  // namespace

Job private_job(const TaskData& data, const DescribedJobOptions& options, const JobOptions& job,
                const std::function<Spec()>& plain_spec) {
  check(job.accumulate == 1 && job.group.size == 1 && !job.patience && !job.refit.value_or(false),
        "a job with an epsilon takes no accumulate, group, patience or refit");
  check(job.max_sample_norm > 0, "max_sample_norm must be positive");
  check(plain_spec || !job.description.json.empty(),
        "with an epsilon, a model may not take its classes or its scales from the data, so it needs a description "
        "(--describe)");
  return build_job(job, [&](Job::Impl& made) {
    const bool is_described = !job.description.json.empty();
    set_described_model(
        made, is_described ? read_description(job.description, options.base, data.kind()) : plain_spec(), options);
    // A batch norm's statistics would mix the samples, and would be saved without noise.
    made.pipeline->keeps_statistics = true;
    set_data(made, data);
    make_private_job(made);
  });
}

}  // namespace everygrad::tasks
