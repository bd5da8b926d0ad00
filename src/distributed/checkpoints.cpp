// What of a coordinator goes into a checkpoint, and how it comes back.
#include "distributed/recipe.h"
#include "distributed/run.h"
#include "everygrad/module.h"
#include "io/checkpoint.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

using io::part_of;
using io::put;

io::Metadata Coordinator::Run::settings() const {
  io::Metadata settings = options.job ? settings_of(*options.job) : io::Metadata();
  settings["mode"] = options.mode;
  if (options.loader == nullptr) settings["batch size"] = concat(options.batch_size);
  if (options.loader != nullptr && options.loader->has_size()) settings["number of batches"] = concat(loader_->size());
  return settings;
}

Future<> Coordinator::Run::store() {
  if (!options.storage.save || options.group.rank != 0) co_return;
  io::Checkpoint checkpoint{.settings = settings()};
  put(checkpoint.tensors, "model.", tensors);
  io::put_optimization(checkpoint, *optimizer_, options.scheduler);
  Numbers& numbers = checkpoint.numbers;
  put(numbers, "loader.", position_);
  put(numbers, "coordinator.",
      {{"round", static_cast<double>(round_)},
       {"step", static_cast<double>(step_)},
       {"samples", static_cast<double>(samples_)},
       {"parameters", static_cast<double>(layout_.parameters)}});
  // A file does not keep its tensors in order.
  for (size_t i = 0; i < layout_.forms.size(); ++i) numbers["place." + layout_.forms[i].name] = static_cast<double>(i);

  const std::string name = "last";
  const io::Bytes bytes = io::save_checkpoint(checkpoint).get();
  co_await wait_for(options.storage.save(name, bytes));
  stored_at_ = crew.now();
  tell({.type = "checkpoint", .name = name});
}

Future<> Coordinator::Run::resume() {
  if (!options.storage.load || options.mode == "tasks") co_return;
  const std::string name = "last";
  const std::optional<io::Bytes> bytes = co_await wait_for(options.storage.load(name));
  if (!bytes) co_return;

  const Call call("the checkpoint");
  const io::Checkpoint checkpoint = io::load_checkpoint(*bytes, {device_});
  io::check_same_settings(checkpoint.settings, settings());
  const Numbers own = part_of(checkpoint.numbers, "coordinator."), places = part_of(checkpoint.numbers, "place.");
  const StateDict weights = part_of(checkpoint.tensors, "model.");
  if (tensors.empty()) {
    std::map<int64_t, std::string> names;
    for (const auto& [key, tensor] : weights) names[nn::count_at(places, key)] = key;
    StateDict ordered;
    for (const auto& [place, key] : names) {
      ordered.set(key, weights.at(key));
      layout_.forms.push_back(Form::of(key, weights.at(key)));
    }
    layout_.parameters = nn::count_at(own, "parameters");
    check(layout_.parameters > 0 && layout_.parameters <= ordered.size(), "its parameters are missing");
    take_tensors(ordered);
  }
  if (const int64_t samples = nn::count_at(own, "samples"); samples > 0 && loader_ == nullptr) count_samples(samples);
  nn::load_state_dict(tensors, weights);
  io::load_optimization(checkpoint, *optimizer_, options.scheduler);
  position_ = part_of(checkpoint.numbers, "loader.");
  if (loader_ != nullptr) loader_->load_state_dict(position_);
  round_ = nn::count_at(own, "round");
  step_ = nn::count_at(own, "step");
}

}  // namespace everygrad::distributed
