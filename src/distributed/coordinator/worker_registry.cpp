#include "distributed/coordinator/worker_registry.h"

#include <algorithm>
#include <cmath>

#include "io/image/images.h"
#include "io/text/unicode.h"
#include "nn/numbers.h"

namespace everygrad::distributed {
namespace {

using Stage = Peer::Stage;

constexpr double kSilentHeartbeats = 5, kMostUnansweredPings = 100, kDeadlinesToGetReady = 10;
/// How far a result may run ahead of what has arrived. That allows 80 MB/s over a round trip of 50 ms.
constexpr uint64_t kWindow = 64 * kChunkSize;
constexpr uint64_t kLargestLayout = 16 * kChunkSize;
constexpr double kMessagesPerSecond = 100, kLongestBurst = 500;
constexpr size_t kMostUnsent = 1024;

/// A stranger's words as one short line of valid UTF-8.
std::string one_line(std::string_view text, size_t longest) {
  std::u32string line = io::decode_utf8(text).substr(0, longest);
  std::ranges::replace_if(line, io::is_unprintable, U' ');
  return io::to_utf8(line);
}

}  // namespace

WorkerRegistry::WorkerRegistry(const CoordinatorOptions& options, std::function<void(Peer&, const Packet&)> admit)
    : options_(options), admit_(std::move(admit)), watch_(options.clock) {}

int64_t WorkerRegistry::connect() {
  Peer& peer = peers_[++last_number_];
  peer.info.worker = last_number_;
  peer.heard_at_ = peer.pinged_at_ = now();
  peer.allowance_ = kLongestBurst;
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
    if (std::ranges::any_of(alike, [&](const Site* other) { return site.may_be(*other); })) continue;
    if (site.fingerprint != 0) alike.push_back(&site);
    ++count;
  }
  return count;
}

bool WorkerRegistry::accepts(std::string_view token) const {
  // The work depends only on the length of what was given.
  const std::string& own = options_.token;
  volatile size_t difference = token.size() ^ own.size();
  for (size_t i = 0; i < token.size(); ++i) {
    difference = difference | static_cast<uint8_t>(token[i] ^ own.c_str()[i % (own.size() + 1)]);
  }
  return own.empty() || difference == 0;
}

void WorkerRegistry::receive(int64_t number, std::span<const std::byte> bytes) {
  Peer* peer = find(number);
  if (peer == nullptr || peer->stage == Stage::leaving) return;
  bytes_received += std::ssize(bytes);
  if (peer->site != nullptr) peer->site->heard_until = last_number_;
  const double time = now(), silence = time - std::exchange(peer->heard_at_, time);
  peer->allowance_ = std::min(peer->allowance_ + silence * kMessagesPerSecond, kLongestBurst);
  try {
    check_format(bytes.size() <= kLargestMessage, "a message has more than ", kLargestMessage, " bytes");
    io::Cursor cursor{bytes, "a message"};
    dispatch(*peer, cursor);
  } catch (const Error& error) {
    dismiss(*peer, CloseReason::refused, error.what());
  } catch (const std::bad_alloc&) {
    dismiss(*peer, CloseReason::refused, "the coordinator has no memory for what it sent");
  }
}

void WorkerRegistry::dispatch(Peer& peer, io::Cursor& cursor) {
  const auto type = static_cast<Type>(cursor.number(1));
  check_format((type == Type::hello) == (peer.stage == Stage::stranger), "a connection must begin with one hello");
  // Each task earns the messages that answer it, and credit holds back their chunks.
  if (type != Type::chunk) --peer.allowance_;
  check_format(peer.allowance_ >= 0, "it sends more than ", kMessagesPerSecond, " messages a second");
  switch (type) {
    case Type::hello: return greet(peer, cursor);
    case Type::pong: return;
    case Type::begin: return begin(peer, cursor);
    case Type::chunk: return add_chunk(peer, cursor);
    case Type::abandon: return abandon(peer, cursor);
    case Type::custom:
      events.push_back(custom_event(cursor, io::host_device()));
      events.back().worker = peer.info.worker;
      return;
    default: fail(ErrorKind::format, "a worker cannot send a message of type ", static_cast<int>(type));
  }
}

void WorkerRegistry::greet(Peer& peer, io::Cursor& cursor) {
  constexpr size_t kLongestName = 64;
  check_format(io::as_text(cursor.take(kMagic.size())) == kMagic, "this is not everygrad's protocol");
  const uint64_t version = cursor.number(4);
  check_format(version == kProtocolVersion, "the worker speaks version ", version,
               " of the protocol, and the coordinator version ", kProtocolVersion);
  check(accepts(take_text(cursor)), "the token is wrong or missing");
  peer.identity = cursor.number(8);
  peer.info.name = one_line(take_text(cursor), kLongestName);
  peer.info.device = one_line(take_text(cursor), kLongestName);
  if (closed_) return dismiss(peer, closed_->first, closed_->second);
  for (auto& [number, other] : peers_) {
    const bool is_earlier_self = other.identity == peer.identity && other.stage != Stage::stranger;
    if (is_earlier_self) dismiss(other, CloseReason::retry, "it has connected again");
  }
  peer.site = &sites_.try_emplace(peer.identity, Site{peer.info.worker, last_number_}).first->second;
  peer.stage = Stage::greeted;
  offer_welcome(peer);
}

void WorkerRegistry::offer_welcome(Peer& peer) {
  if (peer.stage != Stage::greeted || !welcome) return;
  peer.stage = Stage::welcomed;
  peer.outbox_.send(Kind::welcome, 0, welcome);
  pending_.insert(peer.info.worker);
}

void WorkerRegistry::begin(Peer& peer, io::Cursor& cursor) {
  check_format(!peer.incoming_, "it began a parcel inside another");
  Incoming& incoming = peer.incoming_.emplace(cursor);
  if (peer.stage == Stage::welcomed) {
    check_format(incoming.kind == Kind::ready && incoming.size <= kLargestLayout, "expected a layout of at most ",
                 kLargestLayout, " bytes");
    return;
  }
  check_format(incoming.kind == Kind::result && peer.assignment && incoming.task == peer.assignment->task,
               "it sent a result of a task that is not its own");
  check_format(incoming.size <= peer.assignment->request.most_bytes, "its result takes ", incoming.size,
               " bytes, where the limit is ", peer.assignment->request.most_bytes);
  peer.moved_at_ = peer.heard_at_;
  if (peer.assignment->is_cancelled) incoming.discard();
}

void WorkerRegistry::add_chunk(Peer& peer, io::Cursor& cursor) {
  check_format(peer.incoming_.has_value(), "a chunk belongs to no parcel");
  Incoming& incoming = *peer.incoming_;
  const bool is_result = incoming.kind == Kind::result && incoming.is_wanted;
  check_format(!is_result || incoming.received + cursor.rest.size() <= peer.assignment->credit,
               "it sent more than it was allowed to");
  peer.moved_at_ = peer.heard_at_;
  if (!incoming.add(cursor)) {
    const bool runs_short =
        is_result && peer.assignment->credit < std::min(incoming.size, incoming.received + kWindow / 2);
    if (runs_short) grant(peer, incoming.received);
    return;
  }
  Incoming whole = std::move(incoming);
  peer.incoming_.reset();
  if (!whole.is_wanted) return;
  const Packet packet = whole.take();
  if (!is_result) return make_ready(peer, packet);
  const double seconds = peer.heard_at_ - peer.assignment->given_at;
  const TaskRequest request = end_assignment(peer);
  if (request.units > 0) peer.speed.add(request.units, packet.number("seconds"), seconds);
  request.on_result(peer, packet);
}

void WorkerRegistry::make_ready(Peer& peer, const Packet& packet) {
  if (packet.number("wants_frozen") != 0) {
    check_format(frozen && !std::exchange(peer.has_frozen_, true), "there are no frozen tensors to send");
    peer.outbox_.send(Kind::frozen, 0, frozen);
    pending_.insert(peer.info.worker);
    return;
  }
  admit_(peer, packet);
  Site& site = *peer.site;
  site.name = peer.info.name;
  site.fingerprint = packet.numbers.contains("fingerprint") ? nn::count_at(packet.numbers, "fingerprint") : 0;
  // An earlier worker that answers now is not this one, started again.
  for (Peer* other : workers()) {
    if (site.may_be(*other->site) && other->outbox_.small_messages() == 0) ping(*other, now());
  }
  peer.stage = Stage::ready;
  tell("joined", peer);
}

void WorkerRegistry::abandon(Peer& peer, io::Cursor& cursor) {
  constexpr size_t kLongestReason = 500;
  const uint64_t task = cursor.number(8);
  // A worker answers a cancel also when its failure has crossed that.
  if (!peer.assignment || peer.assignment->task != task) return;
  const bool was_cancelled = peer.assignment->is_cancelled;
  const double seconds = peer.heard_at_ - peer.assignment->given_at;
  const TaskRequest request = end_assignment(peer);
  if (was_cancelled) {
    // It needed at least that long. One that was only overtaken may be faster, and its next results will show that.
    const bool was_slow = request.units > 0 && seconds > peer.speed.pace().seconds(request.units);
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
  peer.outbox_.send(Kind::task, task, std::move(request.task));
  peer.assignment = {task, std::move(request), now()};
  peer.allowance_ += 2;
  // While there is a place for everyone, nobody need wait a round trip for one. The last is for a result that exists.
  if (std::ssize(peers_) < options_.max_uploads && uploads_ + 1 < options_.max_uploads) grant(peer, 0);
  pending_.insert(peer.info.worker);
  return task;
}

void WorkerRegistry::grant(Peer& peer, uint64_t received) {
  Assignment& assignment = *peer.assignment;
  if (std::exchange(assignment.credit, received + kWindow) == 0) ++uploads_;
  peer.moved_at_ = now();
  peer.outbox_.send(message(Type::credit, {assignment.task, assignment.credit}));
  pending_.insert(peer.info.worker);
}

Peer* WorkerRegistry::holder(int64_t number, uint64_t task) {
  Peer* peer = find(number);
  const bool holds = peer != nullptr && peer->assignment && peer->assignment->task == task;
  return holds && !peer->assignment->is_cancelled ? peer : nullptr;
}

void WorkerRegistry::cancel(Peer& peer) {
  Assignment& assignment = *peer.assignment;
  assignment.is_cancelled = true;
  if (std::exchange(assignment.credit, 0) > 0) --uploads_;
  if (peer.incoming_) peer.incoming_->discard();
  if (peer.outbox_.cancel(assignment.task)) peer.version = 0;
  send(peer, message(Type::cancel, {assignment.task}));
}

TaskRequest WorkerRegistry::end_assignment(Peer& peer) {
  if (peer.assignment->credit > 0) --uploads_;
  // A worker may give up on a task before all of it has been sent.
  if (peer.outbox_.cancel(peer.assignment->task)) peer.version = 0;
  TaskRequest request = std::move(peer.assignment->request);
  peer.assignment.reset();
  peer.incoming_.reset();
  peer.worked_at = peer.heard_at_;
  return request;
}

void WorkerRegistry::send(Peer& peer, io::Bytes small) {
  peer.outbox_.send(std::move(small));
  pending_.insert(peer.info.worker);
}

void WorkerRegistry::advance() {
  const double time = now();
  for (auto& [number, peer] : peers_) watch_over(peer, time);
}

void WorkerRegistry::watch_over(Peer& peer, double time) {
  const double patience = kSilentHeartbeats * options_.heartbeat;
  if (peer.stage == Stage::leaving) {
    if (time - peer.moved_at_ <= patience || peer.outbox_.empty()) return;
    peer.outbox_ = {};
    pending_.insert(peer.info.worker);
    return;
  }
  // One that is making its model, or is in a long step, cannot answer. Dropping one whose work is still wanted would
  // gain nothing, since late work is given out again, and such a step could then never end.
  const double silence = time - peer.heard_at_;
  const double leave = peer.stage == Stage::welcomed   ? kDeadlinesToGetReady * options_.deadline
                       : !peer.assignment              ? 0
                       : peer.assignment->is_cancelled ? options_.deadline
                                                       : INFINITY;
  if (silence > patience + leave) return dismiss(peer, CloseReason::retry, "it fell silent");
  const bool is_uploading = peer.incoming_ && peer.assignment && peer.assignment->credit > 0;
  if (is_uploading && time - peer.moved_at_ > patience) return dismiss(peer, CloseReason::retry, "its upload stalled");
  if (peer.outbox_.small_messages() > kMostUnsent)
    return dismiss(peer, CloseReason::retry, "it does not read its messages");
  if (peer.stage == Stage::stranger) return;

  offer_welcome(peer);
  const bool waits_to_upload = peer.incoming_ && peer.incoming_->is_wanted && peer.assignment && !is_uploading;
  if (waits_to_upload && uploads_ < options_.max_uploads) grant(peer, 0);
  if (time - peer.pinged_at_ >= options_.heartbeat && silence < kMostUnansweredPings * options_.heartbeat &&
      peer.outbox_.small_messages() == 0) {
    ping(peer, time);
  }
}

void WorkerRegistry::ping(Peer& peer, double time) {
  peer.pinged_at_ = time;
  peer.allowance_ += 1;
  send(peer, message(Type::ping));
}

void WorkerRegistry::dismiss(Peer& peer, CloseReason close_reason, const std::string& reason) {
  if (peer.stage == Stage::leaving) return;
  if (close_reason == CloseReason::refused) tell("refused", peer, reason);
  if (peer.stage == Stage::ready && !closed_) tell("left", peer, reason);
  if (peer.assignment) end_assignment(peer);
  peer.stage = Stage::leaving;
  peer.incoming_.reset();
  peer.outbox_ = {};
  peer.outbox_.send_last(message(Type::goodbye, static_cast<uint64_t>(close_reason), reason));
  peer.moved_at_ = now();
  pending_.insert(peer.info.worker);
}

void WorkerRegistry::close(CloseReason close_reason, const std::string& reason,
                           const std::function<Body(const Peer&)>& last_weights) {
  closed_ = {close_reason, reason};
  for (auto& [number, peer] : peers_) {
    if (peer.stage == Stage::stranger || peer.stage == Stage::leaving) continue;
    if (peer.assignment) end_assignment(peer);
    const Body weights = peer.stage == Stage::ready ? last_weights(peer) : nullptr;
    // Custom messages that are waiting still go out.
    Outbox unsent = std::move(peer.outbox_);
    dismiss(peer, close_reason, reason);
    while (unsent.small_messages() > 0) peer.outbox_.send(*unsent.next());
    if (weights) peer.outbox_.send(Kind::weights, 0, weights);
  }
}

void WorkerRegistry::disconnect(int64_t number) {
  Peer* peer = find(number);
  if (peer == nullptr) return;
  dismiss(*peer, CloseReason::retry, "its connection closed");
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
  if (peer->stage == Stage::leaving) peer->moved_at_ = now();
  return next;
}

bool WorkerRegistry::is_open(int64_t number) const {
  const auto found = peers_.find(number);
  return found != peers_.end() && (found->second.stage != Stage::leaving || !found->second.outbox_.empty());
}

void WorkerRegistry::tell(const char* type, const Peer& peer, const std::string& reason) {
  events.push_back({.type = type, .worker = peer.info.worker, .name = peer.info.name, .reason = reason});
}

}  // namespace everygrad::distributed
