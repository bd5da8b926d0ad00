#include "tasks/job.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/fingerprint.h"
#include "base/integers.h"
#include "train/run.h"
#include "train/steps.h"

namespace everygrad::tasks {

Job::Impl::Impl(JobOptions given) : options(std::move(given)), random{.seed = static_cast<uint64_t>(options.seed)} {
  constexpr int64_t kMax = 1'000'000'000;
  for (const auto& [name, count] : {std::pair{"epochs", options.epochs},
                                    {"steps", options.steps},
                                    {"batch_size", options.batch_size},
                                    {"accumulate", options.accumulate}}) {
    check(count.value_or(1) > 0 && count.value_or(1) <= kMax, name, " must be from 1 to ", kMax);
  }
  train::check_precision(options.precision);
  check(!options.epochs || !options.steps, "give epochs or steps, not both");
  check(options.validation_split.value_or(0) >= 0 && options.validation_split.value_or(0) < 1,
        "validation_split must be at least 0, and below 1");
}

Job build_job(const JobOptions& options, const Job::Impl::Recipe& recipe) {
  const auto job = std::make_shared<Job::Impl>(options);
  const RandomGuard seeded(job->random);
  recipe(*job);
  check(job->trainer != nullptr, "the task's recipe did not call make_trainer");
  return Job(job);
}

void Job::Impl::start(Recipe recipe) {
  run_recipe_ = [this, recipe = std::move(recipe), initial_options = options, initial_random = random] {
    options = initial_options;
    random = initial_random;
    notes.clear();
    settings.clear();
    held_out.clear();
    validation_loader = nullptr;
    validation_set = nullptr;
    const RandomGuard seeded(random);
    recipe(*this);
  };
  run_recipe_();
}

bool is_of_first_recipe(const io::Metadata& settings) {
  return settings.contains("number of held-out samples") && !settings.contains("recipe");
}

void Job::Impl::match_checkpoint(const io::Metadata& saved) {
  if (!run_recipe_ || is_first_recipe == is_of_first_recipe(saved)) return;
  is_first_recipe = !is_first_recipe;
  run_recipe_();
}

void Job::Impl::set_pipeline(Pipeline::Impl made) {
  if (pipeline) {
    *pipeline = std::move(made);
  } else {
    pipeline = std::make_shared<Pipeline::Impl>(std::move(made));
  }
}

int64_t Job::Impl::held_out_count(int64_t size, double default_share) const {
  const double count = std::ceil(options.validation_split.value_or(default_share) * static_cast<double>(size));
  return std::min(static_cast<int64_t>(count), size - 1);
}

void Job::Impl::hold_out(std::shared_ptr<data::Dataset> all, const Split& split) {
  all_samples = std::move(all);
  training_set = all_samples;
  if (split.held_out.empty()) return;
  held_out = split.held_out;
  std::ranges::sort(held_out);
  training_set = std::make_shared<data::Subset>(*all_samples, split.training);
  validation_set = std::make_shared<data::Subset>(*all_samples, held_out);
}

void Job::Impl::make_loaders(data::DataLoaderOptions loading, int64_t default_steps,
                             std::optional<std::pair<int64_t, int64_t>> epoch_range) {
  batch_size = std::min(options.batch_size.value_or(loading.batch_size), training_set->size());
  loading.batch_size = batch_size;
  loading.shuffle = true;
  loading.drop_last = loading.drop_last || train::leaves_one(training_set->size(), batch_size);
  loading.device = default_device();
  loader = std::make_unique<data::DataLoader>(*training_set, loading);
  if (validation_set) {
    const data::DataLoaderOptions in_order{.batch_size = batch_size, .device = loading.device};
    validation_loader = std::make_unique<data::DataLoader>(*validation_set, in_order);
  }
  const int64_t steps_per_epoch = ceil_div(loader->size(), options.accumulate);
  if (!options.epochs && !options.steps && epoch_range) {
    options.epochs = std::clamp(ceil_div(default_steps, steps_per_epoch), epoch_range->first, epoch_range->second);
  }
  total_steps = options.epochs ? *options.epochs * steps_per_epoch : options.steps.value_or(default_steps);
  settings.insert({{"batch size", concat(batch_size)},
                   {"number of steps", concat(total_steps)},
                   {"number of held-out samples", concat(validation_set ? validation_set->size() : 0)}});
}

void Job::Impl::make_trainer(train::TrainerOptions training, const std::string& data) {
  const Spec& spec = pipeline->spec;
  if (options.precision != DType::float32) {
    pipeline->convert_frozen(options.precision);
    settings["precision"] = concat(options.precision);
  }
  const train::Model model = pipeline->trainable();
  int64_t parameters = 0, trainable = 0;
  for (const Tensor& parameter : model.parameters.values()) {
    parameters += parameter.numel();
    trainable += parameter.requires_grad() ? parameter.numel() : 0;
  }
  const std::string model_name = concat(spec.config->family().title, " of ", parameters, " parameters");
  const std::string share = trainable < parameters ? concat(trainable, " parameters of ") : "";
  notes.insert(notes.begin(), concat("training ", share, model_name, " on ", data));

  const std::string spec_fingerprint = Fingerprint().add(describe_for_checkpoint(spec)).text();
  settings.insert({{"model", concat(model_name, " ", spec.base_model, " ", spec_fingerprint)},
                   {"seed", concat(options.seed)},
                   {"accumulation", concat(options.accumulate)},
                   {"first learning rate", concat(optimizer->option(0, "lr"))}});
  if (!is_first_recipe) {
    settings["recipe"] = "2";
    for (const auto& [name, fingerprint] : fingerprints) settings[concat(name, "'s fingerprint")] = fingerprint;
  }
  // The settings identify the model, in case another job takes it for its base.
  Fingerprint of_settings;
  for (const auto& [name, value] : settings) of_settings.add(value);
  pipeline->fingerprint = of_settings.text();

  training.epochs = options.epochs;
  if (!options.epochs) training.max_steps = total_steps;
  training.accumulate = options.accumulate;
  training.scheduler = schedule.get();
  training.metrics = pipeline->task().metrics();
  training.validation = validation_loader.get();
  training.evaluate_first = training.evaluate_first && validation_loader;
  training.restore_best = training.restore_best && validation_loader;
  training.patience = options.patience;
  training.storage = options.storage;
  if (options.storage.save) training.checkpoint_seconds = options.checkpoint_seconds;
  training.save_frozen = false;
  training.settings = settings;
  training.group = options.group;
  training.precision = options.precision;
  max_grad_norm = training.max_grad_norm;
  evaluate_every = training.evaluate_every;
  const auto step = [trained = pipeline](const data::Batch& batch) { return trained->step(batch); };
  // When the recipe runs again, the user may already have the trainer.
  if (trainer) return trainer->run().configure(model, *optimizer, *loader, step, training);
  trainer = std::make_unique<train::Trainer>(model, *optimizer, *loader, step, training);
  trainer->run().before_load = [this](const io::Metadata& saved) { match_checkpoint(saved); };
  trainer->run().read_data_for = read_data_for;
  trainer->run().settings_identify_data = settings_identify_data;
}

std::shared_ptr<train::Trainer> Job::trainer() const { return {impl_, impl_->trainer.get()}; }
Pipeline Job::pipeline() const { return Pipeline(impl_->pipeline); }
std::vector<std::string> Job::notes() const { return impl_->notes; }
std::vector<int64_t> Job::validation_indices() const { return impl_->held_out; }

}  // namespace everygrad::tasks
