// A transcript: the messages exchanged between a coordinator and one worker, in order.
#pragma once

#include "everygrad/distributed.h"

namespace everygrad::testing {

struct Said {
  bool is_from_worker;
  io::Bytes message;
};
using Transcript = std::vector<Said>;

/// Writes each message as one byte (1 if the worker sent it, else 0), a four-byte size, and the content.
io::Bytes save_transcript(const Transcript& transcript);
/// Accepts any bytes. A message whose size exceeds the remaining bytes is truncated.
Transcript load_transcript(std::span<const std::byte> bytes);

/// Delivers `message`, if not null, to one side. Then advances that side and appends its replies to `answers`.
void tell(distributed::Worker& worker, const io::Bytes* message, Transcript& answers);
void tell(distributed::Coordinator& coordinator, int64_t connection, const io::Bytes* message, Transcript& answers);

/// Replays the other side's messages from `transcript` on a new connection, and returns this side's replies.
Transcript answers_to(const Transcript& transcript, distributed::Worker& worker);
Transcript answers_to(const Transcript& transcript, distributed::Coordinator& coordinator);

}  // namespace everygrad::testing
