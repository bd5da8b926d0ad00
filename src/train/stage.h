// A stage is work that a job does before its first step or after its last, such as computing features. It is written as
// a coroutine that pauses often, and a trainer runs it from one pause to the next in each `advance`.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "everygrad/future.h"

namespace everygrad::train {

/// Says what the stage is doing and how far it is, from 0 to 1. The stage awaits the result, and must hold no guard
/// meanwhile. The future fails if the stage is abandoned.
using Pause = std::function<Future<>(const char* name, double progress)>;
using Stage = std::function<Future<>(Pause)>;

/// The Pause of a stage that runs to its end without a trainer.
Future<> never_pause(const char* name, double progress);

class StageRunner {
 public:
  struct Progress {
    const char* name;
    double fraction;
  };

  StageRunner() = default;
  StageRunner(const StageRunner&) = delete;
  StageRunner& operator=(const StageRunner&) = delete;
  ~StageRunner() { reset(); }

  /// Runs the stage until it pauses. Returns nothing if it has ended. If it fails, the next call starts it again.
  Future<std::optional<Progress>> advance(const Stage& stage);
  /// Abandons a stage that has paused, so that the next `advance` starts from the beginning.
  void reset();
  bool is_done() const { return is_done_; }

 private:
  /// Resolving this lets the stage go on.
  std::optional<Promise<>> paused_;
  /// The result of the current `advance`.
  std::optional<Promise<std::optional<Progress>>> waiting_;
  bool is_done_ = false;
};

}  // namespace everygrad::train
