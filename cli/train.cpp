// `train`: a job, with its checkpoints beside the model file, and Ctrl-C to stop it.
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "fashion_mnist.h"
#include "inputs.h"
#include "io/named.h"
#include "progress.h"
#include "report.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;

/// Why a file cannot be written there, or nothing.
std::string obstacle(const fs::path& path) {
  std::error_code error;
  const auto status = fs::status(path, error);
  if (is_directory(status)) return "it is a folder";
  const auto needed = is_other(status) ? path : path.parent_path() / ".";
  return access(needed.c_str(), W_OK) == 0 ? "" : std::strerror(errno);
}

/// Where a run's model and checkpoints go. It is settled before training, so that no run is lost to a mistyped path.
struct Destination {
  explicit Destination(const TrainFlags& flags) : model(flags.out.empty() ? "model.safetensors" : flags.out) {
    std::error_code error;
    for (const std::string& input : {flags.data.table, flags.data.text}) {
      check(!fs::equivalent(input, model, error), "--out would overwrite the data, ", input);
    }
    if (!flags.save_lora.empty() && !fs::create_directories(flags.save_lora, error) && error) {
      fail(ErrorKind::io, "cannot make ", flags.save_lora, ": ", error.message());
    }
    if (const std::string why = obstacle(model); !why.empty()) {
      if (!flags.out.empty()) fail(ErrorKind::io, "cannot write ", model, ": ", why);
      note(concat("the model will not be saved, unless --out names another place: cannot write ", model, ": ", why));
      model.clear();
    } else if (!fs::is_other(model, error)) {
      checkpoints = model + ".checkpoints";
    }
    if (flags.restart) forget_checkpoints();
    const bool is_unfinished = !checkpoints.empty() && exists(checkpoints / "last.safetensors", error);
    check(flags.resume || !is_unfinished, checkpoints.string(),
          " holds a run that has not ended; add --resume to go on with it, or --restart to give it up");
    if (flags.resume && !is_unfinished) note("there is no checkpoint to resume from, so the run starts afresh");
  }

  void forget_checkpoints() const {
    std::error_code error;
    if (checkpoints.empty()) return;
    for (const char* name : {"last.safetensors", "best.safetensors", ""}) fs::remove(checkpoints / name, error);
  }

  std::string model;
  fs::path checkpoints;
};

/// While it lives, SIGINT and SIGTERM cancel a trainer. A second one ends the process.
class Interrupts {
 public:
  explicit Interrupts(train::Trainer& trainer) {
    trainer_ = &trainer;
    handle([](int signal) {
      received = signal;
      trainer_.load()->cancel();
    });
  }
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts() { handle(SIG_DFL); }

  static inline std::atomic<int> received = 0;

 private:
  static void handle(void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  }

  static inline std::atomic<train::Trainer*> trainer_ = nullptr;
};

/// Whether Fashion-MNIST is there, or has just been fetched.
bool has_default_images() {
  try {
    obtain_fashion_mnist();
    return true;
  } catch (const std::exception& error) {
    note(concat("Fashion-MNIST cannot be had: ", error.what(), "\ntraining the GPT on everygrad's own text instead"));
    return false;
  }
}

tasks::Job make_job(TrainFlags& flags) {
  const DataFlags& data = flags.data;
  if (!data.table.empty()) {
    const io::Table table = read_table(data.table, data.reading);
    return io::named(data.table, [&] { return tasks::table_job(table, flags.target, flags.table, flags.job); });
  }
  const std::string text = !data.text.empty()                             ? read_text(data.text)
                           : data.images.empty() && !has_default_images() ? read_own_text()
                                                                          : "";
  if (!flags.from.empty()) flags.text.base = flags.images.base = open_model(flags.from);
  if (!text.empty()) return tasks::text_job(text, flags.text, flags.job);
  io::ImageOptions reading = flags.images.base ? flags.images.base->image_options() : io::ImageOptions();
  if (flags.image_size) reading.size = *flags.image_size;
  return tasks::image_job(read_images(data.images, reading), flags.images, flags.job);
}

void save(const tasks::Pipeline& model, const Destination& destination, const std::string& lora_folder) {
  for (const auto& [name, bytes] : lora_folder.empty() ? io::Files() : model.save_adapter().get()) {
    io::write_file(fs::path(lora_folder) / name, bytes);
  }
  if (destination.model.empty()) return;
  io::write_file(destination.model, model.save().get());
  destination.forget_checkpoints();
  note(concat("saved the model to ", destination.model));
}

}  // namespace

int train_model(TrainFlags flags) {
  const Destination destination(flags);
  if (!destination.checkpoints.empty()) flags.job.storage = io::open_storage(destination.checkpoints);
  const tasks::Job job = make_job(flags);
  flags.text.base = flags.images.base = std::nullopt;
  const tasks::Pipeline model = job.pipeline();
  if (!flags.save_lora.empty()) model.save_adapter().get();
  for (const std::string& line : job.notes()) note(line);
  note(concat("device: ", default_device().name()));
  if (const std::string reason = default_device().reason(); !reason.empty()) note("passed over: " + reason);

  train::Trainer& trainer = *job.trainer();
  const std::string input = model.input();
  train::Summary summary;
  {
    const Interrupts interrupts(trainer);
    Progress progress(*trainer.summary().total_steps, input == "table"  ? "rows"
                                                      : input == "text" ? "windows"
                                                                        : "images");
    summary = trainer.fit([&](const train::Event& event) { progress.show(event); }).get();
  }
  Json result{{"type", "result"}, {"status", summary.status}, {"step", summary.step}};
  if (summary.status == "cancelled") {
    note(concat(
        "stopped at step ", summary.step,
        destination.checkpoints.empty() ? "" : ", and saved; the same command with --resume goes on from there"));
    print(result, "");
    return Interrupts::received;
  }

  if (summary.status == "stopped_early") note(concat("stopped early, at step ", summary.step));
  if (const auto kept = static_cast<int64_t>(summary.metrics["step"]); kept != summary.step) {
    note(concat("kept the weights of step ", kept, ", which did best on what was held out"));
  }
  save(model, destination, flags.save_lora);
  result.update({{"metrics", summary.metrics},
                 {"model", destination.model},
                 {"classes", model.classes()},
                 {"notes", job.notes()}});
  const bool is_test = input == "images" && job.validation_indices().empty();
  print(result, summary.metrics.contains("val_loss")
                    ? describe_metrics(summary.metrics, "val_", is_test ? "test " : "validation ")
                    : describe_metrics(summary.metrics, "", "training "));
  if (input == "text" && flags.sample > 0 && !wants_json) {
    print({}, "sample:\n");
    generate(model, "", {.max_new_tokens = flags.sample});
  }
  return 0;
}

}  // namespace everygrad::cli
