#include "tasks/job.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/fingerprint.h"
#include "base/integers.h"
#include "tasks/report/assess.h"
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
  given_options_ = options;
  check(options.epsilon || (!options.delta && options.description.json.empty()),
        "delta and description need an epsilon");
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
  recipe_ = std::move(recipe);
  run_recipe_ = [this, initial_random = random] {
    options = given_options_;
    random = initial_random;
    notes.clear();
    settings.clear();
    held_out.clear();
    validation_loader = nullptr;
    validation_set = {};
    stages = {};
    refit = nullptr;
    has_features = nullptr;
    const RandomGuard seeded(random);
    recipe_(*this);
    replaced_ = nullptr;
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

void Job::Impl::hold_out(Examples all, const Split& split) {
  all_samples = std::move(all);
  training_set = all_samples;
  if (split.held_out.empty() || refit_of) return;
  held_out = split.held_out;
  std::ranges::sort(held_out);
  training_set = all_samples.subset(split.training);
  validation_set = all_samples.subset(held_out);
}

bool Job::Impl::wants_refit(bool is_cheap) const {
  const JobOptions& given = given_options_;
  const bool is_left_open = !given.epochs && !given.steps && !given.patience && !given.validation_split;
  return !has_test_set && !is_first_recipe && given.refit.value_or(is_cheap && is_left_open);
}

void Job::Impl::refit_from_scratch() { refit = std::bind_front(&Impl::train_again, this); }

Future<> Job::Impl::train_again(train::Pause pause) {
  JobOptions alone = given_options_;
  alone.storage = {};
  alone.group = {};
  alone.patience.reset();
  alone.epochs = options.epochs;
  Impl again(alone);
  again.refit_of = pipeline;
  again.start(recipe_);
  const int64_t best_step = trainer->summary().best_step.value_or(total_steps);
  const int64_t steps = ceil_div(again.total_steps * best_step, total_steps);
  for (int64_t done = 0; done < steps && !again.trainer->done();) {
    const std::vector<train::Event> events = co_await again.trainer->advance();
    if (events.empty()) continue;
    done = events.back().step;
    co_await pause("fitting on the held-out samples too", static_cast<double>(done) / static_cast<double>(steps));
  }
  again.pipeline->model().eval();
  std::swap(*pipeline, *again.pipeline);
  replaced_ = again.pipeline;
}

Future<> Job::Impl::after_steps(train::Pause pause) {
  Report measured = co_await assess_now(pause);
  measured.notes.push_back(concat("these figures are of the model before it had seen the ", validation_set.size(),
                                  " held-out samples; the final model was then fitted on those too"));
  measured.is_before_refit = true;
  co_await refit(pause);
  report = std::move(measured);
}

Future<Report> Job::Impl::assess_now(train::Pause pause) {
  check(!has_features || has_features(), "report: the model has not been fitted yet");
  const bool validates = validation_set.size() > 0;
  const train::Summary summary = trainer->summary();
  Numbers known;
  if (summary.status == "finished" || summary.status == "stopped_early") {
    for (const auto& [name, value] : summary.metrics) {
      if (name != "step" && name != "epoch" && name.starts_with("val_") == validates)
        known[name.substr(validates ? 4 : 0)] = value;
    }
  }
  constexpr int64_t kMostTrainingSamples = 2000;
  const std::string part = has_test_set ? "test" : validates ? "validation" : "training";
  Future<Report> assessing =
      assess(Pipeline(pipeline), validates ? validation_set : training_set.spread(kMostTrainingSamples), part,
             std::move(pause), known);
  Report made = co_await assessing;
  made.history = summary.history;
  co_return made;
}

void Job::Impl::make_loaders(data::DataLoaderOptions loading, int64_t default_steps,
                             std::optional<std::pair<int64_t, int64_t>> epoch_range) {
  batch_size = std::min(options.batch_size.value_or(loading.batch_size), training_set.size());
  loading.batch_size = batch_size;
  loading.shuffle = true;
  loading.drop_last = loading.drop_last || train::leaves_one(training_set.size(), batch_size);
  loading.device = default_device();
  loading.lengths = training_set.lengths;
  loader = std::make_unique<data::DataLoader>(*training_set.dataset, loading);
  if (validation_set.size() > 0) {
    validation_set =
        validation_set.lengths.empty() ? validation_set : validation_set.subset(validation_set.by_length());
    const data::DataLoaderOptions in_order{.batch_size = batch_size, .device = loading.device};
    validation_loader = std::make_unique<data::DataLoader>(*validation_set.dataset, in_order);
  }
  const int64_t steps_per_epoch = ceil_div(loader->size(), options.accumulate);
  if (!options.epochs && !options.steps && epoch_range) {
    options.epochs = std::clamp(ceil_div(default_steps, steps_per_epoch), epoch_range->first, epoch_range->second);
  }
  total_steps = options.epochs ? *options.epochs * steps_per_epoch : options.steps.value_or(default_steps);
  settings.insert({{"batch size", concat(batch_size)},
                   {"number of steps", concat(total_steps)},
                   {"number of held-out samples", concat(validation_set.size())}});
}

void Job::Impl::note_model(const std::string& data) {
  const Spec& spec = pipeline->spec;
  int64_t parameters = 0, trainable = 0;
  for (const Tensor& parameter : pipeline->trainable().parameters.values()) {
    parameters += parameter.numel();
    trainable += parameter.requires_grad() ? parameter.numel() : 0;
  }
  const std::string model_name = concat(spec.config->family().title, " of ", parameters, " parameters");
  const std::string share = trainable < parameters ? concat(trainable, " parameters of ") : "";
  notes.insert(notes.begin(), concat("training ", share, model_name, " on ", data));

  const std::string spec_fingerprint = Fingerprint().add(describe_for_checkpoint(spec)).text();
  settings.insert({{"model", concat(model_name, " ", spec.base_model, " ", spec_fingerprint)},
                   {"seed", concat(options.seed)},
                   {"accumulation", concat(options.accumulate)}});
  if (optimizer) settings.insert({"first learning rate", concat(optimizer->option(0, "lr"))});
  if (!is_first_recipe) {
    settings["recipe"] = "2";
    for (const auto& [name, fingerprint] : fingerprints) settings[concat(name, "'s fingerprint")] = fingerprint;
  }
  // The settings identify the model, in case another job takes it for its base.
  Fingerprint of_settings;
  for (const auto& [name, value] : settings) of_settings.add(value);
  pipeline->fingerprint = of_settings.text();
}

void Job::Impl::make_trainer(train::TrainerOptions training, const std::string& data) {
  if (options.precision != DType::float32) {
    pipeline->convert_frozen(options.precision);
    settings["precision"] = concat(options.precision);
  }
  note_model(data);
  const train::Model model = pipeline->trainable();
  training.epochs = options.epochs;
  if (!options.epochs) training.max_steps = total_steps;
  training.accumulate = options.accumulate;
  training.scheduler = schedule.get();
  training.metrics = pipeline->metrics_of(training_set);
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
  if (!step) step = [trained = pipeline](const data::Batch& batch) { return trained->step(batch); };
  if (refit && validation_loader) stages.after_steps = std::bind_front(&Impl::after_steps, this);
  // When the recipe runs again, the user may already have the trainer.
  if (trainer) {
    trainer->run().configure(model, *optimizer, *loader, step, training);
  } else {
    trainer = std::make_unique<train::Trainer>(model, *optimizer, *loader, step, training);
    trainer->run().before_load = [this](const io::Metadata& saved) { match_checkpoint(saved); };
    trainer->run().after_load = [this] {
      report.reset();
      if (replaced_) std::swap(*pipeline, *std::exchange(replaced_, nullptr));
    };
    trainer->run().read_data_for = read_data_for;
    trainer->run().settings_identify_data = settings_identify_data;
  }
  trainer->run().stages = stages;
}

Future<Report> Job::report() const {
  const std::shared_ptr<Impl> job = impl_;
  check(job->trainer != nullptr, "report: a described job has no data to measure on");
  if (job->report) co_return *job->report;
  Future<Report> assessing = job->assess_now(train::never_pause);
  Report made = co_await assessing;
  if (job->make_answers) made.answers = co_await job->make_answers();
  co_return made;
}

std::shared_ptr<train::Trainer> Job::trainer() const {
  check(impl_->trainer != nullptr, "trainer: a described job has no data, so give it to a federated coordinator");
  return {impl_, impl_->trainer.get()};
}

Pipeline Job::pipeline() const { return Pipeline(impl_->pipeline); }
std::vector<std::string> Job::notes() const { return impl_->notes; }
std::vector<int64_t> Job::validation_indices() const { return impl_->held_out; }

}  // namespace everygrad::tasks
