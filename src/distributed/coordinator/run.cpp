#include "distributed/coordinator/run.h"

#include <algorithm>

#include "autograd/variable.h"
#include "distributed/wire/frozen.h"
#include "distributed/wire/policy.h"
#include "distributed/wire/recipe.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "everygrad/privacy.h"
#include "io/image/images.h"
#include "train/steps.h"

namespace everygrad::distributed {

Coordinator::Run::Run(CoordinatorOptions given)
    : options(with_defaults(given)),
      registry(options, [this](Peer& peer, const Packet& ready) { admit(peer, ready); }),
      given_options_(std::move(given)),
      encoding_(encoding_named(options.encoding)),
      device_(io::host_device()),
      dispatcher_(registry, options.deadline, [this](Peer& peer) { return weights_for(peer); }) {
  configure();
}

void Coordinator::Run::configure() {
  if (options.epsilon) most_releases_ = most_releases(options);
  loader_ = options.loader;
  if (loader_ != nullptr) {
    loader_->begin_epoch();
    loader_state_ = loader_->state_dict();
  }
  if (!options.model) return;
  layout_ = Layout(*options.model);
  check(layout_.parameters > 0, "the model has no parameter to train");
  take_tensors(synced_tensors(*options.model));
}

Coordinator::Run::~Run() {
  // Rejecting the promise unwinds the suspended coroutines, which would otherwise leak.
  const auto gone = std::make_exception_ptr(Error(ErrorKind::invalid_argument, "the coordinator was destroyed"));
  if (next_advance_) std::exchange(next_advance_, {})->reject(gone);
}

void Coordinator::Run::take_tensors(const StateDict& own) {
  check(layout_.max_packet_bytes() <= INT32_MAX, "the model's ", format_bytes(layout_.max_packet_bytes()),
        " cannot be sent");
  std::vector<Tensor> parameters = own.values();
  device_ = parameters[0].device();
  check(device_.kind() == DeviceKind::cpu, "a coordinator's model must be on the CPU");
  parameters.resize(layout_.parameters);
  for (const Tensor& parameter : parameters) {
    // A convolution stores its weights channels-last. Store them here in the order in which they are sent, or each step
    // would transpose them twice.
    parameter.variable().cell->value = autograd::value_of(parameter.detach().contiguous());
    parameter.requires_grad_();
  }
  tensors = own;
  accumulator_.emplace(layout_);
  own_optimizer_ = options.make_optimizer ? options.make_optimizer(parameters) : nullptr;
  if (!own_optimizer_ && options.optimizer == nullptr) {
    // In local mode each worker takes only a part of the round's steps, and momentum makes up for some of that.
    const double momentum = options.mode == "local" ? 0.5 : 0;
    own_optimizer_ = std::make_shared<optim::SGD>(
        parameters, optim::SGDOptions{.lr = 1, .momentum = momentum, .nesterov = momentum > 0});
  }
  optimizer_ = own_optimizer_ ? own_optimizer_.get() : options.optimizer;
  record_hyperparameters();
}

void Coordinator::Run::make_index_loader(int64_t samples) {
  samples_ = samples;
  const data::DataLoaderOptions loading{options.batch_size, true, train::leaves_one(samples, options.batch_size),
                                        options.seed};
  index_loader_ = std::make_unique<data::DataLoader>(data::Batch{arange(samples, {.device = device_})}, loading);
  loader_ = index_loader_.get();
  loader_state_ = loader_->state_dict();
}

Future<> Coordinator::Run::adopt_weights() {
  const auto on_result = [&](Peer& /*peer*/, const Packet& weights) {
    layout_.check_same(Layout(weights));
    check_values(weights, layout_.parameters);
    adopted_ = weights.to_payload(device_).tensors;
  };
  const auto item = std::make_shared<WorkItem>();
  item->request = {.packet = PacketWriter(kWeightsTask).finish(),
                   .max_result_bytes = static_cast<uint64_t>(options.max_bytes),
                   .on_result = on_result};
  WorkQueue queue{item};
  while (!item->is_done && !is_stopping()) {
    dispatcher_.dispatch(queue);
    co_await next_advance();
  }
  dispatcher_.withdraw(*item);
  if (!adopted_.empty()) take_tensors(std::exchange(adopted_, {}));
}

Body Coordinator::Run::weights_for(Peer& peer) {
  const int64_t old_version = peer.version;
  peer.version = publisher_.version();
  return old_version != peer.version ? publisher_.since(layout_, old_version) : nullptr;
}

std::optional<int64_t> Coordinator::Run::total_steps() const {
  int64_t total = options.max_steps.value_or(INT64_MAX);
  if (options.epochs && loader_ != nullptr) total = std::min(total, *options.epochs * loader_->size());
  if (options.rounds && options.mode != "local") total = std::min(total, *options.rounds);
  if (options.epsilon) total = std::min(total, most_releases_ - lost_releases_);
  return total < INT64_MAX && options.mode != "tasks" ? std::optional(total) : std::nullopt;
}

bool Coordinator::Run::is_complete() const {
  return step_ >= total_steps().value_or(INT64_MAX) || round_ >= options.rounds.value_or(INT64_MAX);
}

Future<> Coordinator::Run::next_advance(double seconds) {
  sleep_seconds = seconds;
  return next_advance_.emplace().future();
}

Future<> Coordinator::Run::begin() {
  const std::optional<io::Checkpoint> checkpoint = co_await read_checkpoint();
  if (options.storage.claim && options.mode != "tasks") co_await wait_for(options.storage.claim());
  if (checkpoint && options.job) co_await follow_settings(checkpoint->settings);
  co_await prepare_model();
  // A job's settings already identify its data.
  const bool saves_own_loader = options.storage.save && !options.job && loader_ != nullptr && loader_->has_size();
  if (saves_own_loader) data_ = co_await wait_for(sketch::of_batches(*loader_));
  if (checkpoint) resume(*checkpoint);
  co_await check_group_agrees();
  registry.keeps_old_workers_waiting = options.job && !checkpoint && options.group.size == 1 &&
                                       options.mode != "tasks" && newer_option(options) == nullptr;
  co_await open_to_workers();
}

Future<> Coordinator::Run::follow_settings(const io::Metadata& settings) {
  co_await wait_for(read_data_for(options.job.value(), settings));
  // The job may rebuild all of its parts, so the options are completed again.
  match_checkpoint(options.job.value(), settings);
  options = with_defaults(given_options_);
  configure();
}

Future<> Coordinator::Run::prepare_model() {
  if (options.job) co_await wait_for(prepare(*options.job));
  // A model with no frozen parameters may be only the trainable part of the workers' model. The first worker's frozen
  // weights then define the run's.
  if (options.model && has_frozen(*options.model)) frozen_ = co_await wait_for(sketch::of_frozen(*options.model));
}

Future<> Coordinator::Run::open_to_workers() {
  if (options.job) registry.frozen = pack_frozen(options.model.value()).get();
  const std::string hash = co_await wait_for(hash_of(registry.frozen));
  registry.newer_feature = has_newer_model(options) ? "kind of model" : newer_option(options);
  registry.welcome = make_welcome(options, hash);
}

Future<> Coordinator::Run::use_first_recipe() {
  registry.keeps_old_workers_waiting = false;
  registry.welcome = nullptr;
  registry.restart_workers("the run's model is changing");
  const io::Metadata settings = settings_of(options.job.value()), first = first_recipe_settings();
  bool has_changed = false;
  try {
    co_await follow_settings(first);
    has_changed = !has_newer_model(options);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid_argument && error.kind() != ErrorKind::format) throw;
  }
  if (!has_changed) co_await follow_settings(settings);
  co_await prepare_model();
  publisher_ = {};
  publisher_.publish(layout_, tensors, encoding_);
  co_await open_to_workers();
  if (has_changed)
    emit({.type = "note", .reason = "a worker speaks version 1, so the run trains that release's model"});
}

Future<> Coordinator::Run::main_loop() {
  co_await begin();
  const bool trains = options.mode != "tasks";
  if (trains && tensors.empty()) co_await adopt_weights();
  if (!tensors.empty()) publisher_.publish(layout_, tensors, encoding_);
  saved_at_ = registry.now();

  while (!trains && !is_stopping()) {
    status = registry.workers().empty() ? "waiting" : "running";
    co_await next_advance();
  }
  if (!trains || tensors.empty()) co_return end(cancel_requested ? "cancelled" : "finished", "");

  while (!is_complete()) {
    const int64_t before = step_;
    const bool is_round_complete = co_await run_round();
    if (!is_round_complete) break;
    // By default, evaluate after each epoch; never for an endless loader; and after each round if there is no loader.
    int64_t default_period = 1;
    if (loader_ != nullptr) default_period = loader_->has_size() ? loader_->size() : INT64_MAX;
    const int64_t period = options.evaluate_every.value_or(default_period);
    if (step_ / period != before / period) co_await evaluate();
    const bool is_due = round_ % options.checkpoint_every.value_or(INT64_MAX) == 0 ||
                        registry.now() - saved_at_ >= options.checkpoint_seconds;
    if (is_due && !is_complete()) co_await save_checkpoint();
  }
  if (!is_cancelled_ && (evaluated_step_ != step_ || metrics_.empty())) co_await evaluate();
  co_await save_checkpoint();
  end(is_cancelled_ ? "cancelled" : "finished", "");
}

Future<> Coordinator::Run::evaluate() {
  evaluated_step_ = step_;
  Numbers measured;
  if (options.validation_split.value_or(0) > 0) measured = co_await measure_on_sites();
  if (options.validation != nullptr && options.group.rank == 0) measured = co_await measure_on_validation();
  metrics_.clear();
  if (measured.empty()) co_return;
  io::put(metrics_, "val_", measured);
  history.add_evaluation(step_, metrics_);
  emit({.type = "evaluation", .metrics = metrics_});
}

Future<Numbers> Coordinator::Run::measure_on_validation() {
  train::Metrics metrics(options.metrics);
  options.validation->begin_epoch();
  while (true) {
    const data::Batch batch = co_await wait_for(options.validation->next());
    if (batch.empty()) break;
    {
      const NoGradGuard no_grad;
      options.model->set_mode(false);
      const auto [result, counted] = train::run_step(options.step, batch);
      train::measure(metrics, result, batch, counted);
    }
    device_.synchronize().get();
    co_await next_advance(0);
  }
  co_return metrics.compute().get().values;
}

void Coordinator::Run::end(const char* outcome, const std::string& reason) {
  last_workers_ = summary().workers;
  for (WorkerInfo& worker : last_workers_) worker.is_busy = false;
  status = outcome;
  const bool is_finished = status == "finished";
  const bool has_weights = is_finished && options.mode != "tasks" && !tensors.empty();
  if (has_weights) publisher_.publish(layout_, tensors, Encoding::raw);
  registry.close(is_finished ? CloseReason::finished : CloseReason::retry,
                 is_finished ? "" : "the coordinator has stopped" + reason, [&](const Peer& peer) {
                   return has_weights && peer.keeps_weights ? publisher_.since(layout_, publisher_.version()) : nullptr;
                 });
}

void Coordinator::Run::emit(Event event) {
  event.round = round_;
  event.step = step_;
  registry.events.push_back(std::move(event));
}

std::vector<Event> Coordinator::Run::advance() {
  // The registry does not know the round and the step, so add them to its events. They change only later in this call.
  registry.advance();
  for (Event& event : registry.events) {
    event.round = round_;
    event.step = step_;
  }
  sleep_seconds = kLongestSleep;
  if (publisher_.version() > 0 || tensors.empty()) dispatcher_.dispatch(submitted_);
  if (!main_loop_) {
    main_loop_ = main_loop();
  } else if (next_advance_) {
    std::exchange(next_advance_, {})->resolve();
  }
  if (main_loop_->ready() && status != "finished" && status != "cancelled") {
    end("cancelled", " with an error");
    main_loop_->get();
  }
  return std::exchange(registry.events, {});
}

Summary Coordinator::Run::summary() {
  Summary summary{
      status, options.mode, round_, step_, total_steps(), metrics_, registry.bytes_sent, registry.bytes_received};
  summary.workers = last_workers_;
  for (const Peer* peer : registry.workers()) {
    WorkerInfo& info = summary.workers.emplace_back(peer->info);
    info.is_busy = !peer->is_idle();
    info.busy_seconds = peer->assignment ? registry.now() - peer->assignment->assigned_at : 0;
    info.silent_seconds = registry.silence(*peer);
  }
  summary.samples = samples_seen_;
  summary.needed_workers = std::max(options.mode == "federated" ? quorum_of(options) : 1,
                                    round_ == first_round_ ? options.min_workers.value_or(1) : 1);
  if (options.epsilon) {
    summary.epsilon = spent_epsilon();
    summary.guarantee = Policy::of(options).guarantee();
  }
  return summary;
}

double Coordinator::Run::spent_epsilon() const {
  return privacy::epsilon(options.noise_multiplier.value(), 1, releases_, options.delta);
}

std::optional<Terms> Coordinator::Run::terms() const {
  return options.mode == "federated" ? std::optional(terms_of(options)) : std::nullopt;
}

}  // namespace everygrad::distributed
