#include "distributed/coordinator/run.h"

#include <algorithm>

#include "autograd/variable.h"
#include "distributed/wire/recipe.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "io/image/images.h"
#include "train/steps.h"

namespace everygrad::distributed {

Coordinator::Run::Run(CoordinatorOptions given)
    : options(completed(given)),
      registry(options, [this](Peer& peer, const Packet& ready) { admit(peer, ready); }),
      given_(std::move(given)),
      encoding_(encoding_named(options.encoding)),
      device_(io::host_device()),
      dispatcher_(registry, options.deadline, [this](Peer& peer) { return weights_for(peer); }) {
  configure();
}

void Coordinator::Run::configure() {
  loader_ = options.loader;
  if (loader_ != nullptr) {
    loader_->begin_epoch();
    position_ = loader_->state_dict();
  }
  if (!options.model) return;
  layout_ = Layout(*options.model);
  check(layout_.parameters > 0, "the model has no parameter to train");
  take_tensors(travelling(*options.model));
}

Coordinator::Run::~Run() {
  // This unwinds the coroutines, which nothing else would free.
  const auto gone = std::make_exception_ptr(Error(ErrorKind::invalid_argument, "the coordinator is gone"));
  if (turn_) std::exchange(turn_, {})->reject(gone);
}

void Coordinator::Run::take_tensors(const StateDict& own) {
  check(layout_.most_bytes() <= INT32_MAX, "the model's ", format_bytes(layout_.most_bytes()), " cannot be sent");
  std::vector<Tensor> parameters = own.values();
  device_ = parameters[0].device();
  check(device_.kind() == DeviceKind::cpu, "a coordinator's model must be on the CPU");
  parameters.resize(layout_.parameters);
  for (const Tensor& parameter : parameters) {
    // A convolution keeps its weights channels-last. Here they lie as they travel, or each step would transpose twice.
    parameter.variable().cell->value = autograd::value_of(parameter.detach().contiguous());
    parameter.requires_grad_();
  }
  tensors = own;
  accumulator_.emplace(layout_);
  own_optimizer_ = options.make_optimizer ? options.make_optimizer(parameters) : nullptr;
  if (!own_optimizer_ && options.optimizer == nullptr) {
    // Each of the workers has taken only its part of a round's steps, and momentum makes up for some of that.
    const double momentum = options.mode == "local" ? 0.5 : 0;
    own_optimizer_ = std::make_shared<optim::SGD>(
        parameters, optim::SGDOptions{.lr = 1, .momentum = momentum, .nesterov = momentum > 0});
  }
  optimizer_ = own_optimizer_ ? own_optimizer_.get() : options.optimizer;
  note_hyperparameters();
}

void Coordinator::Run::count_samples(int64_t samples) {
  samples_ = samples;
  const data::DataLoaderOptions loading{options.batch_size, true, train::leaves_one(samples, options.batch_size),
                                        options.seed};
  own_loader_ = std::make_unique<data::DataLoader>(data::Batch{arange(samples, {.device = device_})}, loading);
  loader_ = own_loader_.get();
  position_ = loader_->state_dict();
}

Future<> Coordinator::Run::adopt_weights() {
  const auto take = [&](Peer& /*peer*/, const Packet& weights) {
    layout_.check_same(Layout(weights));
    check_values(weights, layout_.parameters);
    adopted_ = weights.to_payload(device_).tensors;
  };
  const auto item = std::make_shared<WorkItem>(
      WorkItem{{PacketWriter(kWeightsTask).finish(), static_cast<uint64_t>(options.max_bytes), take}});
  WorkQueue items{item};
  while (!item->is_done && !cancel_asked && !finish_asked) {
    dispatcher_.tend(items);
    co_await turn();
  }
  dispatcher_.withdraw(*item);
  if (!adopted_.empty()) take_tensors(std::exchange(adopted_, {}));
}

Body Coordinator::Run::weights_for(Peer& peer) {
  const int64_t had = std::exchange(peer.version, publisher_.version());
  return had != peer.version ? publisher_.since(layout_, had) : nullptr;
}

std::optional<int64_t> Coordinator::Run::total_steps() const {
  int64_t total = options.max_steps.value_or(INT64_MAX);
  if (options.epochs && loader_ != nullptr) total = std::min(total, *options.epochs * loader_->size());
  if (options.rounds && options.mode != "local") total = std::min(total, *options.rounds);
  return total < INT64_MAX && options.mode != "tasks" ? std::optional(total) : std::nullopt;
}

bool Coordinator::Run::is_complete() const {
  return step_ >= total_steps().value_or(INT64_MAX) || round_ >= options.rounds.value_or(INT64_MAX);
}

Future<> Coordinator::Run::turn(double seconds) {
  sleep_seconds = seconds;
  return turn_.emplace().future();
}

Future<> Coordinator::Run::begin() {
  const std::optional<io::Checkpoint> checkpoint = co_await read_checkpoint();
  if (options.storage.claim && options.mode != "tasks") co_await wait_for(options.storage.claim());
  if (checkpoint && options.job) {
    co_await wait_for(read_data_for(*options.job, checkpoint->settings));
    // The job may make all of its parts anew, by the recipe that the checkpoint was trained by.
    match_checkpoint(*options.job, checkpoint->settings);
    options = completed(given_);
    configure();
  }
  // A model with no frozen parameters may be only the part that trains. The first worker's then stand for the run's.
  if (options.model && has_frozen(*options.model)) frozen_ = co_await wait_for(sketch::of_frozen(*options.model));
  // A job's settings already identify its data.
  const bool saves_own_loader = options.storage.save && !options.job && loader_ != nullptr && loader_->has_size();
  if (saves_own_loader) data_ = co_await wait_for(sketch::of_batches(*loader_));
  if (checkpoint) resume(*checkpoint);
  co_await check_group_agrees();
  if (options.job) registry.frozen = frozen_tensors(*options.model);
  registry.welcome = make_welcome(options);
}

Future<> Coordinator::Run::live() {
  co_await begin();
  const bool trains = options.mode != "tasks";
  if (trains && tensors.empty()) co_await adopt_weights();
  if (!tensors.empty()) publisher_.publish(layout_, tensors, encoding_);
  stored_at_ = registry.now();

  while (!trains && !cancel_asked && !finish_asked) {
    status = registry.workers().empty() ? "waiting" : "running";
    co_await turn();
  }
  if (!trains || tensors.empty()) co_return end(cancel_asked ? "cancelled" : "finished", "");

  while (!is_complete()) {
    const int64_t before = step_;
    const bool has_ended = co_await play_round();
    if (!has_ended) break;
    const bool has_epochs = loader_ != nullptr && loader_->has_size();
    const int64_t period = options.evaluate_every.value_or(has_epochs           ? loader_->size()
                                                           : loader_ != nullptr ? INT64_MAX
                                                                                : 1);
    if (step_ / period != before / period) co_await evaluate();
    const bool is_due = round_ % options.checkpoint_every.value_or(INT64_MAX) == 0 ||
                        registry.now() - stored_at_ >= options.checkpoint_seconds;
    if (is_due && !is_complete()) co_await store();
  }
  if (!is_cancelled_ && (evaluated_step_ != step_ || metrics_.empty())) co_await evaluate();
  co_await store();
  end(is_cancelled_ ? "cancelled" : "finished", "");
}

Future<> Coordinator::Run::evaluate() {
  evaluated_step_ = step_;
  if (options.validation == nullptr || options.group.rank != 0) co_return;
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
    co_await turn(0);
  }
  for (const auto& [name, value] : metrics.compute().get().values) metrics_["val_" + name] = value;
  tell({.type = "evaluation", .metrics = metrics_});
}

void Coordinator::Run::end(const char* outcome, const std::string& reason) {
  status = outcome;
  const bool is_finished = status == "finished",
             has_weights = is_finished && options.mode != "tasks" && !tensors.empty();
  if (has_weights) publisher_.publish(layout_, tensors, Encoding::raw);
  registry.close(is_finished ? CloseReason::finished : CloseReason::retry,
                 is_finished ? "" : "the coordinator has stopped" + reason, [&](const Peer& peer) {
                   return has_weights && peer.keeps_weights ? publisher_.since(layout_, publisher_.version()) : nullptr;
                 });
}

void Coordinator::Run::tell(Event event) {
  event.round = round_;
  event.step = step_;
  registry.events.push_back(std::move(event));
}

std::vector<Event> Coordinator::Run::advance() {
  // The registry does not know where the run stands, and only this call moves that.
  registry.advance();
  for (Event& event : registry.events) {
    event.round = round_;
    event.step = step_;
  }
  sleep_seconds = kLongestSleep;
  if (publisher_.version() > 0 || tensors.empty()) dispatcher_.tend(submitted_);
  if (!life_) {
    life_ = live();
  } else if (turn_) {
    std::exchange(turn_, {})->resolve();
  }
  if (life_->ready() && status != "finished" && status != "cancelled") {
    end("cancelled", " with an error");
    life_->get();
  }
  return std::exchange(registry.events, {});
}

Summary Coordinator::Run::summary() {
  Summary summary{
      status, options.mode, round_, step_, total_steps(), metrics_, registry.bytes_sent, registry.bytes_received};
  for (const Peer* peer : registry.workers()) {
    summary.workers.push_back(peer->info);
    summary.workers.back().is_busy = !peer->is_idle();
  }
  return summary;
}

}  // namespace everygrad::distributed
