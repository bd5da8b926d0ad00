#include "base/verdict.h"

namespace everygrad {

std::shared_ptr<Verdict> Verdict::of(Future<> work) {
  auto verdict = std::make_shared<Verdict>();
  work.then([verdict](Future<> done) {
    try {
      done.get();
    } catch (...) {
      verdict->error_ = std::current_exception();
    }
    verdict->settled_ = true;
    for (const Promise<>& waiter : std::exchange(verdict->waiters_, {})) verdict->notify(waiter);
  });
  return verdict;
}

Future<> Verdict::outcome() {
  const Promise<> waiter;
  if (settled_) {
    notify(waiter);
  } else {
    waiters_.push_back(waiter);
  }
  return waiter.future();
}

void Verdict::notify(const Promise<>& waiter) const { error_ ? waiter.reject(error_) : waiter.resolve(); }

}  // namespace everygrad
