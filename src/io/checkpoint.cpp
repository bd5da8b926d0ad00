#include "io/checkpoint.h"

#include <cmath>

#include "io/json.h"

namespace everygrad::io {
namespace {

constexpr const char* kFormat = "everygrad-checkpoint";
constexpr int kVersion = 1;

// JSON has no numbers for these three.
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

Future<Bytes> save_checkpoint(const Checkpoint& checkpoint) {
  Json state{{"numbers", to_json(checkpoint.numbers)}, {"history", Json::array()}, {"settings", Json::object()}};
  for (const Numbers& evaluation : checkpoint.history) state["history"].push_back(to_json(evaluation));
  for (const auto& [name, value] : checkpoint.settings) state["settings"][name] = value;
  return save_safetensors(checkpoint.tensors,
                          {{"format", kFormat}, {"version", concat(kVersion)}, {"state", dump(state)}});
}

Checkpoint load_checkpoint(std::span<const std::byte> bytes) {
  StoredFile file = parse_safetensors(bytes);
  check_version(file.metadata, kFormat, "a checkpoint", kVersion);
  return read_json("its state", file.metadata["state"], [&](const Json& state) {
    Checkpoint checkpoint{file.decode({}).tensors, to_numbers(state.at("numbers"))};
    for (const Json& evaluation : state.at("history")) checkpoint.history.push_back(to_numbers(evaluation));
    for (const auto& [name, value] : state.at("settings").get_ref<const Json::object_t&>()) {
      checkpoint.settings[name] = value.get<std::string>();
    }
    return checkpoint;
  });
}

}  // namespace everygrad::io
