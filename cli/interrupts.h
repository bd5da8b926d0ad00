#pragma once

#include <atomic>
#include <csignal>

#include "platform/process.h"

namespace everygrad::cli {

/// While this object exists, SIGINT (Ctrl-C) or SIGTERM calls `cancel` on the target: a trainer, a coordinator or a
/// worker. A second signal of the same kind ends the process.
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

  /// The signal that cancelled the run. If only another process of the MPI group received one, SIGINT is assumed.
  static int signal() { return received_ != 0 ? received_.load() : SIGINT; }

 private:
  static inline std::atomic<Target*> target_ = nullptr;
  static inline std::atomic<int> received_ = 0;
};

}  // namespace everygrad::cli
