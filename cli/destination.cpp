#include "destination.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/check.h"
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

}  // namespace

Destination::Destination(const TrainFlags& flags)
    : model(flags.out.empty() ? "model.safetensors" : flags.out), lora_folder(flags.save_lora) {
  std::error_code error;
  for (const std::string& input : {flags.data.table, flags.data.text}) {
    check(!fs::equivalent(input, model, error), "--out would overwrite the data, ", input);
  }
  if (!lora_folder.empty() && !fs::create_directories(lora_folder, error) && error) {
    fail(ErrorKind::io, "cannot make ", lora_folder, ": ", error.message());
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

io::Storage Destination::storage() const { return checkpoints.empty() ? io::Storage() : io::open_storage(checkpoints); }

void Destination::forget_checkpoints() const {
  std::error_code error;
  if (checkpoints.empty()) return;
  for (const char* name : {"last.safetensors", "best.safetensors", "token", ""}) fs::remove(checkpoints / name, error);
}

void Destination::save(const io::Bytes& bytes) const {
  if (model.empty()) return;
  io::write_file(model, bytes);
  forget_checkpoints();
  note(concat("saved the model to ", model));
}

void Destination::save(const tasks::Pipeline& trained) const {
  for (const auto& [name, bytes] : lora_folder.empty() ? io::Files() : trained.save_adapter().get()) {
    io::write_file(fs::path(lora_folder) / name, bytes);
  }
  if (!model.empty()) save(trained.save().get());
}

void Destination::report_cancel(int64_t step) const {
  note(concat("stopped at step ", step,
              checkpoints.empty() ? "" : ", and saved; the same command with --resume goes on from there"));
  print({{"type", "result"}, {"status", "cancelled"}, {"step", step}}, "");
}

}  // namespace everygrad::cli
