// The messages on one connection between a coordinator and a worker. docs/protocol.md specifies them.
//
// Every message is small. A packet (packet.h), which may be large, is sent as a `begin` message followed by `chunk`
// messages. Other messages may be sent between the chunks.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "distributed/wire/packet.h"

namespace everygrad::distributed {

inline constexpr std::string_view kMagic = "EGRD";
/// A `hello` begins with the version that every coordinator speaks, and ends with the latest that its worker does.
inline constexpr uint64_t kProtocolVersion = 1, kLatestVersion = 2;
inline constexpr size_t kChunkSize = size_t{64} << 10;
/// A chunk, plus the byte that holds the message's type.
inline constexpr size_t kLargestMessage = kChunkSize + 1;

/// The first byte of a message.
enum class Type : uint8_t {
  hello = 1,  // Worker: its first message, with the protocol's version and the token.
  goodbye,    // Coordinator: its last message, with a CloseReason and an explanation.
  ping,       // Coordinator: the heartbeat.
  pong,       // Worker: the reply to a ping.
  begin,      // Both: a packet starts.
  chunk,      // Both: the packet's next bytes.
  credit,     // Coordinator: how many bytes of its result the worker may send, for flow control.
  cancel,     // Coordinator: a task's result is no longer wanted.
  abandon,    // Worker: it has stopped a task, because of a cancel or a failure.
  custom,     // Both: a message of the application.
};

/// What a packet holds.
enum class Kind : uint8_t {
  welcome = 1,  // Coordinator: the run's settings, in reply to a hello.
  ready,        // Worker: its model's layout, or a request for the frozen parameters.
  frozen,       // Coordinator: the parameters that do not train.
  weights,      // Coordinator: the weights, or their change.
  task,         // Coordinator: work to do.
  result,       // Worker: the result of a task.
};

/// The code in a `goodbye` message, which tells the worker whether to reconnect.
enum class CloseReason : uint8_t { retry, finished, refused };

/// Builds a message of numbers, each eight bytes long.
io::Bytes message(Type type, std::initializer_list<uint64_t> numbers = {});
/// Builds a message of one number and a text. A long text is truncated.
io::Bytes message(Type type, uint64_t number, std::string_view text);
/// Builds a `custom` message. Throws if the payload does not fit in one message.
io::Bytes custom_message(const std::string& name, const Payload& payload);
/// Parses a `custom` message into an event. `cursor` is just past the message's type.
Event custom_event(io::Cursor& cursor, const Device& device);

/// The queue of outgoing messages. Small messages go ahead of packets, and a packet is split into chunks only as `next`
/// is called.
class Outbox {
 public:
  void send(io::Bytes small) { small_.push_back(std::move(small)); }
  /// Queues a packet. `task` is 0 if the packet belongs to no task. A result's chunks wait for `set_credit`.
  void send(Kind kind, uint64_t task, Body body) { packets_.push_back({kind, task, std::move(body)}); }
  /// Queues a message to be sent after everything else.
  void send_last(io::Bytes small) { last_ = std::move(small); }
  /// Allows the first `size` bytes of that task's result to be sent.
  void set_credit(uint64_t task, uint64_t size) {
    credited_task_ = task;
    credit_ = size;
  }
  /// Drops a task's packets. Returns true if one of them held weights.
  bool cancel(uint64_t task);

  /// The next message to send, or nullopt if none can be sent now.
  std::optional<io::Bytes> next();
  bool empty() const { return small_.empty() && packets_.empty() && !last_; }
  size_t small_messages() const { return small_.size(); }

 private:
  struct Outgoing {
    Kind kind;
    uint64_t task;
    Body body;
    /// The bytes sent so far, or nullopt until the `begin` message has been sent.
    std::optional<size_t> sent = {};
  };

  std::deque<io::Bytes> small_;
  std::deque<Outgoing> packets_;
  std::optional<io::Bytes> last_;
  uint64_t credited_task_ = 0, credit_ = 0;
};

/// A packet that is being received, chunk by chunk.
struct Incoming {
  /// Parses a `begin` message. `cursor` is just past the message's type.
  explicit Incoming(io::Cursor& cursor);

  /// Appends the content of a `chunk` message. Returns true if the packet is now complete.
  bool add(io::Cursor& cursor);
  /// Frees the bytes received so far. Later chunks are counted but not stored.
  void discard();
  Packet take() { return Packet(std::make_shared<const io::Bytes>(std::move(bytes_))); }

  Kind kind;
  uint64_t task, size, received = 0;
  bool is_wanted = true;

 private:
  io::Bytes bytes_;
};

/// A clock that skips the time in which this process did not run, for example while it was suspended or busy. Such a
/// pause then does not make the other side appear to have timed out.
class UptimeClock {
 public:
  explicit UptimeClock(std::function<double()> clock);

  /// The seconds since construction, counting at most `longest_gap` seconds between two consecutive calls.
  double now(double longest_gap);
  /// The time of the underlying clock, with nothing skipped.
  double real() const { return clock_(); }

 private:
  std::function<double()> clock_;
  double last_reading_, time_ = 0;
};

}  // namespace everygrad::distributed
