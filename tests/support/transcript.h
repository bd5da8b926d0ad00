// The messages that passed between a coordinator and one worker, in their order.
#pragma once

#include "everygrad/distributed.h"

namespace everygrad::testing {

struct Said {
  bool is_from_worker;
  io::Bytes message;
};
using Transcript = std::vector<Said>;

/// For each message: 1 if it is the worker's and otherwise 0, its size in four bytes, and the message.
io::Bytes save_transcript(const Transcript& transcript);
/// Takes any bytes. A message that claims more than is left gets what is left.
Transcript load_transcript(std::span<const std::byte> bytes);

/// Gives a message, if there is one, to a side of a connection. Then lets that side work, and adds what it says.
void tell(distributed::Worker& worker, const io::Bytes* message, Transcript& answers);
void tell(distributed::Coordinator& coordinator, int64_t connection, const io::Bytes* message, Transcript& answers);

/// What a side says on a new connection, if it hears the other side's part of a transcript.
Transcript answers_to(const Transcript& transcript, distributed::Worker& worker);
Transcript answers_to(const Transcript& transcript, distributed::Coordinator& coordinator);

}  // namespace everygrad::testing
