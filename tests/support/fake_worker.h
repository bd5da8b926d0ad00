// A worker that computes nothing, and sends whatever its owner likes.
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
    /// A thousand fake workers would otherwise each hold a model.
    bool reads_weights = true;
  };

  /// It says hello at once, and that it is ready once it is welcome.
  FakeWorker(distributed::Layout layout, const Options& options);

  void receive(std::span<const std::byte> bytes);
  /// Sends the result of its latest task.
  void answer(const distributed::Body& result) { outbox.send(distributed::Kind::result, task, result); }

  distributed::Outbox outbox;
  std::function<void(const distributed::Packet&)> on_task;
  /// The number of its latest task, until that is cancelled.
  uint64_t task = 0;
  std::optional<distributed::Packet> weights;
  std::optional<std::pair<distributed::CloseReason, std::string>> goodbye;
  /// Of every message that it has had.
  std::vector<distributed::Type> heard;

 private:
  distributed::Layout layout_;
  bool reads_weights_;
  std::optional<distributed::Incoming> incoming_;
};

/// A packet in which each tensor is full of one value.
distributed::Body filled(const distributed::Layout& layout, float value, const Numbers& numbers);

}  // namespace everygrad::testing
