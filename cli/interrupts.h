#pragma once

#include <atomic>
#include <csignal>

#include "platform/process.h"

namespace everygrad::cli {

/// While it lives, SIGINT and SIGTERM cancel a trainer, a coordinator or a worker. A second one ends the process.
template <class Target>
class Interrupts {
 public:
  explicit Interrupts(Target& target) {
    target_ = &target;
    platform::handle_interrupts([](int signal) {
      received_ = signal;
      target_.load()->cancel();
    });
  }
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts() { platform::reset_interrupts(); }

  /// Of a run that was cancelled. The signal may have gone to another process of its group.
  static int signal() { return received_ != 0 ? received_.load() : SIGINT; }

 private:
  static inline std::atomic<Target*> target_ = nullptr;
  static inline std::atomic<int> received_ = 0;
};

}  // namespace everygrad::cli
