#include "io/tensors/checkpoint.h"

#include <cmath>

#include "io/json.h"

namespace everygrad::io {
namespace {

constexpr const char* kFormat = "everygrad-checkpoint";
constexpr int kVersion = 1;

// Writes infinities and NaN as strings, because JSON has no numbers for them.
Json to_json(const Numbers& numbers) {
  Json object = Json::object();
  for (const auto& [name, number] : numbers) {
    object[name] = std::isfinite(number) ? Json(number) : Json(number > 0 ? "inf" : number < 0 ? "-inf" : "nan");
  }
  return object;
}

Numbers to_numbers(const Json& object) {
  Numbers numbers;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    numbers[name] = value == "inf"    ? INFINITY
                    : value == "-inf" ? -INFINITY
                    : value == "nan"  ? NAN
                                      : value.get<double>();
  }
  return numbers;
}

}  // namespace

void put(StateDict& all, std::string_view prefix, const StateDict& part) {
  for (const auto& [name, tensor] : part) all.set(concat(prefix, name), tensor);
}

void put(Numbers& all, std::string_view prefix, const Numbers& part) {
  for (const auto& [name, number] : part) all[concat(prefix, name)] = number;
}

StateDict part_of(const StateDict& all, std::string_view prefix) {
  StateDict part;
  for (const auto& [name, tensor] : all) {
    if (name.starts_with(prefix)) part.set(name.substr(prefix.size()), tensor);
  }
  return part;
}

Numbers part_of(const Numbers& all, std::string_view prefix) {
  Numbers part;
  for (const auto& [name, number] : all) {
    if (name.starts_with(prefix)) part[name.substr(prefix.size())] = number;
  }
  return part;
}

void put_optimization(Checkpoint& checkpoint, const optim::Optimizer& optimizer,
                      const optim::lr_scheduler::LRScheduler* scheduler) {
  const optim::OptimizerState state = optimizer.state_dict();
  put(checkpoint.tensors, "optimizer.", state.tensors);
  put(checkpoint.numbers, "optimizer.", state.numbers);
  if (scheduler != nullptr) put(checkpoint.numbers, "scheduler.", scheduler->state_dict());
}

void load_optimization(const Checkpoint& checkpoint, optim::Optimizer& optimizer,
                       optim::lr_scheduler::LRScheduler* scheduler) {
  const Numbers schedule = part_of(checkpoint.numbers, "scheduler.");
  check(schedule.empty() == (scheduler == nullptr), "only one of it and this run has a schedule");
  optimizer.load_state_dict({part_of(checkpoint.tensors, "optimizer."), part_of(checkpoint.numbers, "optimizer.")});
  if (scheduler != nullptr) scheduler->load_state_dict(schedule);
}

void check_same_settings(const Metadata& saved, const Metadata& own) {
  const auto at = [](const Metadata& settings, const std::string& name) {
    const auto found = settings.find(name);
    return found != settings.end() ? found->second : "not set";
  };
  for (const Metadata* settings : {&saved, &own}) {
    for (const auto& entry : *settings) {
      const std::string& name = entry.first;
      check(at(saved, name) == at(own, name), "it is of another run: its ", name, " is ", at(saved, name),
            ", and this one's ", at(own, name));
    }
  }
}

Future<Bytes> save_checkpoint(const Checkpoint& checkpoint) {
  Json state{{"numbers", to_json(checkpoint.numbers)}, {"history", Json::array()}, {"settings", Json::object()}};
  for (const Numbers& evaluation : checkpoint.history) state["history"].push_back(to_json(evaluation));
  for (const auto& [name, value] : checkpoint.settings) state["settings"][name] = value;
  for (const auto& [name, value] : checkpoint.identity) state["identity"][name] = value;
  return save_safetensors(checkpoint.tensors,
                          {{"format", kFormat}, {"version", concat(kVersion)}, {"state", dump(state)}});
}

namespace {

StoredFile parse_checkpoint(std::span<const std::byte> bytes) {
  StoredFile file = parse_safetensors(bytes);
  check_version(file.metadata, kFormat, "a checkpoint", kVersion);
  return file;
}

Metadata to_metadata(const Json& object) {
  Metadata metadata;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) metadata[name] = value.get<std::string>();
  return metadata;
}

}  // namespace

Checkpoint load_checkpoint(std::span<const std::byte> bytes, const LoadOptions& options) {
  StoredFile file = parse_checkpoint(bytes);
  return read_json("its state", file.metadata["state"], [&](const Json& state) {
    Checkpoint checkpoint{file.decode({.device = options.device, .keep_half = true}).tensors,
                          to_numbers(state.at("numbers"))};
    for (const Json& evaluation : state.at("history")) checkpoint.history.push_back(to_numbers(evaluation));
    checkpoint.settings = to_metadata(state.at("settings"));
    if (state.contains("identity")) checkpoint.identity = to_metadata(state.at("identity"));
    return checkpoint;
  });
}

Metadata load_checkpoint_settings(std::span<const std::byte> bytes) {
  const Call call("the checkpoint");
  return read_json("its state", parse_checkpoint(bytes).metadata["state"],
                   [](const Json& state) { return to_metadata(state.at("settings")); });
}

}  // namespace everygrad::io
