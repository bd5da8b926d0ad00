#include "distributed/wire/recipe.h"

#include <algorithm>

#include "distributed/coordinator/options.h"
#include "distributed/wire/frozen.h"
#include "distributed/wire/policy.h"
#include "everygrad/nn/quantize.h"
#include "tasks/described/description.h"

namespace everygrad::distributed {
namespace {

constexpr double kFederatedLr = 1e-3, kHeldOutShare = 0.1;
/// The most that a step of a new last layer changes a logit, or a number in units of its deviation.
constexpr double kLogitStep = 1.5, kNumberStep = 0.15;

/// Returns the learning rate of a job's schedule at any step. A schedule only moves forward, so the rates are cached.
std::function<double(int64_t)> rates_of(const tasks::Job& owner) {
  return [owner, rates = std::make_shared<std::vector<double>>()](int64_t step) {
    const tasks::Job::Impl& job = owner.impl();
    if (!job.schedule) return job.optimizer->option(0, "lr");
    step = std::min(step, job.total_steps - 1);
    // An earlier coordinator of the same job may have stepped it already.
    if (rates->empty()) rates->resize(job.schedule->last_epoch() + 1, job.optimizer->option(0, "lr"));
    while (std::ssize(*rates) <= step) {
      job.schedule->step();
      rates->push_back(job.optimizer->option(0, "lr"));
    }
    return (*rates)[step];
  };
}

}  // namespace

void follow_recipe(CoordinatorOptions& options) {
  check(!options.model && options.loader == nullptr && options.validation == nullptr && !options.epochs,
        "a job brings its own model, data and length");
  const tasks::Job::Impl& job = options.job->impl();
  check(job.options.precision == DType::float32, "workers train a job in float32, so its precision cannot be ",
        job.options.precision);
  check(!job.options.epsilon, "a job with an epsilon trains on one device; give the epsilon to the coordinator");
  check(job.trainer || options.mode == "federated", "a described job has no data, so it needs the mode \"federated\"");
  if (!job.trainer && !options.epsilon && !options.validation_split) options.validation_split = kHeldOutShare;
  options.model = job.pipeline->trainable();
  options.step = [pipeline = job.pipeline](const data::Batch& batch) { return pipeline->step(batch); };
  options.metrics = job.pipeline->metrics_of(job.training_set);
  options.validation = job.validation_loader.get();
  options.seed = job.options.seed;
  options.batch_size = job.batch_size;
  if (!options.max_grad_norm) options.max_grad_norm = job.max_grad_norm;
  if (options.mode == "federated" && !options.local_lr) {
    const double usual = job.is_first_recipe ? kFederatedLr : tasks::default_rate(*job.pipeline);
    options.local_lr = [lr = job.options.lr.value_or(usual)](int64_t /*step*/) { return lr; };
  }
  if (options.mode != "sync" && options.mode != "local") return;
  options.loader = job.loader.get();
  options.max_steps = std::min(options.max_steps.value_or(job.total_steps), job.total_steps);
  if (!options.evaluate_every) options.evaluate_every = job.evaluate_every;
  if (options.mode == "local" && !options.local_lr) options.local_lr = rates_of(*options.job);
  if (options.mode == "sync" && options.optimizer == nullptr && !options.make_optimizer) {
    options.optimizer = job.optimizer.get();
    options.scheduler = job.schedule.get();
  }
}

io::Metadata settings_of(const tasks::Job& job) { return job.impl().settings; }

Future<> read_data_for(const tasks::Job& job, const io::Metadata& saved) {
  if (job.impl().read_data_for) co_await job.impl().read_data_for(saved);
}

Future<> prepare(const tasks::Job& job) {
  if (job.impl().stages.before_steps) co_await job.impl().stages.before_steps(train::never_pause);
}

void match_checkpoint(const tasks::Job& job, const io::Metadata& saved) { job.impl().match_checkpoint(saved); }

Body make_welcome(const CoordinatorOptions& options, const std::string& frozen_hash) {
  Numbers numbers{{"heartbeat", options.heartbeat}};
  if (shares_data(options)) numbers["wants_sketch"] = 1;
  if (options.mode == "federated") numbers["wants_fingerprint"] = 1;
  Policy::of(options).write(numbers);
  if (!options.job) return PacketWriter("", numbers).finish();
  const tasks::Job::Impl& job = options.job->impl();
  const tasks::Pipeline::Impl& pipeline = *job.pipeline;
  // A batch norm's statistics would be released without noise.
  const bool keeps_statistics = pipeline.keeps_statistics || (options.epsilon && !options.model->buffers.empty());
  numbers.insert({{"lora_rank", pipeline.lora ? static_cast<double>(pipeline.lora->options().r) : 0},
                  {"context", static_cast<double>(job.context)},
                  {"keeps_statistics", keeps_statistics ? 1 : 0},
                  {"has_frozen", has_frozen(*options.model) ? 1 : 0}});
  for (const Tensor& parameter : options.model->parameters.values()) {
    if (const int64_t bits = nn::quantized_bits(parameter); bits != 0) numbers["bits"] = static_cast<double>(bits);
  }
  if (job.has_chats) numbers["wants_chats"] = 1;
  io::Metadata text = tasks::describe(pipeline.spec);
  if (!frozen_hash.empty()) text[kFrozenHash] = frozen_hash;
  return PacketWriter("job", numbers, text).finish();
}

const char* newer_option(const CoordinatorOptions& options) {
  if (options.secure) return "secure aggregation";
  if (options.epsilon) return "differential privacy";
  if (options.proximal_mu > 0) return "FedProx";
  return options.validation_split.value_or(0) > 0 ? "measuring of held-out samples" : nullptr;
}

bool has_newer_model(const CoordinatorOptions& options) {
  return options.job && tasks::version_for(options.job->impl().pipeline->spec) > 1;
}

io::Metadata first_recipe_settings() { return {{"number of held-out samples", ""}}; }

std::optional<double> head_step(const tasks::Job& job, double lr) {
  const tasks::Pipeline::Impl& pipeline = *job.impl().pipeline;
  // A job that has data has fitted its last layer already.
  if (job.impl().trainer || !job.impl().fingerprints.contains("base") || pipeline.network.head == nullptr) return {};
  const double usual = pipeline.spec.config->num_outputs() > 1 ? kLogitStep : kNumberStep;
  return usual * lr / tasks::default_rate(pipeline);
}

Terms terms_of(const CoordinatorOptions& options) {
  const Policy policy = Policy::of(options);
  if (!options.job) return policy.terms("", nullptr, false);
  const tasks::Job::Impl& job = options.job->impl();
  const tasks::Task& task = job.pipeline->task();
  return policy.terms(job.has_chats ? "chat" : task.type().input, &task, has_frozen(options.model.value()));
}

Terms terms_of(const Packet& welcome, const tasks::Spec* spec) {
  const std::string_view input = spec == nullptr                      ? ""
                                 : welcome.number("wants_chats") != 0 ? "chat"
                                                                      : spec->task->type().input;
  return Policy::read(welcome).terms(input, spec != nullptr ? spec->task.get() : nullptr,
                                     welcome.number("has_frozen") != 0);
}

}  // namespace everygrad::distributed
