// The `everygrad` command's arguments and exit codes. docs/command-line.md describes it.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/check.h"
#include "commands.h"
#include "device_flags.h"
#include "everygrad/random.h"
#include "fashion_mnist.h"
#include "flags.h"
#include "generate_flags.h"
#include "inputs.h"
#include "io/named.h"
#include "job_flags.h"
#include "platform/terminal.h"
#include "report.h"

#ifdef EVERYGRAD_HAS_NETWORK
#include "network/flags.h"
#endif

namespace everygrad::cli {
namespace {

constexpr int kFailed = 1, kWrongUsage = 2, kBadFile = 3, kNoDevice = 4, kSignalled = 128;

void print_error(int status, const char* message) {
  if (std::ferror(stdout) == 0) print({{"type", "error"}, {"status", status}, {"message", message}}, "");
}

/// The command and the files that it was given, for the message when memory runs out.
std::string command_summary = "the command";

void summarize_command(const CLI::App& command) {
  command_summary = command.get_name();
  for (const char* name : {"model", "file", "inputs", "--from", "--table", "--images", "--text", "--audio", "--chat"}) {
    const CLI::Option* option = command.get_option_no_throw(name);
    if (option == nullptr || option->results().empty()) continue;
    command_summary += concat(" ", name[0] == '-' ? concat(name, " ") : "", option->results()[0],
                              option->results().size() > 1 ? " and the rest" : "");
  }
}

int run(int argc, char** argv) {
  platform::prepare_streams();
  CLI::App app("Trains neural networks.", "everygrad");
  app.set_version_flag("--version", "everygrad " EVERYGRAD_VERSION);
  app.require_subcommand(0, 1);
  // On Windows too, an argument that begins with a slash is a path.
  app.allow_windows_style_options(false);
  app.footer(
      "Exit status: 0 on success, 1 when the work fails, 2 for wrong arguments, 3 for a file that cannot be read, "
      "written or used, 4 for a device that fails or has too little memory, and 130 after Ctrl-C.");
  DeviceOptions device;
  std::string model, lora, report;
  std::optional<DType> precision;
  const auto add_command = [&](const char* name, const char* help, bool computes, bool takes_model) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    if (takes_model) {
      Flags{command}
          .add("model", model, "",
               "A model file, a folder of a model or of adapters, or a name on the Hugging Face hub")
          ->required();
      add_precision_flag(command, precision, "Convert the model's weights to this dtype");
    }
    command.add_flag("--json", wants_json, "Print results, progress and errors as lines of JSON");
    if (computes) add_device_flags(command, device);
    return command;
  };

  TrainFlags training;
  CLI::App& train_command =
      add_command("train", "Train a model on a table, images, recordings, chats or a text", true, false);
  add_train_flags(train_command, training);

  DataFlags data;
  SampleFlags samples;
  std::string out, format, gguf_type;
  CLI::App& predict_command = add_command("predict", "Print a model's answers or transcripts, as CSV", true, true);
  CLI::App& embed_command = add_command("embed", "Print a vector for each text, picture or recording", true, true);
  for (CLI::App* command : {&predict_command, &embed_command}) {
    Flags{*command}
        .add("inputs", samples.inputs, "",
             "Tables, or files with a text on each line; or pictures, recordings, and folders of them")
        ->required();
    add_reading_flags(*command, samples.reading);
  }
  Flags{embed_command, "Table"}.add("--column", samples.column, "COLUMN", "The column that holds the texts");
  Flags{embed_command}.add("--out", out, "FILE.npy", "Write the vectors as one array");

  int64_t seed = 0;
  GenerateFlags generating, chatting{.options = {.max_new_tokens = 1024}};
  CLI::App& generate_command =
      add_command("generate", "Continue a text, or reply to a chat, with a language model", true, true);
  add_generate_flags(generate_command, generating, seed, false);
  CLI::App& chat_command = add_command("chat", "Talk with a language model", true, true);
  add_generate_flags(chat_command, chatting, seed, true);

  CLI::App& evaluate_command = add_command("evaluate", "Measure a model on labelled data", true, true);
  add_data_flags(evaluate_command, data);
  add_report_flag(evaluate_command, report);
  for (CLI::App* command : {&generate_command, &chat_command, &evaluate_command})
    Flags{*command}.path("--lora", lora, true, "A folder of adapters to add to the model");

  CLI::App& export_command = add_command(
      "export", "Write a model for ONNX, transformers or llama.cpp, or any file of tensors in another format", false,
      true);
  Flags{export_command}
      .add("--out", out, "FILE", "Its extension names the format. For transformers, a folder")
      ->required();
  Flags{export_command}
      .add("--format", format, "NAME", "In place of the extension")
      ->check(CLI::IsMember({"onnx", "safetensors", "npz", "npy", "distml", "gguf", "transformers"}));
  Flags{export_command}
      .add("--type", gguf_type, "NAME", "How GGUF holds the weights; by default Q8_0")
      ->check(CLI::IsMember({"F16", "Q8_0", "Q4_0"}));

  CLI::App& inspect_command =
      add_command("inspect", "List the names, shapes and dtypes in a file of tensors", false, false);
  Flags{inspect_command}
      .add("file", model, "", "safetensors, .pt, .bin, .onnx, .npy, .npz, DistML.js or IDX")
      ->required();

  CLI::App& fetch = add_command("fetch", "Find or download a data set, and print its folder", false, false);
  fetch.add_option("name", "The data set")->required()->check(CLI::IsMember({"fashion-mnist"}));
  const CLI::App& devices =
      add_command("devices", "List the devices that --device and --adapter can name", false, false);

#ifdef EVERYGRAD_HAS_NETWORK
  ServeFlags serving;
  CLI::App& serve_command =
      add_command("serve", "Coordinate a run that browsers and other machines join", false, false);
  add_job_flags(serve_command, serving.train);
  add_serve_flags(serve_command, serving);
  add_threads_flag(serve_command, device);

  WorkFlags working;
  CLI::App& work_command = add_command("work", "Lend this machine to such a run", true, false);
  add_work_flags(work_command, working);
  add_data_flags(work_command, working.data, "Data of its own, for federated averaging");
#endif

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
    check_task_flags(train_command, training);
    check_groups(evaluate_command, data);
#ifdef EVERYGRAD_HAS_NETWORK
    check_task_flags(serve_command, serving.train);
    check_groups(work_command, working.data);
    check_serve_flags(serve_command, serving);
#endif
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
    // Parsing may have stopped before it reached --json.
    wants_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    print_error(kWrongUsage, error.what());
    return kWrongUsage;
  }

  const CLI::App& command = *app.get_subcommands()[0];
  summarize_command(command);
  std::optional<Ranks> ranks;
  if (train_command.parsed() || command.get_name() == "serve") ranks.emplace(argv);
  if (ranks && device.threads == 0) device.threads = ranks->threads();
  if (command.get_option_no_throw("--device") != nullptr) set_default_device(open_device(command, device));
  manual_seed(seed + training.job.seed);
  int signal = train_command.parsed() ? train_model(training, *ranks) : 0;
#ifdef EVERYGRAD_HAS_NETWORK
  if (serve_command.parsed()) {
    set_default_device(Device::open({.kind = DeviceKind::cpu, .threads = device.threads}));
    signal = serve(serving, *ranks);
  }
  if (work_command.parsed()) signal = work(working);
#endif
  const DType dtype = precision.value_or(DType::float32);
  const auto open = [&](std::optional<int64_t> bits = {}) {
    const tasks::Pipeline base = open_model(model, dtype, bits);
    return lora.empty() ? base : base.with_adapter(io::open_folder(lora)).get();
  };
  if (predict_command.parsed()) predict(open(), samples);
  if (embed_command.parsed()) embed(open(), samples, out);
  if (generate_command.parsed()) generate(open(generating.bits), generating);
  if (chat_command.parsed()) chat(open(chatting.bits), chatting);
  if (evaluate_command.parsed()) evaluate(open(), data, report);
  if (export_command.parsed()) export_file(model, dtype, out, format, gguf_type);
  if (inspect_command.parsed()) inspect(model);
  if (devices.parsed()) list_devices();
  if (fetch.parsed()) {
    const std::string folder = obtain_fashion_mnist();
    print({{"folder", folder}}, folder + "\n");
  }
  return signal != 0 ? kSignalled + signal : 0;
}

int status_of(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error == nullptr) return kFailed;
  switch (error->kind()) {
    case ErrorKind::format:
    case ErrorKind::io: return kBadFile;
    case ErrorKind::device:
    case ErrorKind::out_of_memory: return kNoDevice;
    case ErrorKind::invalid_argument:
    case ErrorKind::out_of_range: break;
  }
  return kFailed;
}

int report_failure(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
    return report_failure(io::out_of_memory_for(command_summary));
  }
  is_quiet = false;
  note(concat("everygrad: ", failure.what()));
  const int status = status_of(failure);
  print_error(status, failure.what());
  return status;
}

}  // namespace
}  // namespace everygrad::cli

int main(int argc, char** argv) try { return everygrad::cli::run(argc, argv); } catch (const std::exception& error) {
  return everygrad::cli::report_failure(error);
}
