#include "train/stage.h"

#include <utility>

#include "everygrad/error.h"

namespace everygrad::train {

Future<> never_pause(const char* /*name*/, double /*progress*/) { co_return; }

Future<std::optional<StageRunner::Progress>> StageRunner::advance(const Stage& stage) {
  Future<std::optional<Progress>> result = waiting_.emplace().future();
  if (paused_) {
    std::exchange(paused_, {}).value().resolve();
    return result;
  }
  const Pause pause = [this](const char* name, double fraction) {
    Future<> going_on = paused_.emplace().future();
    std::exchange(waiting_, {}).value().resolve(Progress{name, fraction});
    return going_on;
  };
  stage(pause).then([this](Future<> ended) {
    // Nobody waits for a stage that was abandoned.
    const auto waiting = std::exchange(waiting_, {});
    if (!waiting) return;
    try {
      ended.get();
    } catch (...) {
      return waiting->reject(std::current_exception());
    }
    is_done_ = true;
    waiting->resolve(std::nullopt);
  });
  return result;
}

void StageRunner::reset() {
  is_done_ = false;
  if (const auto paused = std::exchange(paused_, {}))
    paused->reject(std::make_exception_ptr(Error(ErrorKind::invalid_argument, "the stage was abandoned")));
}

}  // namespace everygrad::train
