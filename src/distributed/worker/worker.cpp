// The worker's state machine. `receive` only parses and queues what arrives, so it may be called at any time. `advance`
// acts on the queue.
#include "everygrad/distributed/worker.h"

#include <atomic>
#include <cmath>
#include <random>

#include "distributed/wire/frozen.h"
#include "distributed/wire/link.h"
#include "distributed/wire/recipe.h"
#include "distributed/worker/job_learner.h"
#include "distributed/worker/privacy_guard.h"

namespace everygrad::distributed {
namespace {

/// The heartbeats of silence after which the coordinator counts as lost. This is longer than the timeout for workers,
/// since waiting for a busy coordinator delays nobody else.
constexpr double kTimeoutHeartbeats = 10;
/// The limits of the delay before reconnecting, in seconds.
constexpr double kFirstWait = 0.25, kLongestWait = 10;

uint64_t draw_seed() {
  std::random_device system;
  return uint64_t{system()} << 32 | system();
}

}  // namespace

struct Worker::State {
  /// A received packet, or a `cancel` message if `packet` is empty.
  struct Arrival {
    Kind kind;
    uint64_t task;
    std::optional<Packet> packet;
  };

  explicit State(const WorkerOptions& given)
      : options(given),
        uptime(options.clock),
        random{options.seed ? static_cast<uint64_t>(*options.seed) : draw_seed()},
        guard(options) {
    const int sources = int{options.table.has_value()} + int{options.images.has_value()} +
                        int{options.text.has_value()} + int{options.audio.has_value()} + int{options.chats.has_value()};
    check(options.model.has_value() == (options.step != nullptr), "a model and a step go together");
    check(options.model || options.optimizer == nullptr, "an optimizer needs a model");
    check(sources + int{options.dataset != nullptr} <= 1, "give one of dataset, table, images, text, audio and chats");
    check(!options.model || sources == 0, "a model of the worker's own needs its data as a dataset");
    check(options.token.size() + options.name.size() <= 1024, "the name and the token are too long");
    check(options.give_up_after >= 0, "give_up_after must not be negative");
    identity = random.next();
    if (options.model)
      learner = std::make_shared<Learner>(*options.model, options.step, options.optimizer, unowned(options.dataset));
  }

  double now() { return uptime.now(heartbeat); }
  bool done() const { return summary.status != "connecting" && summary.status != "working"; }

  void handle_message(io::Cursor& cursor);
  void handle_goodbye(io::Cursor& cursor);
  void drop_connection();
  Future<> advance();
  Future<> handle_arrival(Arrival arrival);
  Future<> handle_welcome();
  /// Builds the job's model. `frozen` has its frozen parameters, if the coordinator has just sent them.
  Future<> build_learner(Body frozen);
  Future<> get_ready();
  Future<Body> run_built_in_task(std::optional<Packet> packet);
  Future<> work();
  Future<Body> run_custom_task(Packet packet);

  WorkerOptions options;
  UptimeClock uptime;
  Generator random;
  PrivacyGuard guard;
  uint64_t identity = 0;
  WorkerSummary summary{"connecting"};
  std::vector<Event> events;
  std::atomic<bool> cancel_requested = false;
  bool is_busy = false;

  /// Changes with each connection, so that a coroutine can detect that its connection has been replaced.
  uint64_t session = 0;
  bool is_connected = false;
  /// True once the coordinator has said that the run has finished.
  bool run_has_finished = false;
  double heartbeat = 2, last_message_at = 0;
  /// When the worker lost its coordinator. This uses `UptimeClock::real`, since a host makes no calls while it waits to
  /// reconnect.
  std::optional<double> disconnected_at;
  int failures = 0;
  /// The explanation in the coordinator's `goodbye` message.
  std::string close_explanation;
  std::optional<Error> fatal;
  Outbox outbox;
  std::optional<Incoming> incoming;
  std::deque<Arrival> arrivals;

  std::shared_ptr<Learner> learner;
  /// The run's settings: the latest `welcome` packet, and the one that `learner` was built from.
  std::optional<Packet> welcome, learner_welcome;
  /// The model that the latest `welcome` describes, if any, and the terms that were last reported.
  std::optional<tasks::Spec> spec;
  std::string terms;
  /// The number of the current task, or 0.
  uint64_t task = 0;
  /// The current task's packet, until the task is started.
  std::optional<Packet> task_packet;
  std::string task_name;
};

void Worker::State::handle_message(io::Cursor& cursor) {
  const auto type = static_cast<Type>(cursor.number(1));
  switch (type) {
    case Type::ping:
      if (outbox.small_messages() == 0) outbox.send(message(Type::pong));
      return;
    case Type::begin: incoming.emplace(cursor); return;
    case Type::chunk:
      check_format(incoming.has_value(), "a chunk belongs to no packet");
      if (!incoming->add(cursor)) return;
      arrivals.push_back({incoming->kind, incoming->task, incoming->take()});
      incoming.reset();
      return;
    case Type::credit: {
      const uint64_t number = cursor.number(8);
      return outbox.set_credit(number, cursor.number(8));
    }
    case Type::cancel: {
      const uint64_t number = cursor.number(8);
      outbox.cancel(number);
      if (task == number) task = 0;
      std::erase_if(arrivals, [&](const Arrival& other) { return other.kind == Kind::task && other.task == number; });
      return arrivals.push_back({Kind::task, number, std::nullopt});
    }
    case Type::custom: return events.push_back(custom_event(cursor, default_device()));
    case Type::goodbye: return handle_goodbye(cursor);
    default: fail(ErrorKind::format, "a coordinator cannot send a message of type ", static_cast<int>(type));
  }
}

void Worker::State::handle_goodbye(io::Cursor& cursor) {
  const uint64_t close_reason = cursor.number(8);
  close_explanation = take_text(cursor);
  is_connected = false;
  run_has_finished = close_reason == static_cast<uint64_t>(CloseReason::finished);
  if (close_reason > static_cast<uint64_t>(CloseReason::finished)) {
    fatal.emplace(ErrorKind::io, "the coordinator refused this worker: " + close_explanation);
  }
  task = 0;
  outbox = {};
  std::erase_if(arrivals, [&](const Arrival& arrival) { return !run_has_finished || arrival.kind != Kind::weights; });
}

void Worker::State::drop_connection() {
  ++session;
  is_connected = false;
  task = 0;
  outbox = {};
  incoming.reset();
  if (!run_has_finished) arrivals.clear();
}

Future<> Worker::State::advance() {
  if (done()) co_return;
  if (fatal) throw Error(*fatal);
  if (cancel_requested) {
    drop_connection();
    summary.status = "cancelled";
    co_return;
  }
  while (task == 0 && !arrivals.empty()) {
    Arrival first = std::move(arrivals.front());
    arrivals.pop_front();
    co_await handle_arrival(std::move(first));
  }
  if (task != 0) {
    co_await work();
  } else if (run_has_finished) {
    if (learner) learner->finish();
    summary.status = "finished";
  }
}

Future<> Worker::State::handle_arrival(Arrival arrival) {
  if (!arrival.packet) co_return outbox.send(message(Type::abandon, arrival.task, ""));
  if (arrival.kind == Kind::welcome) {
    welcome = std::move(arrival.packet);
    co_await handle_welcome();
  } else if (arrival.kind == Kind::frozen && spec && !learner) {
    co_await build_learner(arrival.packet->body());
  } else if (arrival.kind == Kind::weights && learner) {
    learner->apply_weights(*arrival.packet);
  } else {
    check_format(arrival.kind == Kind::task && arrival.task != 0, "the coordinator sent an unexpected packet");
    task = arrival.task;
    task_name = arrival.packet->name;
    task_packet = std::move(arrival.packet);
  }
}

Future<> Worker::State::handle_welcome() {
  const uint64_t own_session = session;
  const double interval = welcome->number("heartbeat");
  if (interval > 0) heartbeat = interval;
  guard.accept(Policy::read(*welcome));
  spec.reset();
  if (!options.model && welcome->name == "job") spec = co_await spec_of(*welcome);
  if (session != own_session) co_return;
  if (spec && options.table) {
    std::vector<std::string> columns = spec->task->columns();
    columns.push_back(spec->task->target());
    guard.accept_columns(columns);
  }
  if (welcome->number("wants_fingerprint") != 0) {
    const Terms own = terms_of(*welcome, spec ? &*spec : nullptr);
    const std::string text = concat(own.data, "\n", own.sent, "\n", own.privacy);
    if (std::exchange(terms, text) != text) events.push_back({.type = "terms", .name = options.name, .reason = text});
  }
  // Without their hash, frozen tensors may differ between runs that have the same settings.
  const bool is_identified = welcome->number("has_frozen") == 0 || welcome->text.contains(kFrozenHash);
  const bool has_same_job = learner_welcome && learner_welcome->text == welcome->text &&
                            learner_welcome->numbers == welcome->numbers && is_identified;
  if (options.model || has_same_job) co_return co_await get_ready();
  learner = nullptr;
  learner_welcome.reset();
  if (spec) co_return co_await build_learner(nullptr);
  co_await get_ready();
}

Future<> Worker::State::build_learner(Body frozen) {
  const uint64_t own_session = session;
  const bool has_frozen = welcome->number("has_frozen") != 0;
  tasks::Notes notes;
  if (frozen) {
    co_await keep_frozen(*welcome, frozen, options, notes);
  } else if (has_frozen) {
    frozen = co_await find_frozen(*welcome, spec.value(), options, notes);
  }
  if (frozen || !has_frozen) {
    learner = co_await learner_of(*welcome, spec.value(), frozen, options, notes);
    learner_welcome = welcome;
  }
  for (const std::string& note : notes) events.push_back({.type = "note", .name = options.name, .reason = note});
  if (session != own_session) co_return;
  if (learner) co_return co_await get_ready();
  outbox.send(Kind::ready, 0, PacketWriter("", {{"wants_frozen", 1}}).finish());
}

Future<> Worker::State::get_ready() {
  const uint64_t own_session = session;
  Numbers numbers{{"samples", 0}, {"keeps_weights", 0}};
  if (learner) {
    learner->hold_out(guard.policy().validation_split);
    numbers = co_await learner->describe_self(*welcome, options.model.has_value());
  }
  guard.censor_ready(numbers);
  if (session != own_session || !is_connected) co_return;
  if (learner) learner->reset();
  outbox.send(Kind::ready, 0, (learner ? learner->layout() : Layout()).describe(numbers));
  summary.status = "working";
  disconnected_at.reset();
  failures = 0;
  events.push_back({.type = "joined", .name = options.name});
}

Future<Body> Worker::State::run_custom_task(Packet packet) {
  check(options.on_task != nullptr, "the worker has no task \"", packet.name, "\"");
  const Payload given = packet.to_payload(default_device());
  const Payload result = co_await options.on_task(packet.name, given);
  co_return co_await pack("", result);
}

Future<Body> Worker::State::run_built_in_task(std::optional<Packet> packet) {
  if (PrivacyGuard::continues_sum(task_name)) co_return co_await guard.continue_sum(std::move(packet.value()));
  check(learner != nullptr, "the worker has no model");
  const std::function<double()> clock = [this] { return uptime.real(); };
  if (packet) {
    guard.begin(*packet);
    learner->begin(std::move(*packet), clock());
  }
  const Body result = co_await learner->advance(clock);
  if (!result) co_return nullptr;
  co_return co_await guard.protect(result, learner->layout());
}

Future<> Worker::State::work() {
  const uint64_t own_task = task, own_session = session;
  const bool is_built_in = task_name.starts_with("everygrad.");
  const bool is_round_task = task_name == kGradientTask || task_name == kStepsTask;
  std::optional<Packet> packet = std::exchange(task_packet, std::nullopt);
  Body result;
  std::optional<std::string> failure;
  try {
    if (is_built_in) {
      result = co_await run_built_in_task(std::move(packet));
    } else {
      result = co_await run_custom_task(std::move(*packet));
    }
  } catch (const Error& error) {
    if (is_round_task || error.kind() == ErrorKind::device) throw;
    failure = error.what();
  } catch (const std::exception& error) {
    if (is_round_task) throw;
    failure = error.what();
  }
  if (session != own_session || task != own_task || (!result && !failure)) co_return;
  task = 0;
  if (failure) co_return outbox.send(message(Type::abandon, own_task, *failure));
  outbox.send(Kind::result, own_task, result);
  if (PrivacyGuard::continues_sum(task_name) || task_name == kMeasureTask) co_return;
  Event event{.type = "update", .name = task_name, .metrics = is_built_in ? learner->report() : Numbers()};
  for (const auto& [name, count] : {std::pair{"round", &event.round}, {"step", &event.step}}) {
    if (auto entry = event.metrics.extract(name)) *count = std::llround(entry.mapped());
  }
  ++summary.updates;
  if (event.metrics.contains("samples")) summary.samples += std::llround(event.metrics["samples"]);
  events.push_back(std::move(event));
}

namespace {

Future<std::vector<Event>> advance_state(std::shared_ptr<Worker::State> state) {
  check(!state->is_busy, "Worker: the previous call of advance has not finished");
  state->is_busy = true;
  try {
    co_await state->advance();
  } catch (...) {
    state->is_busy = false;
    state->drop_connection();
    state->summary.status = "failed";
    throw;
  }
  state->is_busy = false;
  co_return std::exchange(state->events, {});
}

}  // namespace

Worker::Worker(const WorkerOptions& options) {
  const Call call("Worker");
  state_ = std::make_shared<State>(options);
  state_->disconnected_at = state_->uptime.real();
}

void Worker::connect() {
  State& state = *state_;
  if (done() || state.run_has_finished) return;
  state.drop_connection();
  state.is_connected = true;
  state.last_message_at = state.now();
  state.close_explanation.clear();
  io::Bytes hello = message(Type::hello);
  io::append(hello, io::bytes_of(kMagic));
  io::append_number(hello, kProtocolVersion, 4);
  append_text(hello, state.options.token);
  io::append_number(hello, state.identity, 8);
  append_text(hello, state.options.name);
  const Device device = state.options.model ? state.options.model->parameters.values()[0].device() : default_device();
  append_text(hello, device.name());
  io::append_number(hello, kLatestVersion, 4);
  state.outbox.send(std::move(hello));
}

void Worker::receive(std::span<const std::byte> message) {
  State& state = *state_;
  if (!state.is_connected) return;
  state.summary.bytes_received += std::ssize(message);
  state.last_message_at = state.now();
  try {
    io::Cursor cursor{message, "it"};
    state.handle_message(cursor);
  } catch (const Error& error) {
    state.is_connected = false;
    state.fatal.emplace(error.kind(), concat("a message of the coordinator cannot be read: ", error.what()));
  }
}

double Worker::disconnect(const std::string& reason) {
  State& state = *state_;
  const bool was_silent = state.is_connected && !is_open();
  state.drop_connection();
  if (done() || state.run_has_finished || state.fatal) return 0;
  std::string why = std::exchange(state.close_explanation, "");
  if (why.empty() && was_silent) why = "the coordinator fell silent";
  if (why.empty()) why = reason.empty() ? "the connection closed" : reason;
  state.summary.status = "connecting";
  state.events.push_back({.type = "left", .name = state.options.name, .reason = why});
  const double time = state.uptime.real(), limit = state.options.give_up_after;
  if (!state.disconnected_at) state.disconnected_at = time;
  if (time - *state.disconnected_at >= limit) {
    state.fatal.emplace(ErrorKind::io, concat("gave up on the coordinator after ", limit, " s: ", why));
  }
  // Exponential backoff with jitter: half of the delay is random, or a thousand workers would all reconnect at the same
  // moment.
  const double longest = std::min(std::ldexp(kFirstWait, std::min(state.failures, 16)), kLongestWait);
  ++state.failures;
  return longest * (0.5 + 0x1p-65 * static_cast<double>(state.random.next()));
}

std::optional<io::Bytes> Worker::next_message() {
  std::optional<io::Bytes> next = state_->outbox.next();
  if (next) state_->summary.bytes_sent += std::ssize(*next);
  return next;
}

bool Worker::is_open() const {
  return state_->is_connected && state_->now() - state_->last_message_at <= kTimeoutHeartbeats * state_->heartbeat;
}

Future<std::vector<Event>> Worker::advance() { return advance_state(state_); }

bool Worker::has_work() const {
  const State& state = *state_;
  return !done() && (state.task != 0 || !state.arrivals.empty() || !state.events.empty() || state.run_has_finished ||
                     state.fatal || state.cancel_requested);
}

bool Worker::done() const { return state_->done(); }
void Worker::cancel() { state_->cancel_requested = true; }
WorkerSummary Worker::summary() const { return state_->summary; }

bool Worker::send(const std::string& name, const Payload& payload) {
  io::Bytes bytes = custom_message(name, payload);
  const bool can_send = state_->is_connected && state_->summary.status == "working";
  if (can_send) state_->outbox.send(std::move(bytes));
  return can_send;
}

}  // namespace everygrad::distributed
