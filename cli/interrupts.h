#pragma once

#include <atomic>
#include <csignal>

namespace everygrad::cli {

/// While it lives, SIGINT and SIGTERM cancel a trainer, a coordinator or a worker. A second one ends the process.
template <class Target>
class Interrupts {
 public:
  explicit Interrupts(Target& target) {
    target_ = &target;
    handle([](int signal) {
      received_ = signal;
      target_.load()->cancel();
    });
  }
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts() { handle(SIG_DFL); }

  /// Of a run that was cancelled. The signal may have gone to another process of its group.
  static int signal() { return received_ != 0 ? received_.load() : SIGINT; }

 private:
  static void handle(void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  }

  static inline std::atomic<Target*> target_ = nullptr;
  static inline std::atomic<int> received_ = 0;
};

}  // namespace everygrad::cli
