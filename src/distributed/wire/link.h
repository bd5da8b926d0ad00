// The messages of one connection. Each is small: a packet goes as a `begin` and chunks, and any other message may pass
// between those. docs/protocol.md describes them.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "distributed/wire/packet.h"

namespace everygrad::distributed {

inline constexpr std::string_view kMagic = "EGRD";
inline constexpr uint64_t kProtocolVersion = 1;
inline constexpr size_t kChunkSize = size_t{64} << 10;
/// With its type's byte.
inline constexpr size_t kLargestMessage = kChunkSize + 1;

enum class Type : uint8_t { hello = 1, goodbye, ping, pong, begin, chunk, credit, cancel, abandon, custom };
/// What a packet is for.
enum class Kind : uint8_t { welcome = 1, ready, frozen, weights, task, result };
/// What a worker should do after a goodbye.
enum class CloseReason : uint8_t { retry, finished, refused };

/// A message of numbers, each in eight bytes.
io::Bytes message(Type type, std::initializer_list<uint64_t> numbers = {});
/// One that ends with a text, which is cut to fit.
io::Bytes message(Type type, uint64_t number, std::string_view text);
/// Throws if it is too large.
io::Bytes custom_message(const std::string& name, const Payload& payload);
/// From what follows the type of a custom message.
Event custom_event(io::Cursor& cursor, const Device& device);

/// What waits to be sent. A chunk is cut only when it is asked for.
class Outbox {
 public:
  void send(io::Bytes small) { small_.push_back(std::move(small)); }
  /// `task` is 0 for a packet that belongs to none. A result waits for credit.
  void send(Kind kind, uint64_t task, Body body) { packets_.push_back({kind, task, std::move(body)}); }
  /// A message to follow all the rest.
  void send_last(io::Bytes small) { last_ = std::move(small); }
  /// Lets that task's result be sent up to `size`.
  void allow(uint64_t task, uint64_t size) { credit_ = {task, size}; }
  /// Drops a task's packets, and gives whether weights were among them.
  bool cancel(uint64_t task);

  std::optional<io::Bytes> next();
  bool empty() const { return small_.empty() && packets_.empty() && !last_; }
  size_t small_messages() const { return small_.size(); }

 private:
  struct Outgoing {
    Kind kind;
    uint64_t task;
    Body body;
    std::optional<size_t> sent = {};
  };

  std::deque<io::Bytes> small_;
  std::deque<Outgoing> packets_;
  std::optional<io::Bytes> last_;
  std::pair<uint64_t, uint64_t> credit_ = {};
};

/// A packet that is arriving.
struct Incoming {
  /// From what follows the type of a `begin`.
  explicit Incoming(io::Cursor& cursor);

  /// Takes what follows the type of a chunk, and gives whether it was the last.
  bool add(io::Cursor& cursor);
  /// Frees what has come, and from now on only counts.
  void discard();
  Packet take() { return Packet(std::make_shared<const io::Bytes>(std::move(bytes_))); }

  Kind kind;
  uint64_t task, size, received = 0;
  bool is_wanted = true;

 private:
  io::Bytes bytes_;
};

/// A clock that passes over the time in which its own host did not run, so that nobody seems silent because of that.
class Watch {
 public:
  explicit Watch(std::function<double()> clock);

  /// Since it was made, with each gap between two calls cut to `longest_gap`.
  double now(double longest_gap);
  /// The clock's own seconds.
  double real() const { return clock_(); }

 private:
  std::function<double()> clock_;
  double seen_, time_ = 0;
};

}  // namespace everygrad::distributed
