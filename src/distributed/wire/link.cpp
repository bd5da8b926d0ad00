#include "distributed/wire/link.h"

#include <algorithm>

#include "base/clock.h"

namespace everygrad::distributed {

io::Bytes message(Type type, std::initializer_list<uint64_t> numbers) {
  io::Bytes bytes{static_cast<std::byte>(type)};
  for (const uint64_t number : numbers) io::append_number(bytes, number, 8);
  return bytes;
}

io::Bytes message(Type type, uint64_t number, std::string_view text) {
  constexpr size_t kLongestText = 2000;
  io::Bytes bytes = message(type, {number});
  append_text(bytes, text.substr(0, kLongestText));
  return bytes;
}

io::Bytes custom_message(const std::string& name, const Payload& payload) {
  const Body body = pack(name, payload).get();
  check(body->size() <= kChunkSize, "send: a message may take ", kChunkSize, " bytes, not ", body->size(),
        "; a task and its result may be larger");
  io::Bytes bytes = message(Type::custom);
  io::append(bytes, *body);
  return bytes;
}

Event custom_event(io::Cursor& cursor, const Device& device) {
  const std::span<const std::byte> bytes = cursor.take(cursor.rest.size());
  const Packet packet(std::make_shared<const io::Bytes>(bytes.begin(), bytes.end()));
  return {.type = "message", .name = packet.name, .payload = packet.to_payload(device)};
}

bool Outbox::cancel(uint64_t task) {
  bool had_weights = false;
  std::erase_if(packets_, [&](const Outgoing& packet) {
    had_weights = had_weights || (packet.task == task && packet.kind == Kind::weights);
    return packet.task == task;
  });
  return had_weights;
}

std::optional<io::Bytes> Outbox::next() {
  if (!small_.empty()) {
    io::Bytes first = std::move(small_.front());
    small_.pop_front();
    return first;
  }
  if (packets_.empty()) return std::exchange(last_, std::nullopt);
  auto& [kind, task, body, sent] = packets_.front();
  if (!sent) {
    sent = 0;
    return message(Type::begin, {static_cast<uint64_t>(kind), task, body->size()});
  }
  const size_t size = std::min(kChunkSize, body->size() - *sent);
  if (kind == Kind::result && (credited_task_ != task || credit_ < *sent + size)) return std::nullopt;
  io::Bytes chunk = message(Type::chunk);
  io::append(chunk, std::span(*body).subspan(*sent, size));
  *sent += size;
  if (*sent == body->size()) packets_.pop_front();
  return chunk;
}

Incoming::Incoming(io::Cursor& cursor)
    : kind(static_cast<Kind>(std::min<uint64_t>(cursor.number(8), UINT8_MAX))),
      task(cursor.number(8)),
      size(cursor.number(8)) {
  check_format(size > 0 && size <= INT32_MAX, "a packet cannot have ", static_cast<double>(size), " bytes");
}

bool Incoming::add(io::Cursor& cursor) {
  // Every chunk but the last must be full. Tiny chunks would cost the receiver far more than the sender.
  const uint64_t expected = std::min<uint64_t>(kChunkSize, size - received);
  check_format(cursor.rest.size() == expected, "a chunk has ", cursor.rest.size(), " bytes instead of ", expected);
  const std::span<const std::byte> chunk = cursor.take(expected);
  received += expected;
  if (is_wanted) {
    bytes_.reserve(size);
    io::append(bytes_, chunk);
  }
  return received == size;
}

void Incoming::discard() {
  is_wanted = false;
  bytes_ = io::Bytes();
}

UptimeClock::UptimeClock(std::function<double()> clock)
    : clock_(clock ? std::move(clock) : everygrad::now), last_reading_(clock_()) {}

double UptimeClock::now(double longest_gap) {
  const double previous = last_reading_;
  last_reading_ = clock_();
  time_ += std::clamp(last_reading_ - previous, 0.0, longest_gap);
  return time_;
}

}  // namespace everygrad::distributed
