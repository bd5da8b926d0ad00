// The `everygrad` command's arguments and exit codes. docs/command-line.md describes it.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/check.h"
#include "commands.h"
#include "device_flags.h"
#include "everygrad/random.h"
#include "fashion_mnist.h"
#include "report.h"
#include "text.h"

namespace everygrad::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

/// Accepts numbers from `least` to `most`. Unlike CLI::Range it refuses NaN, and stays out of the help.
CLI::Validator between(double least, double most) {
  const auto complaint = [=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? "" : concat(text, " is not a number from ", least, " to ", most);
  };
  return {complaint, ""};
}

CLI::Option* add_count(CLI::App& command, const char* flag, int64_t& value, const char* help, double least = 1) {
  return command.add_option(flag, value, help)->check(between(least, 1e9))->type_name("N")->capture_default_str();
}

CLI::Option* add_data(CLI::App& command, std::string& folder) {
  return command.add_option("--data", folder, "A folder of IDX files named as MNIST's, in place of Fashion-MNIST")
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
      ->type_name("DIR");
}

void add_train_options(CLI::App& train, TrainSettings& settings) {
  train.add_option("--out", settings.out, "Where to save the weights: cnn.safetensors, or gpt.safetensors")
      ->type_name("FILE");
  train.add_option("--batch-size", settings.batch_size, "Samples in a step: 64 images, or 12 windows of text")
      ->check(between(1, 1e9))
      ->type_name("N");
  train.add_option("--lr", settings.lr, "The highest learning rate: 0.004, or 0.001 for text")->check(between(0, 1e9));

  CLI::Option* text = train.add_option("--text", settings.text, "Train a character GPT on this text")
                          ->check(CLI::Validator(CLI::ExistingFile).description(""))
                          ->type_name("FILE")
                          ->group("Text");
  for (CLI::Option* option :
       {add_data(train, settings.data), add_count(train, "--epochs", settings.epochs, "Passes over the images")}) {
    option->excludes(text)->group("Images");
  }
  for (CLI::Option* option : {
           add_count(train, "--steps", settings.steps, "Training steps"),
           add_count(train, "--context", settings.context, "Characters that the model sees at once"),
           add_count(train, "--layers", settings.layers, "Transformer blocks"),
           add_count(train, "--heads", settings.heads, "Attention heads, which divide the width"),
           add_count(train, "--width", settings.width, "The size of an embedding"),
           train.add_option("--dropout", settings.dropout, "The dropout probability")->check(between(0, 1)),
           add_count(train, "--sample", settings.sample, "Characters to generate at the end", 0),
       }) {
    option->group("Text");
  }
}

void train(const TrainSettings& settings) {
  if (!settings.text.empty()) {
    std::error_code absent;
    check(!std::filesystem::equivalent(settings.text, settings.out, absent), "--out would overwrite the text, ",
          settings.text);
    return train_language_model(read_text(settings.text), settings);
  }
  std::string folder = settings.data;
  try {
    if (folder.empty()) folder = obtain_fashion_mnist();
  } catch (const std::exception& error) {
    note(concat("Fashion-MNIST cannot be had: ", error.what(), "\ntraining the GPT on everygrad's own text instead"));
    return train_language_model(read_own_text(), settings);
  }
  train_classifier(folder, settings);
}

void list_devices() {
  const auto row = [](std::string_view kind, std::string_view api, const std::string& name) {
    std::printf("%-8s%-8s%s\n", std::string(kind).c_str(), std::string(api).c_str(), name.c_str());
  };
  row("DEVICE", "API", "NAME");
  try {
    for (const AdapterInfo& adapter : list_adapters().get()) {
      row("webgpu", adapter.api ? to_string(*adapter.api) : "-",
          adapter.name + (adapter.is_software ? ", in software" : ""));
    }
  } catch (const Error& error) {
    note(concat("there is no WebGPU: ", error.what()));
  }
  row("cpu", "-", Device::open({.kind = DeviceKind::cpu}).name());
  const Device best = Device::open();
  std::printf("\ndefault: %s\n", best.name().c_str());
  if (!best.reason().empty()) std::printf("passed over: %s\n", best.reason().c_str());
}

int run(int argc, char** argv) {
  CLI::App app("Trains neural networks.", "everygrad");
  app.set_version_flag("--version", "everygrad " EVERYGRAD_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit status: 0 on success, 1 when the work fails, 2 when the arguments are wrong.");
  DeviceOptions device;
  int64_t seed = 0;

  TrainSettings training;
  CLI::App& train_command = *app.add_subcommand("train", "Train a CNN on Fashion-MNIST, or a GPT on a text");
  train_command.add_option("--seed", seed, "Fixes the first weights and the order of the data")->type_name("N");

  EvaluateSettings evaluation;
  CLI::App& evaluate = *app.add_subcommand("evaluate", "Measure a saved CNN's accuracy on the test images");
  evaluate.add_option("weights", evaluation.weights, "A safetensors file")->required()->type_name("FILE");
  add_data(evaluate, evaluation.data);
  evaluate.add_option("--predictions", evaluation.predictions, "Write the class given to each image, one a line")
      ->type_name("FILE");

  for (CLI::App* command : {&train_command, &evaluate}) add_device_flags(*command, device);
  add_train_options(train_command, training);

  CLI::App& fetch = *app.add_subcommand("fetch", "Find or download a data set, and print its folder");
  fetch.add_option("name", "The data set")->required()->check(CLI::IsMember({"fashion-mnist"}));

  const CLI::App& devices = *app.add_subcommand("devices", "List the devices that --device and --adapter can name");

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command (train, evaluate, fetch or devices)");
    // These belong to --text. They are checked here, since CLI11 would repeat that on each line of the help.
    for (const CLI::Option* option : train_command.get_options()) {
      if (option->get_group() == "Text" && option->count() > 0 && training.text.empty()) {
        throw CLI::RequiresError(option->get_name(), "--text");
      }
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }

  if (fetch.parsed()) return std::puts(obtain_fashion_mnist().c_str()) >= 0 ? 0 : kFailed;
  if (devices.parsed()) {
    list_devices();
    return 0;
  }
  set_default_device(open_device(*app.get_subcommands()[0], device));
  manual_seed(seed);
  if (evaluate.parsed()) {
    evaluate_classifier(evaluation.data.empty() ? obtain_fashion_mnist() : evaluation.data, evaluation);
  } else {
    train(training);
  }
  return 0;
}

}  // namespace
}  // namespace everygrad::cli

int main(int argc, char** argv) try { return everygrad::cli::run(argc, argv); } catch (const std::exception& error) {
  everygrad::cli::note(everygrad::concat("everygrad: ", error.what()));
  return everygrad::cli::kFailed;
}
