#include "everygrad/future.h"

#include "base/check.h"

namespace everygrad::detail {

// NOLINTNEXTLINE(performance-unnecessary-value-param): a waiter may free the promise that holds the state.
void finish(std::shared_ptr<FutureCore> core) {
  core->done = true;
  // Remove waiters one at a time. While any remain, `Future::get` copies the value instead of moving it out.
  while (!core->waiters.empty()) {
    const std::function<void()> waiter = std::move(core->waiters.front());
    core->waiters.erase(core->waiters.begin());
    waiter();
  }
}

FutureHandle::FutureHandle(std::shared_ptr<FutureCore> core) noexcept : core_(std::move(core)) {
  if (core_ != nullptr) ++core_->futures;
}

FutureHandle::FutureHandle(const FutureHandle& other) noexcept : FutureHandle(other.core_) {}

FutureHandle& FutureHandle::operator=(FutureHandle other) noexcept {
  core_.swap(other.core_);
  return *this;
}

FutureHandle::~FutureHandle() {
  if (core_ != nullptr) --core_->futures;
}

void FutureHandle::wait() const {
  if (!core_->done) block_until(core_->done);
  if (core_->error) std::rethrow_exception(core_->error);
  check(!core_->taken, "the value of this future has been taken; keep the value, or copy the future first");
}

void FutureHandle::when_done(std::function<void()> waiter) const { core_->waiters.push_back(std::move(waiter)); }

}  // namespace everygrad::detail
