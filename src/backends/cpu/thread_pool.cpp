#include "backends/cpu/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "platform/machine.h"

namespace everygrad::cpu {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

/// How long an idle worker spins before it sleeps. Waking one takes about 50 µs, so it stays awake through the gaps
/// between kernels and between steps.
constexpr auto kSpinTime = std::chrono::microseconds(3000);

std::atomic<int> workers_running{0};

/// Spins briefly until `done()`, and returns whether that became true. If not, a native build yields the core, because
/// the awaited threads may need it.
template <class Done>
bool spin(Done done) {
  for (int i = 0; i < 2000; ++i) {
    if (done()) return true;
#if defined(__x86_64__) && defined(__GNUC__)
    if (i % 16 == 15) __builtin_ia32_pause();  // Yields to the core's other hardware thread.
#elif defined(__EMSCRIPTEN__)
    std::atomic_thread_fence(std::memory_order_seq_cst);  // Wasm has no pause, but a fence also idles the core.
#endif
  }
#ifndef __EMSCRIPTEN__
  std::this_thread::yield();
#endif
  return false;
}

}  // namespace

struct ThreadPool::Shared {
  /// The tasks that one thread runs first. A thread gets the same range in every kernel, so its data may still be in
  /// its cache. It steals from the other ranges only when its own is empty.
  struct alignas(64) TaskRange {
    std::atomic<int> next{0};
    int end = 0;
  };

  /// The bit fields of `state`: whether workers may still join the present job (one call of `run`), and how many are
  /// working on it.
  static constexpr uint32_t kOpen = 1U << 31, kWorkers = kOpen - 1;

  explicit Shared(int threads) : ranges(threads) {}

  void work(int thread) {
    for (size_t i = 0; i < ranges.size(); ++i) {
      TaskRange& range = ranges[(thread + i) % ranges.size()];
      while (range.next.load(std::memory_order_relaxed) < range.end) {
        const int task = range.next.fetch_add(1, std::memory_order_relaxed);
        if (task < range.end) call(context, task, thread);
      }
    }
  }

  void wait_for_job_after(uint32_t last) {
    const auto arrived = [&] { return job.load() != last || stopping.load(); };
    if (spin(arrived)) return;
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    while (!spin(arrived)) {
      if (std::chrono::steady_clock::now() < deadline) continue;
      std::unique_lock lock(mutex);
      ++sleepers;
      wake.wait(lock, arrived);
      --sleepers;
    }
  }

  void worker_loop(int thread) {
    ++workers_running;
    uint32_t last = 0;
    for (;;) {
      wait_for_job_after(last);
      if (stopping.load()) break;
      last = job.load();
      // Join by counting this worker in `state`. An addition never has to retry, however many workers arrive at once.
      if ((state++ & kOpen) != 0) work(thread);
      --state;
    }
    --workers_running;
  }

  void wake_sleepers() {
    if (sleepers.load() == 0) return;
    {
      const std::scoped_lock until_they_wait(mutex);
    }
    wake.notify_all();
  }

  std::vector<TaskRange> ranges;
  const void* context = nullptr;
  void (*call)(const void*, int, int) = nullptr;
  alignas(64) std::atomic<uint32_t> state{0};
  /// The number of the latest job. Idle workers poll it, so it shares no cache line with `state`, which changes often.
  alignas(64) std::atomic<uint32_t> job{0};
  std::atomic<bool> stopping{false};
  std::atomic<int> sleepers{0};
  std::mutex mutex;
  std::condition_variable wake;
};

int running_workers() { return workers_running.load(); }

ThreadPool::ThreadPool(int threads) {
  if constexpr (kHasThreads) {
    const int wanted = threads > 0 ? threads : platform::usable_cores();
    shared_ = std::make_shared<Shared>(wanted);
    try {
      // Detached, because a page's main thread cannot join.
      for (; threads_ < wanted; ++threads_)
        std::thread([shared = shared_, i = threads_] { shared->worker_loop(i); }).detach();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The threads that did start steal the others' tasks.
    }
  }
}

ThreadPool::~ThreadPool() {
  if (threads_ == 1) return;
  shared_->stopping = true;
  shared_->wake_sleepers();
}

void ThreadPool::run(int tasks, const void* context, void (*call)(const void*, int, int)) {
  if (threads_ == 1 || tasks == 1) {
    for (int task = 0; task < tasks; ++task) call(context, task, 0);
    return;
  }
  Shared& shared = *shared_;
  shared.context = context;
  shared.call = call;
  const auto boundary = [&](size_t range) {
    return static_cast<int>((uint64_t{range} * tasks + shared.ranges.size() - 1) / shared.ranges.size());
  };
  for (size_t i = 0; i < shared.ranges.size(); ++i) {
    shared.ranges[i].next.store(boundary(i), std::memory_order_relaxed);
    shared.ranges[i].end = boundary(i + 1);
  }
  // Open the job, work until no task is left, close it, and then wait for the workers that joined.
  shared.state += Shared::kOpen;
  ++shared.job;
  shared.wake_sleepers();
  shared.work(0);
  shared.state -= Shared::kOpen;
  while (!spin([&] { return (shared.state.load() & Shared::kWorkers) == 0; })) {
  }
}

}  // namespace everygrad::cpu
