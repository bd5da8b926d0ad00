// What of a run goes into a checkpoint, and how it comes back.
#include "base/check.h"
#include "base/clock.h"
#include "everygrad/autograd.h"
#include "everygrad/operators.h"
#include "nn/numbers.h"
#include "train/run.h"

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

io::Checkpoint Trainer::Run::capture() const {
  io::Checkpoint checkpoint{.history = history_, .settings = options_.settings};
  auto& [tensors, numbers, history, settings] = checkpoint;
  put(tensors, "model.", saved_weights());
  io::put_optimization(checkpoint, *optimizer_, options_.scheduler);
  put(tensors, "metrics.", training_metrics_.state_dict());
  put(numbers, "loader.", loader_->state_dict());
  for (const auto& [name, counter] : kCounters) numbers[name] = static_cast<double>(at_.*counter);
  for (const auto& [name, word] : kRandom) {
    numbers[concat(name, "_high")] = static_cast<double>(random_.*word >> 32);
    numbers[concat(name, "_low")] = static_cast<double>(random_.*word & UINT32_MAX);
  }
  // The loader's position means nothing with other batches.
  if (loader_->has_size()) settings["number of batches"] = concat(loader_->size());
  return checkpoint;
}

// The weights come last, since only they cannot be taken back.
void Trainer::Run::apply(const io::Checkpoint& checkpoint) {
  const auto& [tensors, numbers, history, settings] = checkpoint;
  // A trial on copies. If the model is another, the weights' names say so better than the optimizer's counts do.
  StateDict copies;
  for (const auto& [name, weight] : saved_weights()) copies.set(name, weight.detach().clone());
  nn::load_state_dict(copies, part_of(tensors, "model."));
  io::load_optimization(checkpoint, *optimizer_, options_.scheduler);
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

Future<io::Bytes> Trainer::Run::save() const {
  std::vector<Future<std::vector<bool>>> verdicts;
  {
    const NoGradGuard no_grad;
    std::vector<Tensor> finite;
    for (const Tensor& parameter : model_.parameters.values()) {
      if (parameter.requires_grad()) finite.push_back(parameter.isfinite().all());
    }
    // They are computed together, in one plan.
    Future<> computed = synchronize();
    for (const Tensor& verdict : finite) verdicts.push_back(verdict.read<bool>());
  }
  const int64_t step = at_.step;
  Future<io::Bytes> saving = io::save_checkpoint(capture());
  for (Future<std::vector<bool>>& verdict : verdicts) {
    const std::vector<bool> is_finite = co_await verdict;
    check(is_finite[0], "a weight is not finite at step ", step, "; the learning rate may be too high");
  }
  co_return co_await saving;
}

void Trainer::Run::load(std::span<const std::byte> bytes) {
  const Call call("the checkpoint");
  const io::Checkpoint checkpoint = io::load_checkpoint(bytes), before = capture();
  try {
    if (before_load) before_load(checkpoint.settings);
    io::check_same_settings(checkpoint.settings, capture().settings);
    apply(checkpoint);
  } catch (...) {
    if (before_load) before_load(before.settings);
    apply(before);
    throw;
  }
  pending_.clear();
  is_validating_ = has_best_weights_ = false;
  has_begun_ = true;
  stored_at_ = now();
  status = "running";
}

Future<> Trainer::Run::store(bool is_best) {
  const io::Storage& storage = options_.storage;
  if (!storage.save && !(is_best && options_.restore_best)) co_return;
  io::Bytes bytes = co_await save();
  if (!storage.save) {
    best_ = std::move(bytes);
    co_return;
  }
  // "last" must never speak of a best evaluation that is not stored.
  for (int i = is_best ? 0 : 1; i < 2; ++i) {
    Event stored = event("checkpoint");
    stored.name = i == 0 ? "best" : "last";
    co_await storage.save(stored.name, bytes);
    events.push_back(std::move(stored));
  }
  stored_at_ = now();
}

Future<> Trainer::Run::resume() {
  if (!options_.resume || !options_.storage.load) co_return;
  const std::string name = "last";
  const std::optional<io::Bytes> bytes = co_await options_.storage.load(name);
  if (bytes) load(*bytes);
}

Future<> Trainer::Run::restore_best() {
  if (!options_.restore_best || at_.best == 0 || at_.best == std::ssize(history_)) co_return;
  const std::string name = "best";
  std::optional<io::Bytes> bytes = std::move(best_);
  if (options_.storage.load) bytes = co_await options_.storage.load(name);
  // A run that came from one checkpoint alone may not have its best.
  if (!bytes) co_return;
  const io::Checkpoint best = io::load_checkpoint(*bytes);
  if (nn::count_at(best.numbers, "trainer.step") != nn::count_at(history_[at_.best - 1], "step")) co_return;
  nn::load_state_dict(saved_weights(), part_of(best.tensors, "model."));
  has_best_weights_ = true;
}

}  // namespace everygrad::train
