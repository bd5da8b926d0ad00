#include "tasks/job.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/fingerprint.h"
#include "base/integers.h"
#include "train/run.h"
#include "train/steps.h"

namespace everygrad::tasks {

Job::Parts::Parts(JobOptions given) : options(std::move(given)), random{.seed = static_cast<uint64_t>(options.seed)} {
  constexpr int64_t kMost = 1'000'000'000;
  for (const auto& [name, count] : {std::pair{"epochs", options.epochs},
                                    {"steps", options.steps},
                                    {"batch_size", options.batch_size},
                                    {"accumulate", options.accumulate}}) {
    check(count.value_or(1) > 0 && count.value_or(1) <= kMost, name, " must be from 1 to ", kMost);
  }
  check(!options.epochs || !options.steps, "give epochs or steps, not both");
  check(options.validation_split.value_or(0) >= 0 && options.validation_split.value_or(0) < 1,
        "validation_split must be at least 0, and below 1");
}

void Job::Parts::start(std::function<void(Parts&)> recipe) {
  make_ = [this, recipe = std::move(recipe), given = options, first = random] {
    options = given;
    random = first;
    notes.clear();
    settings.clear();
    held_out.clear();
    validation_loader = nullptr;
    validation_set = nullptr;
    const RandomGuard seeded(random);
    recipe(*this);
  };
  make_();
}

bool is_of_first_recipe(const io::Metadata& settings) {
  return settings.contains("number of held-out samples") && !settings.contains("recipe");
}

void Job::Parts::match_checkpoint(const io::Metadata& saved) {
  if (std::exchange(is_first_recipe, is_of_first_recipe(saved)) != is_of_first_recipe(saved)) make_();
}

void Job::Parts::set_pipeline(Pipeline::Parts made) {
  if (pipeline) {
    *pipeline = std::move(made);
  } else {
    pipeline = std::make_shared<Pipeline::Parts>(std::move(made));
  }
}

int64_t Job::Parts::held_out_count(int64_t size, double share) const {
  const double count = std::ceil(options.validation_split.value_or(share) * static_cast<double>(size));
  return std::min(static_cast<int64_t>(count), size - 1);
}

void Job::Parts::hold_out(std::shared_ptr<data::Dataset> all, const Split& split) {
  whole = training_set = std::move(all);
  if (split.held_out.empty()) return;
  held_out = split.held_out;
  std::ranges::sort(held_out);
  training_set = std::make_shared<data::Subset>(*whole, split.training);
  validation_set = std::make_shared<data::Subset>(*whole, held_out);
}

void Job::Parts::load(data::DataLoaderOptions loading, int64_t steps,
                      std::optional<std::pair<int64_t, int64_t>> epochs) {
  batch_size = loading.batch_size = std::min(options.batch_size.value_or(loading.batch_size), training_set->size());
  loading.shuffle = true;
  loading.drop_last = loading.drop_last || train::leaves_one(training_set->size(), loading.batch_size);
  loading.device = default_device();
  loader = std::make_unique<data::DataLoader>(*training_set, loading);
  if (validation_set) {
    const data::DataLoaderOptions plain{.batch_size = loading.batch_size, .device = loading.device};
    validation_loader = std::make_unique<data::DataLoader>(*validation_set, plain);
  }
  const int64_t each = ceil_div(loader->size(), options.accumulate);
  if (!options.epochs && !options.steps && epochs)
    options.epochs = std::clamp(ceil_div(steps, each), epochs->first, epochs->second);
  total_steps = options.epochs ? *options.epochs * each : options.steps.value_or(steps);
  settings.insert({{"batch size", concat(loading.batch_size)},
                   {"number of steps", concat(total_steps)},
                   {"number of held-out samples", concat(validation_set ? validation_set->size() : 0)}});
}

void Job::Parts::finish(train::TrainerOptions training, const std::string& data) {
  constexpr const char* kNames[] = {"an MLP", "a CNN", "a ResNet-18", "a GPT"};
  const train::Model model = pipeline->trained();
  int64_t all = 0, trained = 0;
  for (const Tensor& parameter : model.parameters.values()) {
    all += parameter.numel();
    trained += parameter.requires_grad() ? parameter.numel() : 0;
  }
  const std::string what = concat(kNames[pipeline->spec.architecture.index()], " of ", all, " parameters");
  notes.insert(notes.begin(),
               concat("training ", trained < all ? concat(trained, " parameters of ") : "", what, " on ", data));

  settings.insert({{"model", concat(what, " ", pipeline->spec.base_model, " ",
                                    Fingerprint().add(describe_for_resuming(pipeline->spec)).text())},
                   {"seed", concat(options.seed)},
                   {"accumulation", concat(options.accumulate)},
                   {"first learning rate", concat(optimizer->option(0, "lr"))}});
  if (!is_first_recipe) {
    settings["recipe"] = "2";
    for (const auto& [name, print] : identity) settings[concat(name, "'s fingerprint")] = print;
  }
  // Another job may take this one's model for its base.
  Fingerprint own;
  for (const auto& [name, value] : settings) own.add(value);
  pipeline->fingerprint = own.text();

  training.epochs = options.epochs;
  if (!options.epochs) training.max_steps = total_steps;
  training.accumulate = options.accumulate;
  training.scheduler = schedule.get();
  training.metrics = pipeline->metrics();
  training.validation = validation_loader.get();
  training.evaluate_first = training.evaluate_first && validation_loader;
  training.restore_best = training.restore_best && validation_loader;
  training.patience = options.patience;
  training.storage = options.storage;
  if (options.storage.save) training.checkpoint_seconds = options.checkpoint_seconds;
  training.save_frozen = false;
  training.settings = settings;
  training.group = options.group;
  max_grad_norm = training.max_grad_norm;
  evaluate_every = training.evaluate_every;
  const auto step = [parts = pipeline](const data::Batch& batch) { return parts->step(batch); };
  if (trainer) return trainer->run().configure(model, *optimizer, *loader, step, training);
  trainer = std::make_unique<train::Trainer>(model, *optimizer, *loader, step, training);
  trainer->run().before_load = [this](const io::Metadata& saved) { match_checkpoint(saved); };
  trainer->run().read_data_for = read_data_for;
  // Images of a user's own making come with no fingerprint.
  trainer->run().settings_identify_data = pipeline->spec.input() != "images" || identity.contains("data");
}

std::shared_ptr<train::Trainer> Job::trainer() const { return {parts_, parts_->trainer.get()}; }
Pipeline Job::pipeline() const { return Pipeline(parts_->pipeline); }
std::vector<std::string> Job::notes() const { return parts_->notes; }
std::vector<int64_t> Job::validation_indices() const { return parts_->held_out; }

}  // namespace everygrad::tasks
