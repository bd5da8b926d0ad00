#include "destination.h"

#include <nlohmann/json.hpp>
#include <optional>
#include <random>
#include <utility>

#include "base/check.h"
#include "everygrad/nn/quantize.h"
#include "outputs.h"
#include "platform/files.h"
#include "report.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char *kLast = "last.safetensors", *kBest = "best.safetensors", *kToken = "token";
constexpr const char* kAdapterFiles[] = {"adapter_config.json", "adapter_model.safetensors"};

/// Returns the first unused name among model.1.safetensors, model.2.safetensors and so on.
std::string backup_name(const fs::path& model) {
  for (int64_t number = 1;; ++number) {
    std::error_code error;
    const fs::path name = fs::path(model).replace_extension(concat(".", number, model.extension().string()));
    if (!fs::exists(fs::symlink_status(name, error))) return name.string();
  }
}

void write_token(const fs::path& folder, const io::Bytes& token) {
  platform::make_private(folder);
  io::write_file((folder / kToken).string(), token);
}

}  // namespace

/// Storage for --restart. It appears empty, and keeps the old run's files until the first new checkpoint is saved.
class Destination::Restart {
 public:
  explicit Restart(fs::path folder) : folder_(std::move(folder)), storage_(io::open_storage(folder_.string())) {}

  /// The new run's token, which replaces the old run's together with its checkpoint.
  std::optional<io::Bytes> token;

  Future<> save(const std::string& name, const io::Bytes& bytes) {
    if (has_replaced_) co_return storage_.save(name, bytes).get();
    // The first checkpoint is also the latest, whatever its name. Saving it as "last" replaces the old run atomically.
    storage_.save("last", bytes).get();
    has_replaced_ = true;
    std::error_code error;
    for (const char* stale : {kBest, kToken}) fs::remove(folder_ / stale, error);
    if (token) write_token(folder_, *token);
    if (name != "last") storage_.save(name, bytes).get();
  }

  Future<std::optional<io::Bytes>> load(const std::string& name) const {
    if (!has_replaced_) co_return std::nullopt;
    co_return storage_.load(name).get();
  }

 private:
  fs::path folder_;
  io::Storage storage_;
  bool has_replaced_ = false;
};

Destination::Destination(const TrainFlags& flags)
    : model(flags.out.empty() ? kDefaultModel : flags.out),
      lora_folder(flags.save_lora),
      keeps_earlier_(flags.out.empty() || is_same_file(flags.from, model)) {
  std::error_code error;
  if (!fs::is_other(model, error)) checkpoints = model + ".checkpoints";
  if (!flags.data.chat.empty() && flags.text.lora_rank != 0 && !is_same_file(flags.from, model)) {
    may_omit_model_ = flags.out.empty();
    const std::string beside = fs::path(model).replace_extension().string() + "-lora";
    // Adapters that go on from earlier ones need those to stay where they are.
    if (lora_folder.empty() && !checkpoints.empty() && !is_same_file(flags.from, beside)) {
      lora_folder = beside;
      keeps_earlier_adapters_ = true;
    }
  }
  std::vector<std::string> others = flags.data.files();
  others.insert(others.end(), {flags.from, flags.description, model});
  check_report_file(flags.report, others);
  check_spares_inputs(flags);
  try {
    platform::check_replaceable(model);
  } catch (const Error& failure) {
    fail(failure.kind(), failure.what(), "; name another place for the model with --out");
  }
  claim_places();
  const bool is_unfinished = !checkpoints.empty() && exists(checkpoints / kLast, error);
  check(flags.resume || flags.restart || !is_unfinished, checkpoints.string(),
        " holds a run that has not ended; add --resume to go on with it, or --restart to give it up");
  if (flags.resume && !is_unfinished) note("there is no checkpoint to resume from, so the run starts afresh");
  if (flags.restart && is_unfinished) restart_ = std::make_shared<Restart>(checkpoints);
  // Delete the token, so that the old run's link does not give access to the new run.
  if (flags.restart && !is_unfinished && !checkpoints.empty()) fs::remove(checkpoints / kToken, error);
}

void Destination::check_spares_inputs(const TrainFlags& flags) const {
  std::vector<std::pair<const char*, std::string>> outputs = {{"--out", model}};
  for (const char* name : {kLast, kBest, kToken}) {
    if (!checkpoints.empty()) outputs.emplace_back("--out", (checkpoints / name).string());
  }
  for (const char* name : kAdapterFiles) {
    if (lora_folder.empty()) break;
    const fs::path file = fs::path(lora_folder) / name;
    std::error_code error;
    check(fs::weakly_canonical(fs::absolute(file), error) != fs::weakly_canonical(fs::absolute(model), error) || error,
          "--out and --save-lora would both write ", model);
    check_not_in_model_folder("--save-lora", file.string(), flags.from);
    outputs.emplace_back("--save-lora", file.string());
  }
  for (const auto& [flag, output] : outputs) {
    for (const std::string& input : flags.data.files()) {
      check(!is_same_file(input, output), flag, " would overwrite the data, ", input);
    }
    check(!is_same_file(flags.description, output), flag, " would overwrite the description, ", flags.description);
    // The output model may have the same path as --from, because the old file is then renamed to a backup.
    check(output == model || !is_same_file(flags.from, output), flag, " would overwrite --from, ", flags.from);
  }
  check_not_in_model_folder("--out", model, flags.from);
  check_not_in_data_folder("--out", model, flags.data.images + flags.data.audio);
}

void Destination::claim_places() {
  if (!checkpoints.empty()) {
    locks_.push_back(platform::FolderLock::acquire(checkpoints));
    locks_.back()->removes_folder = true;
    platform::remove_abandoned_temporaries(checkpoints.string(), "");
    platform::check_replaceable((checkpoints / kLast).string());
  }
  if (lora_folder.empty()) return;
  locks_.push_back(platform::FolderLock::acquire(lora_folder));
  for (const char* name : kAdapterFiles) platform::check_replaceable((fs::path(lora_folder) / name).string());
}

io::Storage Destination::storage() const {
  if (checkpoints.empty()) return {};
  if (!restart_) return io::open_storage(checkpoints.string());
  return {[restart = restart_](const std::string& name, const io::Bytes& bytes) { return restart->save(name, bytes); },
          [restart = restart_](const std::string& name) { return restart->load(name); }};
}

io::Bytes Destination::token() const {
  std::error_code error;
  if (!restart_ && !checkpoints.empty() && exists(checkpoints / kToken, error))
    return io::read_file((checkpoints / kToken).string());
  std::random_device system;
  io::Bytes drawn(32);
  for (std::byte& digit : drawn) digit = static_cast<std::byte>("0123456789abcdef"[system() % 16]);
  if (restart_) {
    restart_->token = drawn;
  } else if (!checkpoints.empty()) {
    write_token(checkpoints, drawn);
  }
  return drawn;
}

void Destination::save(const io::Bytes& bytes) const {
  if (model.empty()) return;
  std::error_code error;
  const std::string backup = keeps_earlier_ && fs::is_regular_file(model, error) ? backup_name(model) : "";
  platform::replace_file(model, bytes, backup);
  if (!backup.empty()) note(concat("moved the earlier ", model, " to ", backup));
  if (!checkpoints.empty()) platform::sync_name(model);
  remove_checkpoints();
  note(concat("saved the model to ", model));
}

void Destination::remove_checkpoints() const {
  std::error_code error;
  for (const char* name : {kLast, kBest, kToken}) {
    if (!checkpoints.empty()) fs::remove(checkpoints / name, error);
  }
}

void Destination::save_adapters(const tasks::Pipeline& trained) const {
  const io::Files files = trained.save_adapter().get();
  const fs::path folder = lora_folder;
  if (keeps_earlier_adapters_ && exists(folder / kAdapterFiles[1])) {
    const fs::path backup = backup_name(folder);
    create_directory(backup);
    for (const char* name : kAdapterFiles) {
      if (exists(folder / name)) rename(folder / name, backup / name);
    }
    note(concat("moved the earlier ", lora_folder, " to ", backup.string()));
  }
  for (const auto& [name, bytes] : files) {
    io::write_file((folder / name).string(), bytes);
    platform::sync_name((folder / name).string());
  }
  note(concat("saved the adapters to ", lora_folder));
}

void Destination::save(const tasks::Pipeline& trained) {
  if (model.empty()) return;
  if (!lora_folder.empty()) save_adapters(trained);
  // Merging unpacks the weights, and then holds them twice.
  constexpr int64_t kMostMerged = 500'000'000;
  int64_t parameters = 0;
  bool is_quantized = false;
  for (const Tensor& parameter : trained.model()->parameters()) {
    parameters += parameter.numel();
    is_quantized = is_quantized || nn::quantized_bits(parameter) != 0;
  }
  if (!may_omit_model_ || lora_folder.empty() || (parameters <= kMostMerged && !is_quantized))
    return save(trained.save().get());
  model = lora_folder;
  remove_checkpoints();
  note(concat("that folder serves as a model; `everygrad export ", model,
              " --format transformers --out DIR` merges it"));
}

void Destination::report_cancel(int64_t step) const {
  note(concat("stopped at step ", step,
              checkpoints.empty() ? "" : ", and saved; the same command with --resume goes on from there"));
  print({{"type", "result"}, {"status", "cancelled"}, {"step", step}}, "");
}

}  // namespace everygrad::cli
