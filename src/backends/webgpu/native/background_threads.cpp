#include "backends/webgpu/native/background_threads.h"

#include <algorithm>

#include "platform/machine.h"

namespace everygrad::webgpu {
namespace {

constexpr int kMaxThreads = 8;

}  // namespace

void BackgroundThreads::post(std::function<void()> task) {
  static const auto most = static_cast<size_t>(std::clamp(platform::usable_cores(), 2, kMaxThreads));
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  if (tasks_.size() > idle_ && threads_.size() < most) threads_.emplace_back([this] { work(); });
  changed_.notify_one();
}

void BackgroundThreads::finish() {
  std::unique_lock lock(mutex_);
  finishing_ = true;
  lock.unlock();
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
  finishing_ = false;
}

void BackgroundThreads::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    ++idle_;
    changed_.wait(lock, [&] { return finishing_ || !tasks_.empty(); });
    --idle_;
    if (tasks_.empty()) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace everygrad::webgpu
