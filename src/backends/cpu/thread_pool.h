// A pool of persistent threads with work stealing. The caller runs tasks too, and never waits for a worker to start or
// to wake. That lets a page's main thread use the pool, although it may not block.
#pragma once

#include <memory>

namespace everygrad::cpu {

/// How many workers are running, in all pools together. In a browser they start some time after their pool is made.
int running_workers();

class ThreadPool {
 public:
  /// `threads` includes the caller, and 0 means `usable_cores()`. A build without threads has only the caller.
  explicit ThreadPool(int threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  int threads() const { return threads_; }

  /// Calls `work(task, thread)` for each task below `tasks`, and returns when all are done. `work` must not throw.
  template <class Work>
  void run(int tasks, const Work& work) {
    run(tasks, &work,
        [](const void* context, int task, int thread) { (*static_cast<const Work*>(context))(task, thread); });
  }

 private:
  struct Shared;
  void run(int tasks, const void* context, void (*call)(const void*, int, int));

  int threads_ = 1;
  std::shared_ptr<Shared> shared_;
};

}  // namespace everygrad::cpu
