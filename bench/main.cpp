// Times a matrix product and a whole training step of each model: upload the batch, forward, backward, Adam, read the
// loss, and wait for the device. Uses only the public API. main.mjs compares the results with other libraries.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

#include "device_flags.h"
#include "everygrad/everygrad.h"

namespace {

namespace eg = everygrad;
using Json = nlohmann::ordered_json;
using Clock = std::chrono::steady_clock;

constexpr const char* kWorkloads =
#include "workloads.inc"
    ;

constexpr int kProfiledSteps = 10;

struct Settings {
  double seconds = 2;
  /// The number of profile rows to print.
  int64_t profile_lines = 0;
  /// The folder for Chrome traces. Empty to write none.
  std::string trace_folder;
};

struct Timing {
  double first_ms;
  double median_ms;
  std::optional<eg::Profiler> profiler = {};
};

/// Times the first step, warms up for a quarter of `seconds`, and then takes the median step time over `seconds`.
Timing measure(const Settings& settings, const std::function<float()>& step) {
  const auto time_step = [&] {
    const auto start = Clock::now();
    if (!std::isfinite(step())) throw std::runtime_error("a step gave a result that is not finite");
    eg::synchronize().get();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  };
  const auto median_over = [&](double budget_ms) {
    std::vector<double> times;
    for (double spent = 0; spent < budget_ms || times.size() < 3; spent += times.back()) times.push_back(time_step());
    std::ranges::sort(times);
    return times[times.size() / 2];
  };
  const double first_ms = time_step();
  median_over(250 * settings.seconds);
  Timing timing{first_ms, median_over(1000 * settings.seconds)};
  if (settings.profile_lines > 0 || !settings.trace_folder.empty()) {
    timing.profiler.emplace();
    for (int i = 0; i < kProfiledSteps; ++i) time_step();
    timing.profiler->stop().get();
  }
  return timing;
}

/// Times training on `example` with random labels. Each step uploads the batch from the host.
template <class Model>
Timing measure_training(const Settings& settings, Model&& model, const eg::Tensor& example,
                        const eg::Shape& label_shape, int64_t classes) {
  const std::vector<std::byte> inputs = example.read_bytes().get();
  const std::vector<int32_t> labels = eg::randint(classes, label_shape).to_vector<int32_t>();
  eg::optim::Adam adam(model.parameters(), {.lr = 1e-3});
  return measure(settings, [&] {
    adam.zero_grad();
    const eg::Tensor loss =
        eg::cross_entropy(model.forward(eg::from_bytes(inputs, example.dtype(), example.shape())).flatten(0, -2),
                          eg::tensor(labels, labels.size()));
    loss.backward();
    adam.step();
    return loss.item<float>();
  });
}

Timing measure_workload(const Settings& settings, const Json& workload) {
  const auto size = [&](const char* name) { return workload.at(name).get<int64_t>(); };
  const std::string name = workload.at("name");
  if (name == "matmul") {
    const eg::Tensor a = eg::randn({size("size"), size("size")});
    const eg::Tensor b = eg::randn(a.shape());
    return measure(settings, [&] {
      const eg::Tensor product = a.matmul(b);
      eg::synchronize().get();
      return product.select(0, 0).select(0, 0).item<float>();
    });
  }
  const int64_t batch = size("batch");
  if (name == "mlp") {
    return measure_training(settings, eg::models::MLP({.hidden_features = {size("width"), size("width")}}),
                            eg::randn({batch, 784}), batch, 10);
  }
  if (name == "cnn") return measure_training(settings, eg::models::CNN(), eg::randn({batch, 1, 28, 28}), batch, 10);
  if (name == "resnet18") {
    return measure_training(settings, eg::models::ResNet18({.num_classes = 10, .small_images = true}),
                            eg::randn({batch, 3, size("side"), size("side")}), batch, 10);
  }
  if (name != "gpt") throw std::runtime_error("there is no workload named " + name);
  const eg::Shape tokens = {batch, size("context")};
  eg::models::GPT gpt({.block_size = size("context"),
                       .vocab_size = size("vocab"),
                       .n_layer = size("layers"),
                       .n_head = size("heads"),
                       .n_embd = size("width"),
                       .tie_weights = false,
                       .lm_head_bias = true,
                       .approximate = "tanh"});
  return measure_training(settings, gpt, eg::randint(size("vocab"), tokens), tokens, size("vocab"));
}

}  // namespace

int main(int argc, char** argv) try {
  std::string only;
  std::string sizes = "cpu";
  std::vector<std::string> changes;
  eg::DeviceOptions options{.kind = eg::DeviceKind::cpu};
  Settings settings;
  bool json = false;
  CLI::App app("Times a matrix product, and a whole training step of four models.", "everygrad-bench");
  app.add_option("--only", only, "Run the workloads whose names match")->type_name("REGEX");
  eg::cli::add_device_flags(app, options);
  app.add_option("--sizes", sizes, "The sizes in workloads.json to use")->check(CLI::IsMember({"cpu", "gpu"}));
  app.add_option("--set", changes, "Change a size wherever it occurs, as in batch=37")->type_name("NAME=N");
  app.add_option("--seconds", settings.seconds, "How long to time each workload")->check(CLI::PositiveNumber);
  app.add_option("--profile", settings.profile_lines, "Print the slowest kernels of ten steps")->type_name("LINES");
  app.add_option("--trace", settings.trace_folder, "Write a Chrome trace of ten steps, as WORKLOAD.json")
      ->check(CLI::ExistingDirectory);
  app.add_flag("--json", json, "Print each result as a line of JSON");
  CLI11_PARSE(app, argc, argv);

  Json workloads = Json::parse(kWorkloads).at(sizes);
  for (const std::string& change : changes) {
    std::smatch parts;
    const auto has_size = [&](const Json& workload) { return workload.contains(parts.str(1)); };
    if (!std::regex_match(change, parts, std::regex("([a-z]+)=([1-9][0-9]{0,8})")) ||
        std::none_of(workloads.begin(), workloads.end(), has_size)) {
      throw std::runtime_error("--set needs a size from workloads.json and a positive number, not " + change);
    }
    for (Json& workload : workloads) {
      if (has_size(workload)) workload[parts.str(1)] = std::stoi(parts.str(2));
    }
  }

  const eg::Device device = eg::cli::open_device(app, options);
  eg::set_default_device(device);
  bool any = false;
  for (const Json& workload : workloads) {
    const std::string name = workload.at("name");
    if (!std::regex_search(name, std::regex(only))) continue;
    if (!std::exchange(any, true) && !json) {
      std::printf("%s\n%-10s %12s %12s\n", device.name().c_str(), "workload", "ms a step", "first step");
    }
    eg::manual_seed(0);
    const auto [first_ms, ms, profiler] = measure_workload(settings, workload);
    device.empty_cache();
    const std::string profile = profiler && settings.profile_lines > 0 ? profiler->table(settings.profile_lines) : "";
    if (json) {
      const Json line = {{"workload", name},
                         {"device", device.name()},
                         {"first_ms", first_ms},
                         {"ms", ms},
                         {"peak_bytes", device.memory().peak_bytes},
                         {"profile", profile}};
      std::puts(line.dump().c_str());
    } else {
      std::printf("%-10s %12.2f %12.1f\n%s", name.c_str(), ms, first_ms, profile.c_str());
    }
    std::fflush(stdout);
    if (profiler && !settings.trace_folder.empty()) {
      const std::string path = settings.trace_folder + "/" + name + ".json";
      if (!(std::ofstream(path) << profiler->chrome_trace() << std::flush))
        throw std::runtime_error("cannot write " + path);
    }
  }
  if (!any) throw std::runtime_error("no workload matches " + only);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "everygrad-bench: %s\n", error.what());
  return 1;
}
