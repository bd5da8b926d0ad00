// The flags that choose a device, for the everygrad command and for the benchmark.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "everygrad/device.h"
#include "graph/opening.h"
#include "platform/environment.h"

namespace everygrad::cli {

/// Adds a flag that takes the name of one of `choices`. The value "auto" leaves `chosen` empty.
template <class Choice>
void add_choice(CLI::App& command, const char* flag, std::optional<Choice>& chosen, const std::vector<Choice>& choices,
                const char* help) {
  std::vector<std::string> names = {"auto"};
  for (const Choice choice : choices) names.emplace_back(to_string(choice));
  const auto choose = [&chosen, choices](const std::string& name) {
    chosen.reset();
    for (const Choice choice : choices) {
      if (to_string(choice) == name) chosen = choice;
    }
  };
  command.add_option_function<std::string>(flag, choose, help)
      ->check(CLI::IsMember(names))
      ->type_name("NAME")
      ->default_str(std::string(chosen ? to_string(*chosen) : "auto"))
      ->group("Device");
}

inline void add_threads_flag(CLI::App& command, DeviceOptions& options) {
  command.add_option("--threads", options.threads, "CPU threads; 0 is one for each core")
      ->check(CLI::Range(0, graph::kMaxThreads).description(""))
      ->type_name("N")
      ->group("Device");
}

inline void add_device_flags(CLI::App& command, DeviceOptions& options) {
  using enum GraphicsApi;
  add_choice(command, "--device", options.kind, {DeviceKind::cpu, DeviceKind::webgpu},
             "Where to run; auto is the fastest there is");
  add_choice(command, "--api", options.api, {vulkan, metal, d3d12, opengl}, "What WebGPU runs on");
  command.add_option("--adapter", options.adapter, "Part of a name that `everygrad devices` lists")
      ->type_name("NAME")
      ->group("Device");
  command.add_flag("!--no-autotune", options.autotune, "Keep WebGPU's default matrix kernels")->group("Device");
  add_threads_flag(command, options);
}

/// Opens the device that the flags select. --api and --adapter imply WebGPU, unless --device names another device.
inline Device open_device(const CLI::App& command, DeviceOptions options) {
  const bool has_explicit_kind = command.count("--device") > 0 && options.kind;
  if (!has_explicit_kind && (options.api || !options.adapter.empty())) options.kind = DeviceKind::webgpu;
  options.cache = platform::user_cache();
  return Device::open(options);
}

}  // namespace everygrad::cli
