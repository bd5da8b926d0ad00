#include "distributed/coordinator/worker_registry.h"

#include <algorithm>
#include <cmath>

#include "io/image/images.h"
#include "io/text/unicode.h"
#include "nn/numbers.h"

namespace everygrad::distributed {
namespace {

using Stage = Peer::Stage;

/// A worker times out after `kTimeoutHeartbeats` heartbeats of silence, and is no longer pinged after
/// `kMaxUnansweredPings`. It has `kDeadlinesToGetReady` deadlines to build its model.
constexpr double kTimeoutHeartbeats = 5, kMaxUnansweredPings = 100, kDeadlinesToGetReady = 10;
/// The flow-control window: how many bytes of a result may be in flight. It allows 80 MB/s over a round trip of 50 ms.
constexpr uint64_t kWindow = 64 * kChunkSize;
constexpr uint64_t kLargestLayout = 16 * kChunkSize;
constexpr double kMessagesPerSecond = 100, kLongestBurst = 500;
/// A worker with more small messages than this in its outbox is not reading them.
constexpr size_t kMaxUnsent = 1024;

/// Turns untrusted text into one short line of valid UTF-8.
std::string one_line(std::string_view text, size_t longest) {
  std::u32string line = io::decode_utf8(text).substr(0, longest);
  std::ranges::replace_if(line, io::is_unprintable, U' ');
  return io::to_utf8(line);
}

}  // namespace

WorkerRegistry::WorkerRegistry(const CoordinatorOptions& options, std::function<void(Peer&, const Packet&)> admit)
    : options_(options), admit_(std::move(admit)), uptime_(options.clock) {}

int64_t WorkerRegistry::connect() {
  Peer& peer = peers_[++last_number_];
  peer.info.worker = last_number_;
  peer.last_message_at_ = peer.last_ping_at_ = now();
  peer.message_budget_ = kLongestBurst;
  return last_number_;
}

Peer* WorkerRegistry::find(int64_t number) {
  const auto found = peers_.find(number);
  return found != peers_.end() ? &found->second : nullptr;
}

std::vector<Peer*> WorkerRegistry::workers() {
  std::vector<Peer*> ready;
  for (auto& [number, peer] : peers_) {
    if (peer.stage == Stage::ready) ready.push_back(&peer);
  }
  return ready;
}

int64_t WorkerRegistry::count_sites() {
  int64_t count = 0;
  std::map<int64_t, std::vector<const Site*>> by_fingerprint;
  for (const Peer* peer : workers()) {
    const Site& site = *peer->site;
    std::vector<const Site*>& alike = by_fingerprint[site.fingerprint];
    if (std::ranges::any_of(alike, [&](const Site* other) { return site.may_be_same_as(*other); })) continue;
    if (site.fingerprint != 0) alike.push_back(&site);
    ++count;
  }
  return count;
}

bool WorkerRegistry::accepts(std::string_view token) const {
  // Compare in constant time: the work depends only on the length of the given token.
  const std::string& own = options_.token;
  volatile size_t difference = token.size() ^ own.size();
  for (size_t i = 0; i < token.size(); ++i) {
    difference = difference | static_cast<uint8_t>(token[i] ^ own.c_str()[i % (own.size() + 1)]);
  }
  return own.empty() || difference == 0;
}

void WorkerRegistry::receive(int64_t number, std::span<const std::byte> bytes) {
  Peer* peer = find(number);
  if (peer == nullptr || peer->stage == Stage::closing) return;
  bytes_received += std::ssize(bytes);
  if (peer->site != nullptr) peer->site->last_seen_connection = last_number_;
  const double time = now();
  const double silence = time - peer->last_message_at_;
  peer->last_message_at_ = time;
  peer->message_budget_ = std::min(peer->message_budget_ + silence * kMessagesPerSecond, kLongestBurst);
  try {
    check_format(bytes.size() <= kLargestMessage, "a message has more than ", kLargestMessage, " bytes");
    io::Cursor cursor{bytes, "a message"};
    handle_message(*peer, cursor);
  } catch (const Error& error) {
    close_connection(*peer, CloseReason::refused, error.what());
  } catch (const std::bad_alloc&) {
    close_connection(*peer, CloseReason::refused, "the coordinator has no memory for the worker's packet");
  }
}

void WorkerRegistry::handle_message(Peer& peer, io::Cursor& cursor) {
  const auto type = static_cast<Type>(cursor.number(1));
  check_format((type == Type::hello) == (peer.stage == Stage::connected),
               "a connection must begin with exactly one hello message");
  // Chunks are exempt from the rate limit, since credit limits them. Each task and each ping adds its replies to the
  // budget.
  if (type != Type::chunk) --peer.message_budget_;
  check_format(peer.message_budget_ >= 0, "it sends more than ", kMessagesPerSecond, " messages a second");
  switch (type) {
    case Type::hello: return handle_hello(peer, cursor);
    case Type::pong: return;
    case Type::begin: return handle_begin(peer, cursor);
    case Type::chunk: return handle_chunk(peer, cursor);
    case Type::abandon: return handle_abandon(peer, cursor);
    case Type::custom:
      events.push_back(custom_event(cursor, io::host_device()));
      events.back().worker = peer.info.worker;
      return;
    default: fail(ErrorKind::format, "a worker cannot send a message of type ", static_cast<int>(type));
  }
}

void WorkerRegistry::handle_hello(Peer& peer, io::Cursor& cursor) {
  constexpr size_t kLongestName = 64;
  check_format(io::as_text(cursor.take(kMagic.size())) == kMagic, "this is not everygrad's protocol");
  const uint64_t version = cursor.number(4);
  check_format(version == kProtocolVersion, "the worker speaks version ", version,
               " of the protocol, and the coordinator version ", kProtocolVersion);
  check(accepts(take_text(cursor)), "the token is wrong or missing");
  peer.identity = cursor.number(8);
  peer.info.name = one_line(take_text(cursor), kLongestName);
  peer.info.device = one_line(take_text(cursor), kLongestName);
  if (!cursor.rest.empty()) peer.protocol = cursor.number(4);
  if (closed_) return close_connection(peer, closed_->first, closed_->second);
  for (auto& [number, other] : peers_) {
    const bool is_same_worker = other.identity == peer.identity && other.stage != Stage::connected;
    if (is_same_worker) close_connection(other, CloseReason::retry, "it has connected again");
  }
  sites_.try_emplace(peer.identity, Site{peer.info.worker, last_number_});
  peer.site = &sites_.at(peer.identity);
  peer.stage = Stage::authenticated;
  send_welcome(peer);
}

void WorkerRegistry::send_welcome(Peer& peer) {
  if (peer.stage != Stage::authenticated || !welcome) return;
  if (newer_feature != nullptr && peer.protocol < kLatestVersion) {
    if (keeps_old_workers_waiting) return;
    return close_connection(peer, CloseReason::refused,
                            concat("the run's ", newer_feature, " needs version ", kLatestVersion,
                                   " of the protocol, and the worker speaks version ", peer.protocol, "; upgrade it"));
  }
  peer.stage = Stage::preparing;
  peer.outbox_.send(Kind::welcome, 0, welcome);
  pending_.insert(peer.info.worker);
}

bool WorkerRegistry::has_old_worker_waiting() const {
  const auto waits = [](const auto& entry) {
    return entry.second.stage == Stage::authenticated && entry.second.protocol < kLatestVersion;
  };
  return keeps_old_workers_waiting && newer_feature != nullptr && std::ranges::any_of(peers_, waits);
}

void WorkerRegistry::restart_workers(const std::string& reason) {
  for (auto& [number, peer] : peers_) {
    if (peer.stage > Stage::authenticated) close_connection(peer, CloseReason::retry, reason);
  }
}

void WorkerRegistry::handle_begin(Peer& peer, io::Cursor& cursor) {
  check_format(!peer.incoming_, "it began a packet before its previous one was complete");
  Incoming& incoming = peer.incoming_.emplace(cursor);
  if (peer.stage == Stage::preparing) {
    check_format(incoming.kind == Kind::ready && incoming.size <= kLargestLayout, "expected a layout of at most ",
                 kLargestLayout, " bytes");
    return;
  }
  check_format(incoming.kind == Kind::result && peer.assignment && incoming.task == peer.assignment->task,
               "it sent a result of a task that is not its own");
  check_format(incoming.size <= peer.assignment->request.max_result_bytes, "its result takes ", incoming.size,
               " bytes, where the limit is ", peer.assignment->request.max_result_bytes);
  peer.last_progress_at_ = peer.last_message_at_;
  if (peer.assignment->is_cancelled) incoming.discard();
}

void WorkerRegistry::handle_chunk(Peer& peer, io::Cursor& cursor) {
  check_format(peer.incoming_.has_value(), "a chunk belongs to no packet");
  Incoming& incoming = *peer.incoming_;
  const bool is_result = incoming.kind == Kind::result && incoming.is_wanted;
  check_format(!is_result || incoming.received + cursor.rest.size() <= peer.assignment->credit,
               "it sent more than it was allowed to");
  peer.last_progress_at_ = peer.last_message_at_;
  if (!incoming.add(cursor)) {
    const bool needs_more_credit =
        is_result && peer.assignment->credit < std::min(incoming.size, incoming.received + kWindow / 2);
    if (needs_more_credit) grant_credit(peer, incoming.received);
    return;
  }
  Incoming complete = std::move(incoming);
  peer.incoming_.reset();
  if (!complete.is_wanted) return;
  const Packet packet = complete.take();
  if (!is_result) return handle_ready(peer, packet);
  const double seconds = peer.last_message_at_ - peer.assignment->assigned_at;
  const TaskRequest request = end_assignment(peer);
  if (request.units > 0) peer.speed.add(request.units, packet.number("seconds"), seconds);
  request.on_result(peer, packet);
}

void WorkerRegistry::handle_ready(Peer& peer, const Packet& packet) {
  if (packet.number("wants_frozen") != 0) {
    check_format(frozen && !peer.was_sent_frozen_, "there are no frozen tensors to send");
    peer.was_sent_frozen_ = true;
    peer.outbox_.send(Kind::frozen, 0, frozen);
    pending_.insert(peer.info.worker);
    return;
  }
  admit_(peer, packet);
  Site& site = *peer.site;
  site.name = peer.info.name;
  site.fingerprint = packet.numbers.contains("fingerprint") ? nn::count_at(packet.numbers, "fingerprint") : 0;
  // Ping each earlier worker of which this one may be a restart. A reply proves that the two are different sites.
  for (Peer* other : workers()) {
    if (site.may_be_same_as(*other->site) && other->outbox_.small_messages() == 0) ping(*other, now());
  }
  peer.stage = Stage::ready;
  emit("joined", peer);
}

void WorkerRegistry::handle_abandon(Peer& peer, io::Cursor& cursor) {
  constexpr size_t kLongestReason = 500;
  const uint64_t task = cursor.number(8);
  // Ignore a stale `abandon`. A worker sends two if its failure and our `cancel` cross on the network.
  if (!peer.assignment || peer.assignment->task != task) return;
  const bool was_cancelled = peer.assignment->is_cancelled;
  const double seconds = peer.last_message_at_ - peer.assignment->assigned_at;
  const TaskRequest request = end_assignment(peer);
  if (was_cancelled) {
    // The task would have taken at least this long, so record the time only if it exceeds the estimate. A worker that
    // was merely overtaken may be faster, and its next results will show that.
    const bool was_slow = request.units > 0 && seconds > peer.speed.timing().seconds(request.units);
    if (was_slow) peer.speed.add(request.units, seconds, seconds);
    return;
  }
  const std::string reason = one_line(take_text(cursor), kLongestReason);
  check(request.on_failure != nullptr, "its task failed: ", reason);
  request.on_failure(peer, reason);
}

uint64_t WorkerRegistry::assign(Peer& peer, TaskRequest request, const Body& weights) {
  const uint64_t task = ++last_task_;
  if (weights) peer.outbox_.send(Kind::weights, task, weights);
  peer.outbox_.send(Kind::task, task, std::move(request.packet));
  peer.assignment = {task, std::move(request), now()};
  peer.message_budget_ += 2;
  // If there is an upload slot for every worker, grant the credit with the task, which saves a round trip. The last
  // slot is reserved for a result that is already computed.
  if (std::ssize(peers_) < options_.max_uploads && uploads_ + 1 < options_.max_uploads) grant_credit(peer, 0);
  pending_.insert(peer.info.worker);
  return task;
}

void WorkerRegistry::grant_credit(Peer& peer, uint64_t received) {
  Assignment& assignment = *peer.assignment;
  if (assignment.credit == 0) ++uploads_;
  assignment.credit = received + kWindow;
  peer.last_progress_at_ = now();
  peer.outbox_.send(message(Type::credit, {assignment.task, assignment.credit}));
  pending_.insert(peer.info.worker);
}

Peer* WorkerRegistry::worker_running(int64_t number, uint64_t task) {
  Peer* peer = find(number);
  const bool holds = peer != nullptr && peer->assignment && peer->assignment->task == task;
  return holds && !peer->assignment->is_cancelled ? peer : nullptr;
}

void WorkerRegistry::cancel(Peer& peer) {
  Assignment& assignment = *peer.assignment;
  assignment.is_cancelled = true;
  if (assignment.credit > 0) --uploads_;
  assignment.credit = 0;
  if (peer.incoming_) peer.incoming_->discard();
  if (peer.outbox_.cancel(assignment.task)) peer.version = 0;
  send(peer, message(Type::cancel, {assignment.task}));
}

TaskRequest WorkerRegistry::end_assignment(Peer& peer) {
  if (peer.assignment->credit > 0) --uploads_;
  // A worker may abandon a task before all of its packets have been sent. It then lacks the weights that were dropped.
  if (peer.outbox_.cancel(peer.assignment->task)) peer.version = 0;
  TaskRequest request = std::move(peer.assignment->request);
  peer.assignment.reset();
  peer.incoming_.reset();
  peer.last_task_at = peer.last_message_at_;
  return request;
}

void WorkerRegistry::send(Peer& peer, io::Bytes small) {
  peer.outbox_.send(std::move(small));
  pending_.insert(peer.info.worker);
}

void WorkerRegistry::advance() {
  const double time = now();
  for (auto& [number, peer] : peers_) check_connection(peer, time);
}

void WorkerRegistry::check_connection(Peer& peer, double time) {
  const double timeout = kTimeoutHeartbeats * options_.heartbeat;
  if (peer.stage == Stage::closing) {
    if (time - peer.last_progress_at_ <= timeout || peer.outbox_.empty()) return;
    peer.outbox_ = {};
    pending_.insert(peer.info.worker);
    return;
  }
  // A worker that is building its model, or is in a long step, cannot answer pings, so it gets a grace period. A worker
  // whose result is still wanted never times out: late work is reassigned anyway, and a timeout would keep a very long
  // step from ever finishing.
  const double silence = time - peer.last_message_at_;
  double grace_period = 0;
  if (peer.stage == Stage::preparing) {
    grace_period = kDeadlinesToGetReady * options_.deadline;
  } else if (peer.assignment) {
    grace_period = peer.assignment->is_cancelled ? options_.deadline : INFINITY;
  }
  if (silence > timeout + grace_period) return close_connection(peer, CloseReason::retry, "it fell silent");
  const bool is_uploading = peer.incoming_ && peer.assignment && peer.assignment->credit > 0;
  if (is_uploading && time - peer.last_progress_at_ > timeout)
    return close_connection(peer, CloseReason::retry, "its upload stalled");
  if (peer.outbox_.small_messages() > kMaxUnsent)
    return close_connection(peer, CloseReason::retry, "it does not read its messages");
  if (peer.stage == Stage::connected) return;

  send_welcome(peer);
  if (peer.stage == Stage::closing) return;
  const bool waits_to_upload = peer.incoming_ && peer.incoming_->is_wanted && peer.assignment && !is_uploading;
  if (waits_to_upload && uploads_ < options_.max_uploads) grant_credit(peer, 0);
  if (time - peer.last_ping_at_ >= options_.heartbeat && silence < kMaxUnansweredPings * options_.heartbeat &&
      peer.outbox_.small_messages() == 0) {
    ping(peer, time);
  }
}

void WorkerRegistry::ping(Peer& peer, double time) {
  peer.last_ping_at_ = time;
  peer.message_budget_ += 1;
  send(peer, message(Type::ping));
}

void WorkerRegistry::close_connection(Peer& peer, CloseReason close_reason, const std::string& reason) {
  if (peer.stage == Stage::closing) return;
  if (close_reason == CloseReason::refused) emit("refused", peer, reason);
  if (peer.stage == Stage::ready && !closed_) emit("left", peer, reason);
  if (peer.assignment) end_assignment(peer);
  peer.stage = Stage::closing;
  peer.incoming_.reset();
  peer.outbox_ = {};
  peer.outbox_.send_last(message(Type::goodbye, static_cast<uint64_t>(close_reason), reason));
  peer.last_progress_at_ = now();
  pending_.insert(peer.info.worker);
}

void WorkerRegistry::close(CloseReason close_reason, const std::string& reason,
                           const std::function<Body(const Peer&)>& last_weights) {
  closed_ = {close_reason, reason};
  for (auto& [number, peer] : peers_) {
    if (peer.stage == Stage::connected || peer.stage == Stage::closing) continue;
    if (peer.assignment) end_assignment(peer);
    const Body weights = peer.stage == Stage::ready ? last_weights(peer) : nullptr;
    // Small messages that are already queued, such as custom ones, are still sent.
    Outbox unsent = std::move(peer.outbox_);
    close_connection(peer, close_reason, reason);
    while (unsent.small_messages() > 0) peer.outbox_.send(*unsent.next());
    if (weights) peer.outbox_.send(Kind::weights, 0, weights);
  }
}

void WorkerRegistry::disconnect(int64_t number) {
  Peer* peer = find(number);
  if (peer == nullptr) return;
  close_connection(*peer, CloseReason::retry, "its connection closed");
  peers_.erase(number);
  pending_.erase(number);
}

std::vector<int64_t> WorkerRegistry::take_pending() {
  const std::set<int64_t> numbers = std::exchange(pending_, {});
  return {numbers.begin(), numbers.end()};
}

std::optional<io::Bytes> WorkerRegistry::next_message(int64_t number) {
  Peer* peer = find(number);
  std::optional<io::Bytes> next = peer != nullptr ? peer->outbox_.next() : std::nullopt;
  if (!next) return next;
  bytes_sent += std::ssize(*next);
  if (peer->stage == Stage::closing) peer->last_progress_at_ = now();
  return next;
}

bool WorkerRegistry::is_open(int64_t number) const {
  const auto found = peers_.find(number);
  return found != peers_.end() && (found->second.stage != Stage::closing || !found->second.outbox_.empty());
}

void WorkerRegistry::emit(const char* type, const Peer& peer, const std::string& reason) {
  events.push_back({.type = type, .worker = peer.info.worker, .name = peer.info.name, .reason = reason});
}

}  // namespace everygrad::distributed
