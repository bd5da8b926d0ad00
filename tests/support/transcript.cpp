#include "support/transcript.h"

#include "io/tensors/stored.h"

namespace everygrad::testing {

/// More calls to `advance` than either side needs to handle one message in the tests.
constexpr int kTurns = 8;

io::Bytes save_transcript(const Transcript& transcript) {
  io::Bytes bytes;
  for (const auto& [is_from_worker, message] : transcript) {
    io::append_number(bytes, is_from_worker ? 1 : 0, 1);
    io::append_number(bytes, message.size(), 4);
    io::append(bytes, message);
  }
  return bytes;
}

Transcript load_transcript(std::span<const std::byte> bytes) {
  Transcript transcript;
  for (io::Cursor cursor{bytes}; cursor.rest.size() >= 5;) {
    transcript.push_back({cursor.number(1) != 0, {}});
    const uint64_t size = cursor.number(4);
    io::append(transcript.back().message, cursor.take(std::min<uint64_t>(size, cursor.rest.size())));
  }
  return transcript;
}

void tell(distributed::Worker& worker, const io::Bytes* message, Transcript& answers) {
  if (message != nullptr) worker.receive(*message);
  for (int turn = 0; turn < kTurns && worker.has_work(); ++turn) worker.advance().get();
  while (auto bytes = worker.next_message()) answers.push_back({true, std::move(*bytes)});
}

void tell(distributed::Coordinator& coordinator, int64_t connection, const io::Bytes* message, Transcript& answers) {
  if (message != nullptr) coordinator.receive(connection, *message);
  for (int turn = 0; turn < kTurns; ++turn) {
    coordinator.advance();
    while (auto bytes = coordinator.next_message(connection)) answers.push_back({false, std::move(*bytes)});
  }
}

Transcript answers_to(const Transcript& transcript, distributed::Worker& worker) {
  Transcript answers;
  worker.connect();
  tell(worker, nullptr, answers);
  for (const Said& said : transcript) {
    if (!said.is_from_worker) tell(worker, &said.message, answers);
  }
  return answers;
}

Transcript answers_to(const Transcript& transcript, distributed::Coordinator& coordinator) {
  Transcript answers;
  const int64_t connection = coordinator.connect();
  for (const Said& said : transcript) {
    if (said.is_from_worker) tell(coordinator, connection, &said.message, answers);
  }
  return answers;
}

}  // namespace everygrad::testing
