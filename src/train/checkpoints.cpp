// Saves a trainer's state to checkpoints, and restores it.
#include <algorithm>

#include "base/check.h"
#include "base/clock.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "nn/numbers.h"
#include "nn/quantized_state.h"
#include "train/identity.h"
#include "train/run.h"
#include "train/sketch.h"

namespace everygrad::train {
namespace {

using io::part_of;
using io::put;

constexpr std::pair<const char*, int64_t Position::*> kCounters[] = {
    {"trainer.step", &Position::step},   {"trainer.epochs", &Position::epochs},
    {"trainer.epoch", &Position::epoch}, {"trainer.evaluation_due", &Position::evaluation_due},
    {"trainer.best", &Position::best},
};
constexpr std::pair<const char*, uint64_t Generator::*> kRandom[] = {{"random.seed", &Generator::seed},
                                                                     {"random.counter", &Generator::counter}};

}  // namespace

StateDict Trainer::Run::saved_weights() const {
  StateDict weights;
  for (const auto& [name, parameter] : model_.parameters) {
    if (options_.save_frozen || parameter.requires_grad()) weights.set(name, parameter.detach());
  }
  put(weights, "", model_.buffers);
  return weights;
}

io::Checkpoint Trainer::Run::capture(bool has_history) const {
  io::Checkpoint checkpoint{.settings = options_.settings, .identity = identity_of(options_, *loader_)};
  auto& [tensors, numbers, history, settings, identity] = checkpoint;
  history.assign(has_history ? history_.begin() : history_.end() - 1, history_.end());
  put(numbers, "start.", start_);
  put(tensors, "model.", weights_after_steps_ ? *weights_after_steps_ : saved_weights());
  if (stages.state) put(tensors, "stage.", stages.state());
  io::put_optimization(checkpoint, *optimizer_, options_.scheduler);
  const optim::OptimizerState scaling = scaler_.state_dict();
  put(tensors, "scaler.", scaling.tensors);
  put(numbers, "scaler.", scaling.numbers);
  if (options_.precision != DType::float32) settings["precision"] = concat(options_.precision);
  put(tensors, "metrics.", training_metrics_.state_dict());
  put(numbers, "loader.", loader_->state_dict());
  for (const auto& [name, counter] : kCounters) numbers[name] = static_cast<double>(at_.*counter);
  for (const auto& [name, word] : kRandom) {
    numbers[concat(name, "_high")] = static_cast<double>(random_.*word >> 32);
    numbers[concat(name, "_low")] = static_cast<double>(random_.*word & UINT32_MAX);
  }
  // The loader's position is only meaningful with the same number of batches.
  if (loader_->has_size()) settings["number of batches"] = concat(loader_->size());
  return checkpoint;
}

// Loads the weights last, because they are the only state that cannot be rolled back.
void Trainer::Run::apply(const io::Checkpoint& checkpoint) {
  const auto& [tensors, numbers, history, settings, identity] = checkpoint;
  // Try the weights on copies first. For the wrong model, missing keys are a clearer error than the optimizer's counts.
  StateDict copies;
  for (const auto& [name, weight] : saved_weights()) copies.set(name, nn::snapshot(weight));
  nn::load_state_dict(copies, part_of(tensors, "model."));
  io::load_optimization(checkpoint, *optimizer_, options_.scheduler);
  // A run that converted its model to float16 after this checkpoint keeps its new scaler.
  if (tensors.contains("scaler.scale")) {
    scaler_.load_state_dict({part_of(tensors, "scaler."), part_of(numbers, "scaler.")});
  }
  loader_->load_state_dict(part_of(numbers, "loader."));
  training_metrics_.load_state_dict(part_of(tensors, "metrics."));
  for (const auto& [name, counter] : kCounters) at_.*counter = nn::count_at(numbers, name);
  for (const auto& [name, word] : kRandom) {
    random_.*word = static_cast<uint64_t>(nn::count_at(numbers, concat(name, "_high"))) << 32 |
                    static_cast<uint64_t>(nn::count_at(numbers, concat(name, "_low")));
  }
  check(at_.best <= std::ssize(history), "its best evaluation is not in its history");
  for (const Numbers& evaluation : history) nn::count_at(evaluation, "step");
  history_ = history;
  nn::load_state_dict(saved_weights(), part_of(tensors, "model."));
}

Future<Numbers> Trainer::Run::take_sketch() {
  if (!sketch_) sketch_ = settings_identify_data ? sketch::of_tensors({}) : sketch::of_run(options_, *loader_, model_);
  return *sketch_;
}

// Captures the state before the first co_await, because the run may advance or be destroyed afterwards.
Future<io::Bytes> Trainer::Run::save(bool has_history) {
  if (!has_begun_) note_start();
  std::vector<Future<std::vector<bool>>> finite_checks;
  {
    const NoGradGuard no_grad;
    std::vector<Tensor> finite;
    for (const Tensor& parameter : model_.parameters.values()) {
      if (parameter.requires_grad()) finite.push_back(parameter.isfinite().all());
    }
    // Compute all the checks together, in one plan.
    Future<> computed = synchronize();
    for (const Tensor& status : finite) finite_checks.push_back(status.read<bool>());
  }
  const int64_t step = at_.step;
  io::Checkpoint checkpoint = capture(has_history);
  // A checkpoint that stays in memory is never resumed from, so it needs no fingerprints.
  if (has_history || options_.storage.save) {
    Future<Numbers> sketching = take_sketch();
    if (!sketching.ready()) {
      for (const auto& [name, tensor] : StateDict(checkpoint.tensors))
        checkpoint.tensors.set(name, nn::snapshot(tensor));
    }
    const Numbers numbers = co_await sketching;
    put(checkpoint.numbers, "sketch.", numbers);
  }
  Future<io::Bytes> saving = io::save_checkpoint(std::exchange(checkpoint, {}));
  for (Future<std::vector<bool>>& status : finite_checks) {
    const std::vector<bool> is_finite = co_await status;
    check(is_finite[0], "a weight is not finite at step ", step, "; the learning rate may be too high");
  }
  co_return co_await saving;
}

void Trainer::Run::load(std::span<const std::byte> bytes) {
  prepare_to_load(bytes).get();
  const Call call("the checkpoint");
  if (!has_begun_) note_start();
  const io::Checkpoint checkpoint = io::load_checkpoint(bytes);
  io::Checkpoint before = capture();
  put(before.tensors, "model.", saved_weights());
  try {
    if (before_load) before_load(checkpoint.settings);
    io::Checkpoint own = capture();
    io::check_same_settings(checkpoint.settings, own.settings);
    put(own.numbers, "sketch.", take_sketch().get());
    check_same_run(checkpoint, own);
    apply(checkpoint);
    before_steps_.reset();
    if (stages.load_state) stages.load_state(part_of(checkpoint.tensors, "stage."));
  } catch (...) {
    if (before_load) before_load(before.settings);
    apply(before);
    throw;
  }
  for (const auto& [name, value] : part_of(checkpoint.numbers, "start.")) start_[name] = value;
  after_steps_.reset();
  weights_after_steps_.reset();
  if (after_load) after_load();
  if (options_.storage.save) best_.reset();
  unstored_ = 0;
  pending_.clear();
  is_validating_ = has_best_weights_ = false;
  has_begun_ = true;
  stored_at_ = now();
  status = "running";
}

// Every checkpoint holds the whole history, so storing one at each evaluation would take quadratic time. Once the
// history is larger than the model, storing waits for enough evaluations to amortise its size.
bool Trainer::Run::can_postpone_storing() const {
  constexpr double kBytesPerMetric = 32, kLeastBytes = 16 << 10, kMostIdle = 100;
  double model_bytes = 0;
  for (const auto& [name, weight] : saved_weights()) model_bytes += 4 * static_cast<double>(weight.numel());
  const double history_bytes = kBytesPerMetric * static_cast<double>(history_.size() * history_.back().size());
  // If evaluations are slow, store every one. A group cannot use this rule, because its processes' clocks differ.
  const bool is_slow = !data_parallel_ && now() - stored_at_ > kMostIdle * store_seconds_;
  return !is_slow && !is_checkpoint_due() &&
         static_cast<double>(unstored_) * std::max(model_bytes, kLeastBytes) < history_bytes;
}

Future<> Trainer::Run::store_evaluation(bool is_best) {
  const bool stores = static_cast<bool>(options_.storage.save);
  unstored_ += stores ? 1 : 0;
  const bool waits = !stores || can_postpone_storing();
  if (is_best && !waits) best_.reset();
  if (is_best && waits && (stores || options_.restore_best)) best_ = co_await save(false);
  if (!waits) co_await store(is_best);
}

Future<> Trainer::Run::store(bool is_best) {
  const io::Storage& storage = options_.storage;
  if (!storage.save) co_return;
  const double begun_at = now();
  const std::string best_name = "best", last_name = "last";
  const auto report_saved = [&](const std::string& name) {
    events.push_back(event("checkpoint"));
    events.back().name = name;
  };
  const io::Bytes bytes = co_await save();
  // Store "best" first, so that "last" never refers to a best evaluation that is not stored.
  if (best_) {
    io::Checkpoint best = io::load_checkpoint(*best_);
    best.history.assign(history_.begin(), history_.begin() + at_.best);
    const io::Bytes whole = co_await io::save_checkpoint(best);
    co_await storage.save(best_name, whole);
    best_.reset();
    report_saved(best_name);
  } else if (is_best) {
    co_await storage.save(best_name, bytes);
    report_saved(best_name);
  }
  co_await storage.save(last_name, bytes);
  report_saved(last_name);
  // Until this run has a best evaluation, any stored "best" is from an earlier run. Replace it with these weights.
  if (at_.best == 0 && !owns_best_ && storage.load) {
    const std::optional<io::Bytes> earlier = co_await storage.load(best_name);
    if (earlier) co_await storage.save(best_name, bytes);
    owns_best_ = true;
  }
  unstored_ = 0;
  stored_at_ = now();
  store_seconds_ = stored_at_ - begun_at;
}

Future<> Trainer::Run::prepare_to_load(std::span<const std::byte> bytes) {
  const io::Metadata settings = io::load_checkpoint_settings(bytes);
  if (read_data_for) co_await read_data_for(settings);
  co_await take_sketch();
}

Future<> Trainer::Run::resume() {
  if (!options_.storage.load) co_return;
  co_await take_sketch();
  if (!options_.resume) co_return;
  const std::string name = "last";
  const std::optional<io::Bytes> bytes = co_await options_.storage.load(name);
  if (!bytes) co_return;
  co_await prepare_to_load(*bytes);
  load(*bytes);
}

Future<> Trainer::Run::restore_best() {
  if (at_.best == 0 || at_.best == std::ssize(history_)) co_return;
  const std::string name = "best";
  std::optional<io::Bytes> bytes = std::exchange(best_, {});
  if (options_.storage.load) bytes = co_await options_.storage.load(name);
  // A run restored from a single checkpoint may lack its "best", and the one in storage may be from another run.
  if (!bytes) co_return;
  const io::Checkpoint best = io::load_checkpoint(*bytes);
  const auto is_own = [&](std::string_view key) {
    return !best.history.empty() && best.history.back().contains(key) &&
           nn::number_at(best.history.back(), key) == nn::number_at(history_[at_.best - 1], key);
  };
  if (!is_own("step") || !is_own(options_.monitor)) co_return;
  nn::load_state_dict(saved_weights(), part_of(best.tensors, "model."));
  has_best_weights_ = true;
}

}  // namespace everygrad::train
