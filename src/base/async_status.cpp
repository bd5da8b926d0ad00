#include "base/async_status.h"

namespace everygrad {

std::shared_ptr<AsyncStatus> AsyncStatus::of(Future<> work) {
  auto status = std::make_shared<AsyncStatus>();
  work.then([status](Future<> done) {
    try {
      done.get();
    } catch (...) {
      status->error_ = std::current_exception();
    }
    status->settled_ = true;
    for (const Promise<>& waiter : std::exchange(status->waiters_, {})) status->notify(waiter);
  });
  return status;
}

Future<> AsyncStatus::outcome() {
  const Promise<> waiter;
  if (settled_) {
    notify(waiter);
  } else {
    waiters_.push_back(waiter);
  }
  return waiter.future();
}

void AsyncStatus::notify(const Promise<>& waiter) const {
  if (error_) {
    waiter.reject(error_);
  } else {
    waiter.resolve();
  }
}

}  // namespace everygrad
