// Times a matrix product and a whole training step of each model: upload the batch, forward, backward, Adam, read the
// loss, and wait for the device. Uses only the public API. main.mjs compares the results with other libraries.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>
#include <regex>

#include "device_flags.h"
#include "everygrad/everygrad.h"
#include "llama.h"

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
  /// The dtype for autocast, for the factors of the matrix product, and for the Llama's frozen weights.
  std::optional<eg::DType> precision;
  /// The bits that the Llama's frozen weights are quantized to, or 0.
  int64_t bits = 0;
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

/// A model as a training step sees it.
struct Training {
  std::vector<eg::Tensor> parameters;
  std::function<eg::Tensor(const eg::Tensor& input, const eg::Tensor& labels)> loss;
};

/// Times training on `example` with random labels. Each step uploads the batch from the host.
Timing measure_training(const Settings& settings, const Training& training, const eg::Tensor& example, int64_t rows,
                        int64_t classes) {
  const std::vector<std::byte> inputs = example.read_bytes().get();
  const std::vector<int32_t> labels = eg::randint(classes, rows).to_vector<int32_t>();
  eg::optim::Adam adam(training.parameters, {.lr = 1e-3});
  eg::amp::GradScaler scaler({.init_scale = 1024, .enabled = settings.precision == eg::DType::float16});
  const auto forward = [&] {
    const eg::AutocastGuard autocast(settings.precision);
    return training.loss(eg::from_bytes(inputs, example.dtype(), example.shape()), eg::tensor(labels, labels.size()));
  };
  return measure(settings, [&] {
    adam.zero_grad();
    const eg::Tensor loss = forward();
    scaler.scale(loss).backward();
    scaler.step(adam);
    scaler.update();
    return loss.item<float>();
  });
}

/// Trains all of a model that returns logits.
template <class Model>
Training classify_with(Model& model) {
  return {model.parameters(), [&model](const eg::Tensor& input, const eg::Tensor& labels) {
            return eg::cross_entropy(model.forward(input).flatten(0, -2), labels);
          }};
}

/// Classifies sequences of [steps, batch, inputs] by a GRU's last state.
class SequenceClassifier : public eg::nn::Module {
 public:
  SequenceClassifier(int64_t inputs, int64_t hidden) : gru_(inputs, hidden), head_(hidden, 10) {
    register_module("gru", gru_);
    register_module("head", head_);
  }

  eg::Tensor forward(const eg::Tensor& input) { return head_.forward(gru_.forward(input).state.select(0, 0)); }

 private:
  eg::nn::GRU gru_;
  eg::nn::Linear head_;
};

/// Times LoRA on every projection of a Llama, whose own weights are frozen.
Timing measure_llama(const Settings& settings, const eg::bench::LlamaSizes& sizes, int64_t batch) {
  eg::bench::Llama llama(sizes);
  if (settings.precision) llama.to(*settings.precision);
  if (settings.bits != 0) eg::nn::quantize(llama, {.bits = settings.bits});
  const eg::nn::LoRA lora(llama, {.r = 16, .lora_alpha = 32});
  Training training{lora.parameters(), std::bind_front(&eg::bench::Llama::loss, &llama)};
  std::erase_if(training.parameters, [](const eg::Tensor& parameter) { return !parameter.requires_grad(); });
  const eg::Tensor tokens = eg::randint(sizes.vocab, {batch, sizes.context});
  return measure_training(settings, training, tokens, tokens.numel(), sizes.vocab);
}

Timing measure_workload(const Settings& settings, const Json& workload) {
  const auto size = [&](const char* name) { return workload.at(name).get<int64_t>(); };
  const std::string name = workload.at("name");
  if (name == "matmul") {
    const eg::Tensor a = eg::randn({size("size"), size("size")}).to(settings.precision.value_or(eg::DType::float32));
    const eg::Tensor b = eg::randn(a.shape()).to(a.dtype());
    return measure(settings, [&] {
      const eg::Tensor product = a.matmul(b);
      eg::synchronize().get();
      return product.select(0, 0).select(0, 0).item<float>();
    });
  }
  const int64_t batch = size("batch");
  const auto classify = [&](auto&& model, const eg::Shape& input_shape) {
    return measure_training(settings, classify_with(model), eg::randn(input_shape), batch, 10);
  };
  if (name == "mlp")
    return classify(eg::models::MLP({.hidden_features = {size("width"), size("width")}}), {batch, 784});
  if (name == "cnn") return classify(eg::models::CNN(), {batch, 1, 28, 28});
  if (name == "resnet18") {
    return classify(eg::models::ResNet18({.num_classes = 10, .small_images = true}),
                    {batch, 3, size("side"), size("side")});
  }
  if (name == "gru") {
    return classify(SequenceClassifier(size("inputs"), size("hidden")), {size("steps"), batch, size("inputs")});
  }
  if (name == "llama") {
    const eg::bench::LlamaSizes sizes{.context = size("context"),
                                      .layers = size("layers"),
                                      .heads = size("heads"),
                                      .kv_heads = size("kv_heads"),
                                      .width = size("width"),
                                      .hidden = size("hidden"),
                                      .vocab = size("vocab")};
    return measure_llama(settings, sizes, batch);
  }
  if (name != "gpt") throw std::runtime_error("there is no workload named " + name);
  eg::models::GPT gpt({.block_size = size("context"),
                       .vocab_size = size("vocab"),
                       .n_layer = size("layers"),
                       .n_head = size("heads"),
                       .n_embd = size("width"),
                       .tie_weights = false,
                       .lm_head_bias = true,
                       .approximate = "tanh"});
  const eg::Tensor tokens = eg::randint(size("vocab"), {batch, size("context")});
  return measure_training(settings, classify_with(gpt), tokens, tokens.numel(), size("vocab"));
}

}  // namespace

int main(int argc, char** argv) try {
  std::string only;
  std::string sizes = "cpu";
  std::vector<std::string> changes;
  eg::DeviceOptions options{.kind = eg::DeviceKind::cpu};
  Settings settings;
  bool json = false;
  CLI::App app("Times a matrix product, and a whole training step of six models.", "everygrad-bench");
  app.add_option("--only", only, "Run the workloads whose names match")->type_name("REGEX");
  eg::cli::add_device_flags(app, options);
  app.add_option("--sizes", sizes, "The sizes in workloads.json to use")->check(CLI::IsMember({"cpu", "gpu"}));
  app.add_option("--set", changes, "Change a size wherever it occurs, as in batch=37")->type_name("NAME=N");
  const auto set_precision = [&](const std::string& name) {
    settings.precision = name == "float16" ? eg::DType::float16 : eg::DType::bfloat16;
  };
  app.add_option_function<std::string>("--precision", set_precision, "Train in mixed precision")
      ->check(CLI::IsMember({"float16", "bfloat16"}));
  app.add_option("--bits", settings.bits, "Quantize the frozen weights of llama")->check(CLI::IsMember({8, 4}));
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
    if (!std::regex_match(change, parts, std::regex("([a-z_]+)=([1-9][0-9]{0,8})")) ||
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
