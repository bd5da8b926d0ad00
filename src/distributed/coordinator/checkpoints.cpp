// Saving a coordinator's state in a checkpoint, and resuming from one.
#include <cmath>
#include <functional>

#include "distributed/coordinator/run.h"
#include "distributed/wire/recipe.h"
#include "everygrad/module.h"
#include "nn/numbers.h"

namespace everygrad::distributed {
namespace {

using io::part_of;
using io::put;

/// A resumed run keeps these two options from the checkpoint, unless it sets them itself.
constexpr std::pair<const char*, std::optional<int64_t> CoordinatorOptions::*> kPersistentOptions[] = {
    {"min_workers", &CoordinatorOptions::min_workers}, {"quorum", &CoordinatorOptions::quorum}};

/// Checkpoints of the first release lack this setting, and all later ones have it.
constexpr const char* kLocalSteps = "number of local steps";

template <class T>
std::string text_of(const std::optional<T>& value) {
  return value ? concat(*value) : "not set";
}

/// Extracts the hyperparameters from an optimizer's state, as settings with readable names.
io::Metadata hyperparameters(const Numbers& state) {
  io::Metadata settings;
  for (const auto& [key, value] : part_of(state, "param_groups.")) {
    const size_t dot = key.find('.');
    settings[concat("optimizer's ", key.substr(dot + 1), " in group ", key.substr(0, dot))] = concat(value);
  }
  return settings;
}

/// True if a scheduler may change the hyperparameter of this name.
bool is_scheduled(const std::string& name) {
  return name.starts_with("optimizer's lr ") || name.starts_with("optimizer's momentum ") ||
         name.starts_with("optimizer's beta1 ");
}

/// A checkpoint's settings. The first release recorded fewer of them. For such a checkpoint, the missing settings are
/// recovered from its numbers where possible, and otherwise taken from `unrecorded`.
io::Metadata settings_in(const io::Checkpoint& checkpoint, const io::Metadata& unrecorded) {
  io::Metadata settings = checkpoint.settings;
  if (settings.contains(kLocalSteps)) return settings;
  const Numbers& numbers = checkpoint.numbers;
  for (const auto& [name, value] : hyperparameters(part_of(numbers, "optimizer."))) {
    if (!numbers.contains("scheduler.last_epoch") || !is_scheduled(name)) settings[name] = value;
  }
  if (nn::count_at(numbers, "coordinator.samples") > 0) settings["seed"] = concat(nn::count_at(numbers, "loader.seed"));
  settings.insert(unrecorded.begin(), unrecorded.end());
  return settings;
}

}  // namespace

void Coordinator::Run::record_hyperparameters() {
  hyperparameters_ = hyperparameters(optimizer_->state_dict().numbers);
}

io::Metadata Coordinator::Run::data_settings() const {
  io::Metadata settings = options.job ? settings_of(*options.job) : io::Metadata();
  settings["mode"] = options.mode;
  if (options.loader == nullptr) settings["batch size"] = concat(options.batch_size);
  if (options.loader != nullptr && options.loader->has_size()) settings["number of batches"] = concat(loader_->size());
  return settings;
}

io::Metadata Coordinator::Run::training_settings() const {
  io::Metadata settings = hyperparameters_;
  settings["seed"] = concat(options.seed);
  settings[kLocalSteps] = text_of(options.local_steps);
  settings["limit on a gradient's norm"] = text_of(options.max_grad_norm);
  settings["limit on an update's norm"] = text_of(options.max_update_norm);
  if (given_options_.local_lr && options.mode != "sync")
    settings["workers' first learning rate"] = concat(options.local_lr(0));
  return settings;
}

io::Metadata Coordinator::Run::settings() const {
  io::Metadata settings = data_settings();
  settings.merge(training_settings());
  if (options.secure) settings["secure aggregation"] = "on";
  if (options.proximal_mu > 0) settings["proximal term"] = concat(options.proximal_mu);
  if (options.validation_split.value_or(0) > 0)
    settings["share that sites hold out"] = text_of(options.validation_split);
  if (options.epsilon) {
    settings.insert({{"epsilon", text_of(options.epsilon)},
                     {"delta", concat(options.delta)},
                     {"noise multiplier", text_of(options.noise_multiplier)}});
  }
  return settings;
}

Future<> Coordinator::Run::save_checkpoint() {
  // Weights that have diverged must be neither saved nor returned as the result, so check them even if there is no
  // storage.
  for (size_t i = 0; i < layout_.parameters; ++i) {
    const TensorInfo& info = layout_.tensors[i];
    const io::Bytes values = tensors.at(info.name).read_bytes().get();
    check(std::isfinite(squared_norm(Encoding::raw, values, info.count())), "the weight ", info.describe(),
          " is not finite at step ", step_, "; the learning rate may be too high");
  }
  if (!options.storage.save || options.group.rank != 0) co_return;
  io::Checkpoint checkpoint{.history = history.entries(), .settings = settings()};
  put(checkpoint.tensors, "model.", tensors);
  io::put_optimization(checkpoint, *optimizer_, options.scheduler);
  Numbers& numbers = checkpoint.numbers;
  put(numbers, "loader.", loader_state_);
  put(numbers, "frozen.", frozen_);
  put(numbers, "data.", data_);
  put(numbers, "coordinator.",
      {{"round", static_cast<double>(round_)},
       {"step", static_cast<double>(step_)},
       {"samples", static_cast<double>(samples_)},
       {"samples_seen", static_cast<double>(samples_seen_)},
       {"parameters", static_cast<double>(layout_.parameters)}});
  if (options.epsilon) {
    put(numbers, "accountant.",
        {{"releases", static_cast<double>(releases_)}, {"noise_multiplier", options.noise_multiplier.value()}});
  }
  for (const auto& [name, count] : kPersistentOptions) {
    if (options.*count) numbers[concat("coordinator.", name)] = static_cast<double>(*(options.*count));
  }
  // A checkpoint does not keep its tensors in order, so record each tensor's index in the layout.
  for (size_t i = 0; i < layout_.tensors.size(); ++i)
    numbers["place." + layout_.tensors[i].name] = static_cast<double>(i);

  const std::string name = "last";
  const io::Bytes bytes = io::save_checkpoint(checkpoint).get();
  co_await wait_for(options.storage.save(name, bytes));
  saved_at_ = registry.now();
  emit({.type = "checkpoint", .name = name});
}

Future<std::optional<io::Checkpoint>> Coordinator::Run::read_checkpoint() {
  if (!options.storage.load || options.mode == "tasks") co_return std::nullopt;
  const std::string name = "last";
  const std::optional<io::Bytes> bytes = co_await wait_for(options.storage.load(name));
  if (!bytes) co_return std::nullopt;
  const Call call("the checkpoint");
  co_return io::load_checkpoint(*bytes, {device_});
}

void Coordinator::Run::take_saved_tensors(const io::Checkpoint& checkpoint) {
  const Numbers indices = part_of(checkpoint.numbers, "place.");
  const StateDict weights = part_of(checkpoint.tensors, "model.");
  std::map<int64_t, std::string> names;
  for (const auto& [key, tensor] : weights) names[nn::count_at(indices, key)] = key;
  StateDict ordered;
  for (const auto& [index, key] : names) {
    ordered.set(key, weights.at(key));
    layout_.tensors.push_back(TensorInfo::of(key, weights.at(key)));
  }
  layout_.parameters = nn::count_at(checkpoint.numbers, "coordinator.parameters");
  check(layout_.parameters > 0 && layout_.parameters <= ordered.size(), "its parameters are missing");
  take_tensors(ordered);
}

void Coordinator::Run::check_same_run(const io::Checkpoint& checkpoint) {
  io::Metadata saved = settings_in(checkpoint, training_settings());
  // Check the mode first. A different mode changes most other settings, so the error should name the mode.
  io::check_same_settings({{"mode", saved["mode"]}}, {{"mode", options.mode}});
  // The optimizer may be the same object that the saved run used, with hyperparameters that have changed since its
  // start. Those changes are not a mismatch.
  io::Metadata latest = hyperparameters(part_of(checkpoint.numbers, "optimizer."));
  const bool has_stepped = options.scheduler != nullptr && options.scheduler->last_epoch() > 0;
  for (auto& [name, value] : hyperparameters_) {
    if (saved.contains(name) && (value == latest[name] || (has_stepped && is_scheduled(name)))) value = saved[name];
  }
  io::check_same_settings(saved, settings());

  const std::optional<std::string> other =
      sketch::first_changed_or_missing(part_of(checkpoint.numbers, "frozen."), frozen_);
  check(!other, "it is of another run: its frozen weights differ from this one's, in \"", other.value_or(""), "\"");
  check(!sketch::first_changed(part_of(checkpoint.numbers, "data."), data_),
        "it is of another run: its samples or labels differ from this one's");
}

void Coordinator::Run::resume(const io::Checkpoint& checkpoint) {
  const Call call("the checkpoint");
  const Numbers own = part_of(checkpoint.numbers, "coordinator.");
  check(!own.empty(), "it is of another run: no coordinator saved it");
  if (tensors.empty()) take_saved_tensors(checkpoint);
  // The noise stays as it was, even if the run is now to be longer.
  const Numbers accountant = part_of(checkpoint.numbers, "accountant.");
  if (options.epsilon && !given_options_.noise_multiplier && !accountant.empty())
    options.noise_multiplier = nn::number_at(accountant, "noise_multiplier");
  check_same_run(checkpoint);
  if (frozen_.empty()) frozen_ = part_of(checkpoint.numbers, "frozen.");
  if (data_.empty()) data_ = part_of(checkpoint.numbers, "data.");

  const int64_t samples = nn::count_at(own, "samples");
  if (samples > 0 && loader_ == nullptr) make_index_loader(samples);
  nn::load_state_dict(tensors, part_of(checkpoint.tensors, "model."));
  io::load_optimization(checkpoint, *optimizer_, options.scheduler);
  loader_state_ = part_of(checkpoint.numbers, "loader.");
  if (loader_ != nullptr) loader_->load_state_dict(loader_state_);
  round_ = nn::count_at(own, "round");
  first_round_ = round_;
  step_ = nn::count_at(own, "step");
  if (own.contains("samples_seen")) samples_seen_ = nn::count_at(own, "samples_seen");
  history.load(checkpoint.history);
  if (options.epsilon) {
    most_releases_ = most_releases(options);
    releases_ = nn::count_at(accountant, "releases");
    lost_releases_ = releases_ - step_;
  }
  for (const auto& [name, count] : kPersistentOptions) {
    if (!(options.*count) && own.contains(name)) options.*count = nn::count_at(own, name);
  }
}

Future<> Coordinator::Run::check_group_agrees() {
  if (options.group.size == 1) co_return;
  std::string all;
  for (const auto& [name, value] : settings()) all += concat(name, "=", value, "\n");
  // A group can only sum floats, so split the hash into bytes, whose sums are exact.
  const size_t hash = std::hash<std::string>()(all);
  std::vector<float> own;
  for (int shift = 0; shift < 32; shift += 8) own.push_back(static_cast<float>(hash >> shift & 0xff));
  std::vector<float> sums = own;
  co_await all_reduce(sums);
  for (size_t i = 0; i < own.size(); ++i) {
    check(sums[i] == own[i] * static_cast<float>(options.group.size),
          "the coordinators of the group differ in their data or their settings; give all of them the same");
  }
}

}  // namespace everygrad::distributed
