// The trainer's state machine. Each call to `advance` inspects the state and performs the next action.
#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/clock.h"
#include "base/integers.h"
#include "base/overflow.h"
#include "base/random_guard.h"
#include "everygrad/autocast.h"
#include "everygrad/nn/utils.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "nn/numbers.h"
#include "nn/quantized_state.h"
#include "optim/overflow.h"
#include "train/run.h"
#include "train/steps.h"

namespace everygrad::train {
namespace {

/// The first scale of the loss. From a GradScaler's default, a short run would lose its first steps to overflows.
constexpr double kInitialScale = 4096;

void check_positive(const std::optional<int64_t>& count, const char* name) {
  check(count.value_or(1) > 0, name, " must be positive: ", count.value_or(1));
}

void validate_and_fill_defaults(TrainerOptions& options) {
  if (!options.epochs && !options.max_steps) options.epochs = 1;
  check_positive(options.epochs, "epochs");
  check_positive(options.max_steps, "max_steps");
  check_positive(options.accumulate, "accumulate");
  check_positive(options.evaluate_every, "evaluate_every");
  check_positive(options.patience, "patience");
  check_positive(options.checkpoint_every, "checkpoint_every");
  check(options.max_grad_norm.value_or(1) > 0, "max_grad_norm must be positive");
  check_precision(options.precision);
  check(options.min_delta >= 0, "min_delta must not be negative");
  check(options.scheduler_interval == "step" || options.scheduler_interval == "epoch",
        R"(scheduler_interval must be "step" or "epoch", not ")", options.scheduler_interval, "\"");
  const bool validates = options.validation != nullptr, stores = options.storage.save && options.storage.load;
  check(validates || !options.evaluate_first, "evaluate_first needs a validation");
  check(stores || !(options.checkpoint_every || options.checkpoint_seconds), "checkpoints need a storage");

  if (options.monitor.empty()) options.monitor = validates ? "val_loss" : "loss";
}

/// Checks `monitor` against a step's output, since custom metrics are not known until a step has run.
void check_monitor(const TrainerOptions& options, const StepOutput& result) {
  const std::string name = options.monitor.substr(options.validation && options.monitor.starts_with("val_") ? 4 : 0);
  check(name == "loss" || result.metrics.contains(name) ||
            (name != "confusion_matrix" && std::ranges::count(options.metrics, name) > 0),
        "Trainer: it cannot monitor \"", options.monitor, "\", which is not among its metrics");
}

/// Returns true if the run uses checkpoints. A page downloads the checkpoint code only then, so no other run may call
/// it.
bool keeps_checkpoints(const TrainerOptions& options) {
  return options.storage.save || options.storage.load || options.restore_best;
}

bool lower_is_better(std::string_view metric) {
  return metric.ends_with("loss") || metric.ends_with("perplexity") || metric.ends_with("mae") ||
         metric.ends_with("error");
}

}  // namespace

Model::Model(nn::Module& module)
    : parameters(module.named_parameters()), set_mode([&module](bool training) {
        if (module.training() != training) module.train(training);
      }) {
  const StateDict persistent = module.state_dict();
  for (const auto& [name, buffer] : module.named_buffers()) {
    if (persistent.contains(name)) buffers.set(name, buffer);
  }
}

Trainer::Run::Run(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step,
                  TrainerOptions options) {
  configure(std::move(model), optimizer, loader, std::move(step), std::move(options));
}

void Trainer::Run::configure(Model model, optim::Optimizer& optimizer, data::DataLoader& loader, StepFunction step,
                             TrainerOptions options) {
  before_steps_.reset();
  after_steps_.reset();
  weights_after_steps_.reset();
  model_ = std::move(model);
  optimizer_ = &optimizer;
  loader_ = &loader;
  step_ = std::move(step);
  options_ = std::move(options);
  plateau_ = dynamic_cast<optim::lr_scheduler::ReduceLROnPlateau*>(options_.scheduler);
  training_metrics_ = validation_metrics_ = Metrics(options_.metrics);
  const Call call("Trainer");
  validate_and_fill_defaults(options_);
  check(options_.validation != &loader, "the validation needs a loader of its own");
  bool uses_float16 = options_.precision == DType::float16;
  for (const auto& [name, parameter] : model_.parameters) {
    uses_float16 = uses_float16 || parameter.dtype() == DType::float16;
  }
  scaler_ = amp::GradScaler({.init_scale = kInitialScale, .enabled = uses_float16});
  if (options_.group.size != 1) data_parallel_ = std::make_unique<DataParallel>(options_.group);
  random_.seed = default_generator().next();
  at_.evaluation_due = options_.evaluate_first ? 1 : 0;
  loader.begin_epoch();
  note_start();
  if (options_.validation == nullptr) return;
  validation_start_ = options_.validation->state_dict();
  validation_start_["batch"] = 0;
}

void Trainer::Run::note_start() {
  start_.clear();
  const std::vector<optim::ParamGroup>& groups = optimizer_->param_groups();
  const bool is_scheduled = options_.scheduler != nullptr && options_.scheduler->last_epoch() > 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (const auto& [name, value] : groups[i].options) {
      // A scheduler that has already stepped has changed these.
      if (is_scheduled && (name == "lr" || name == "momentum" || name == "beta1")) continue;
      start_[concat("param_groups.", i, ".", name)] = value;
    }
  }
  double& trained = start_["trained_parameters"];
  for (const auto& [name, parameter] : model_.parameters) {
    trained += parameter.requires_grad() ? static_cast<double>(parameter.numel()) : 0;
  }
}

Event Trainer::Run::event(const char* type) const { return {type, at_.step, at_.epoch}; }

bool Trainer::Run::is_evaluated() const {
  return !history_.empty() && nn::count_at(history_.back(), "step") == at_.step;
}

bool Trainer::Run::is_out_of_patience() const {
  return std::ssize(history_) - at_.best >= options_.patience.value_or(INT64_MAX);
}

bool Trainer::Run::is_checkpoint_due() const {
  return (options_.checkpoint_every && at_.step % *options_.checkpoint_every == 0) ||
         now() - stored_at_ >= options_.checkpoint_seconds.value_or(INFINITY);
}

Future<> Trainer::Run::advance() {
  if (status == "finished" || status == "stopped_early") co_return;
  status = "running";
  const bool is_complete = stages.takes_no_steps || at_.step >= options_.max_steps.value_or(INT64_MAX) ||
                           at_.epochs >= options_.epochs.value_or(INT64_MAX);
  if (!has_begun_) {
    note_start();
    if (keeps_checkpoints(options_)) co_await resume();
    has_begun_ = true;
    stored_at_ = now();
  } else if (data_parallel_ ? std::exchange(cancel_agreed_, false) : cancel_asked.load()) {
    cancel_asked = false;
    is_validating_ = false;
    co_await report_steps(0);
    if (keeps_checkpoints(options_)) co_await store();
    model_.set_mode(false);
    status = "cancelled";
  } else if (stages.before_steps && !before_steps_.is_done()) {
    co_await advance_stage(before_steps_, stages.before_steps);
    // The state grows as the stage goes on, so storing it is kept to a tenth of the time.
    if (is_checkpoint_due() && now() - stored_at_ > 10 * store_seconds_) co_await store();
  } else if (at_.evaluation_due != 0) {
    co_await validate_batch();
  } else if (!is_complete && !is_out_of_patience()) {
    co_await claim_storage();
    co_await train_step();
  } else if (!is_evaluated()) {
    at_.evaluation_due = 1;
  } else {
    if (!weights_after_steps_) co_await end_steps();
    if (stages.after_steps) co_await advance_stage(after_steps_, stages.after_steps);
    if (!stages.after_steps || after_steps_.is_done()) status = is_complete ? "finished" : "stopped_early";
  }
}

Future<> Trainer::Run::claim_storage() {
  if (options_.storage.claim && !has_claimed_storage_) co_await options_.storage.claim();
  has_claimed_storage_ = true;
}

Future<> Trainer::Run::end_steps() {
  if (scaler_.is_enabled()) co_await check_not_all_skipped();
  if (unstored_ > 0) co_await store();
  if (options_.restore_best) co_await restore_best();
  model_.set_mode(false);
  if (!stages.after_steps) co_return;
  StateDict copies;
  for (const auto& [name, weight] : saved_weights()) copies.set(name, nn::snapshot(weight));
  weights_after_steps_ = std::move(copies);
}

Future<> Trainer::Run::advance_stage(StageRunner& runner, const Stage& stage) {
  co_await claim_storage();
  const std::optional<StageRunner::Progress> progress = co_await runner.advance(stage);
  if (!progress) co_return;
  events.push_back(event("stage"));
  events.back().name = progress->name;
  events.back().metrics["progress"] = progress->fraction;
}

Trainer::Run::BatchLoss Trainer::Run::run_model(const data::Batch& batch, bool training) {
  const GradModeGuard mode(training);
  model_.set_mode(training);
  const DataParallel::Part part = data_parallel_ ? data_parallel_->part_of(batch) : DataParallel::Part{batch, 1};
  const auto [result, counted] = [&] {
    const AutocastGuard autocast(is_half(options_.precision) ? options_.precision : get_autocast_dtype());
    return run_step(step_, part.batch);
  }();
  if (training) check_monitor(options_, result);
  Metrics& total = training ? training_metrics_ : validation_metrics_;
  Metrics own(options_.metrics);
  measure(data_parallel_ ? own : total, result, part.batch, counted);
  if (data_parallel_) data_parallel_->sum_metrics(own, part, total);
  return {result.loss, weight_of(result, counted, part.batch), counted.is_sum, part.share};
}

void Trainer::Run::exchange() { cancel_agreed_ = data_parallel_->exchange(cancel_asked); }

Future<> Trainer::Run::train_step() {
  const bool is_epochs_first = nn::count_at(loader_->state_dict(), "batch") == 0;
  std::vector<data::Batch> batches;
  bool epoch_ends = false;
  while (!epoch_ends && std::ssize(batches) < options_.accumulate) {
    data::Batch batch = co_await loader_->next();
    epoch_ends = batch.empty();
    if (!epoch_ends) batches.push_back(std::move(batch));
  }
  check(!batches.empty() || !is_epochs_first, "Trainer: the loader gave no batch in epoch ", at_.epochs + 1);
  const bool steps = !batches.empty();
  if (steps) learn_from(std::exchange(batches, {}));

  if (epoch_ends) ++at_.epochs;
  if (options_.scheduler != nullptr && plateau_ == nullptr &&
      (options_.scheduler_interval == "step" ? steps : epoch_ends)) {
    options_.scheduler->step();
  }
  const bool is_time = options_.evaluate_every ? at_.step % *options_.evaluate_every == 0 : epoch_ends;
  at_.evaluation_due = is_time && !is_evaluated() ? 1 : 0;

  // Leave one step's loss unread, so that the device computes while the next step is recorded.
  const bool stores = steps && at_.evaluation_due == 0 && is_checkpoint_due();
  co_await report_steps(stores ? 0 : 1);
  if (stores) co_await store();
}

void Trainer::Run::learn_from(const std::vector<data::Batch>& batches) {
  // Processes in a group must draw different dropout masks, but keep `random_` in sync.
  Generator rank_generator{data_parallel_ ? random_.next() + options_.group.rank : 0};
  const RandomGuard own(data_parallel_ ? rank_generator : random_);
  double samples = 0;
  for (const data::Batch& batch : batches) samples += static_cast<double>(samples_in(batch));
  const double lr = optimizer_->option(0, "lr");
  Tensor total;
  as_one_plan([&] {
    optimizer_->zero_grad();
    if (data_parallel_) data_parallel_->note_buffers(model_.buffers);
    // Multiply each batch's mean loss by its weight. The gradients are divided by the total weight afterwards.
    const bool is_shared = data_parallel_ || batches.size() > 1;
    Tensor total_weight;
    // A weight can be thousands of targets, which would overflow float16 gradients. So with a scaler, the gradients are
    // computed in units of the first batch's weight. A group must agree on the unit, so it takes the number of samples.
    Tensor unit;
    bool is_mean = false;
    double own_share = 0;
    for (const data::Batch& batch : batches) {
      const GradModeGuard recording(true);
      auto [loss, weight, is_sum, share] = run_model(batch, true);
      if (is_shared) {
        if (is_sum) weight = ones_like(weight);
        if (share == 0) weight = zeros_like(weight);
        loss = loss * weight;
        total_weight = total_weight.defined() ? total_weight + weight : weight;
        is_mean = is_mean || !is_sum;
      }
      if (is_mean && scaler_.is_enabled() && !total.defined()) {
        unit = data_parallel_ ? full_like(weight, samples) : weight.clamp(1);
      }
      scaler_.scale(unit.defined() ? loss / unit : loss).backward();
      total = total.defined() ? total + loss.detach() : loss.detach();
      own_share += share * static_cast<double>(samples_in(batch)) / samples;
    }
    const NoGradGuard no_grad;
    if (data_parallel_) {
      data_parallel_->sum(total);
      data_parallel_->sum(total_weight);
      data_parallel_->sum_gradients(model_.parameters);
      data_parallel_->average_buffers(own_share);
      exchange();
    }
    if (is_mean) {
      const Tensor divisor = where(total_weight.eq(0), 1, total_weight);
      total = total / divisor;
      const Tensor units = unit.defined() ? divisor / unit : divisor;
      for (const Tensor& grad : optim::gradients_of(*optimizer_)) grad.div_(units.to(grad.device()));
    }
    if (options_.max_grad_norm) {
      std::vector<Tensor> parameters;
      for (const optim::ParamGroup& group : optimizer_->param_groups()) {
        parameters.insert(parameters.end(), group.params.begin(), group.params.end());
      }
      scaler_.unscale_(*optimizer_);
      nn::utils::clip_grad_norm_(parameters, *options_.max_grad_norm);
    }
    scaler_.step(*optimizer_);
    if (scaler_.is_enabled()) {
      const Tensor scale = scaler_.state_dict().tensors.at("scale");
      total = stack({total.reshape({}), scaler_.found_inf().to(DType::float32), scale});
    }
    scaler_.update();
    // Drop the gradients before the plan runs, so that they need not be stored.
    optimizer_->zero_grad();
    if (options_.after_step) options_.after_step();
  });
  ++at_.step;
  at_.epoch = at_.epochs + 1;
  pending_.push_back({event("step"), total.read<double>()});
  pending_.back().event.metrics = {{"lr", lr}, {"samples", samples}};
}

Future<> Trainer::Run::report_steps(size_t most_pending) {
  while (!pending_.empty() && (pending_.size() > most_pending || pending_.front().loss.ready())) {
    Pending oldest = std::move(pending_.front());
    pending_.pop_front();
    const std::vector<double> loss = co_await oldest.loss;
    // No scale mends an overflow in the forward pass, so that ends the run. The step has been skipped.
    check(std::isfinite(loss[0]), "the loss is ", loss[0], " at step ", oldest.event.step,
          "; the learning rate may be too high", scaler_.is_enabled() ? ", or the model has overflowed: " : "",
          scaler_.is_enabled() ? kFloat16Remedy : "");
    oldest.event.metrics["loss"] = loss[0];
    if (scaler_.is_enabled()) {
      const double skipped = loss[1], scale = loss[2];
      check(skipped == 0 || scale > optim::kLowestScale, "the gradients are not finite at step ", oldest.event.step,
            ", even at the lowest scale of the loss; ", kFloat16Remedy);
      oldest.event.metrics.insert({{"skipped", skipped}, {"loss_scale", scale}});
    }
    events.push_back(std::move(oldest.event));
  }
}

// Each skipped step halves the scale, so the scale shows whether all were.
Future<> Trainer::Run::check_not_all_skipped() {
  const double scale = co_await scaler_.get_scale();
  check(at_.step == 0 || scale > kInitialScale * std::pow(0.5, at_.step), "the gradients overflowed in each of the ",
        at_.step, " steps, so nothing was learnt; ", kFloat16Remedy);
}

Future<> Trainer::Run::validate_batch() {
  co_await report_steps(0);
  data::Batch batch;
  if (options_.validation != nullptr) {
    const bool is_first = !std::exchange(is_validating_, true);
    if (is_first) {
      options_.validation->load_state_dict(validation_start_);
      validation_metrics_.reset();
    }
    batch = co_await options_.validation->next();
    check(!batch.empty() || !is_first, "Trainer: the validation's loader gave no batch");
  }
  if (batch.empty()) co_return co_await end_evaluation();
  std::optional<Device> device;
  {
    // Use a copy of the generator, so that an interrupted and restarted validation does not affect later steps.
    Generator random = random_;
    const RandomGuard own(random);
    device = run_model(std::exchange(batch, {}), false).loss.device();
  }
  if (data_parallel_) exchange();
  co_await device->synchronize();
}

Future<> Trainer::Run::end_evaluation() {
  is_validating_ = false;
  const MetricValues trained = co_await training_metrics_.compute();
  const MetricValues validated = co_await validation_metrics_.compute();
  if (scaler_.is_enabled() && validated.values.contains("loss")) {
    const double loss = validated.values.at("loss");
    check(std::isfinite(loss), "the validation's loss is ", loss, " at step ", at_.step, "; ", kFloat16Remedy);
  }
  Event evaluation = event("evaluation");
  evaluation.metrics = trained.values;
  for (const auto& [name, value] : validated.values) evaluation.metrics["val_" + name] = value;
  evaluation.confusion_matrix = (options_.validation != nullptr ? validated : trained).confusion_matrix;

  const auto monitored = [&](const Numbers& metrics) {
    const auto found = metrics.find(options_.monitor);
    return found != metrics.end() ? found->second : NAN;
  };
  const double value = monitored(evaluation.metrics), sign = lower_is_better(options_.monitor) ? -1 : 1;
  const bool is_best =
      at_.best == 0 ? std::isfinite(value) : sign * (value - monitored(history_[at_.best - 1])) > options_.min_delta;
  history_.push_back(evaluation.metrics);
  history_.back().insert({{"step", static_cast<double>(at_.step)}, {"epoch", static_cast<double>(at_.epoch)}});
  if (is_best) at_.best = std::ssize(history_);
  if (plateau_ != nullptr && at_.step > 0) plateau_->step(value);
  training_metrics_.reset();
  at_.evaluation_due = 0;
  events.push_back(std::move(evaluation));
  if (keeps_checkpoints(options_)) co_await store_evaluation(is_best);
}

Summary Trainer::Run::summary() const {
  Summary summary{.status = status, .step = at_.step, .total_steps = options_.max_steps, .history = history_};
  if (options_.epochs && loader_->has_size()) {
    const double steps =
        static_cast<double>(*options_.epochs) *
        static_cast<double>(ceil_div(loader_->size(), std::min<int64_t>(options_.accumulate, INT32_MAX)));
    summary.total_steps = static_cast<int64_t>(std::min<double>(steps, options_.max_steps.value_or(nn::kMaxCount)));
  }
  if (stages.takes_no_steps) summary.total_steps = 0;
  if (at_.best > 0) summary.best_step = nn::count_at(history_[at_.best - 1], "step");
  if (!history_.empty()) summary.metrics = has_best_weights_ ? history_[at_.best - 1] : history_.back();
  return summary;
}

namespace {

/// Marks a run as busy until the guard goes out of scope.
class BusyGuard {
 public:
  explicit BusyGuard(Trainer::Run& run) : run_(run) {
    check(!run.is_busy, "Trainer: its last call has not yet ended");
    run.is_busy = true;
  }
  BusyGuard(const BusyGuard&) = delete;
  BusyGuard& operator=(const BusyGuard&) = delete;
  ~BusyGuard() { run_.is_busy = false; }

 private:
  Trainer::Run& run_;
};

Future<std::vector<Event>> advance_run(std::shared_ptr<Trainer::Run> run) {
  {
    const BusyGuard busy(*run);
    co_await run->advance();
  }
  co_return std::exchange(run->events, {});
}

}  // namespace

Trainer::Trainer(const Model& model, optim::Optimizer& optimizer, data::DataLoader& loader, const StepFunction& step,
                 const TrainerOptions& options)
    : run_(std::make_shared<Run>(model, optimizer, loader, step, options)) {}

Future<std::vector<Event>> Trainer::advance() { return advance_run(run_); }
bool Trainer::done() const { return run_->status != "running"; }
void Trainer::cancel() { run_->cancel_asked = true; }
Summary Trainer::summary() const { return run_->summary(); }

Future<Summary> Trainer::fit(const std::function<void(const Event&)>& on_event) {
  // Copy the callback, because the argument may be destroyed after the first co_await.
  const std::function<void(const Event&)> callback = on_event;
  do {
    const std::vector<Event> events = co_await advance();
    if (callback) std::ranges::for_each(events, std::cref(callback));
  } while (!done());
  co_return summary();
}

Future<io::Bytes> Trainer::save_checkpoint() const {
  const BusyGuard busy(*run_);
  return run_->save();
}

void Trainer::load_checkpoint(std::span<const std::byte> bytes) {
  const BusyGuard busy(*run_);
  run_->load(bytes);
}

}  // namespace everygrad::train
