// A small thread pool for work that must not delay training: compiling pipelines, which wgpu-native does only
// synchronously, and writing the tuning file. Threads start on demand.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace everygrad::webgpu {

class BackgroundThreads {
 public:
  BackgroundThreads() = default;
  ~BackgroundThreads() { finish(); }
  BackgroundThreads(const BackgroundThreads&) = delete;
  BackgroundThreads& operator=(const BackgroundThreads&) = delete;

  /// Tasks start in the order of their arrival, and must not throw.
  void post(std::function<void()> task);
  /// Waits for every task, and ends the threads.
  void finish();

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  size_t idle_ = 0;
  bool finishing_ = false;
};

}  // namespace everygrad::webgpu
