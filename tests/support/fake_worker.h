// A fake worker that speaks the protocol but computes nothing. The test decides what it sends.
#pragma once

#include "distributed/wire/layout.h"
#include "distributed/wire/link.h"

namespace everygrad::testing {

class FakeWorker {
 public:
  struct Options {
    uint64_t identity = 0;
    std::string token = {}, name = "fake";
    uint64_t version = distributed::kProtocolVersion;
    /// Set to false to discard the weights, so that a thousand fake workers do not each hold a model.
    bool reads_weights = true;
  };

  /// Sends hello immediately, and sends ready after the coordinator's welcome.
  FakeWorker(distributed::Layout layout, const Options& options);

  void receive(std::span<const std::byte> bytes);
  /// Sends the result of the latest task.
  void answer(const distributed::Body& result) { outbox.send(distributed::Kind::result, task, result); }

  distributed::Outbox outbox;
  std::function<void(const distributed::Packet&)> on_task;
  /// The id of the latest task. Reset to 0 when the task is cancelled.
  uint64_t task = 0;
  std::optional<distributed::Packet> weights;
  std::optional<std::pair<distributed::CloseReason, std::string>> goodbye;
  /// The type of every message received.
  std::vector<distributed::Type> heard;

 private:
  distributed::Layout layout_;
  bool reads_weights_;
  std::optional<distributed::Incoming> incoming_;
};

/// Returns a packet in which every tensor is filled with `value`.
distributed::Body filled(const distributed::Layout& layout, float value, const Numbers& numbers);

}  // namespace everygrad::testing
