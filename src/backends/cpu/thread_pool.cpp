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

/// Waking a worker takes some 50 µs, so it stays awake for the gaps between kernels and between steps.
constexpr auto kSpinTime = std::chrono::microseconds(3000);

std::atomic<int> workers_running{0};

/// Spins briefly on `done`. Natively it then offers the core to others, which may be the very threads awaited.
template <class Done>
bool spin(Done done) {
  for (int i = 0; i < 2000; ++i) {
    if (done()) return true;
#if defined(__x86_64__) && defined(__GNUC__)
    if (i % 16 == 15) __builtin_ia32_pause();  // It leaves the core to its other hardware thread.
#endif
  }
#ifndef __EMSCRIPTEN__
  std::this_thread::yield();
#endif
  return false;
}

}  // namespace

struct ThreadPool::Shared {
  /// A thread's own share of the tasks. From kernel to kernel it gets the same part of the data, which may be in its
  /// cache, and takes from the others' shares only when it has run out.
  struct alignas(64) Share {
    std::atomic<int> next{0};
    int end = 0;
  };

  /// `state` holds the job's number, whether workers may still join it, and how many have.
  static constexpr uint32_t kOpen = 1U << 15, kJob = 1U << 16, kWorkers = kOpen - 1;

  explicit Shared(int threads) : shares(threads) {}

  void work(int thread) {
    for (size_t i = 0; i < shares.size(); ++i) {
      Share& share = shares[(thread + i) % shares.size()];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const int task = share.next.fetch_add(1, std::memory_order_relaxed);
        if (task < share.end) call(context, task, thread);
      }
    }
  }

  void wait_for_job_after(uint32_t job) {
    const auto arrived = [&] { return state.load() / kJob != job || stopping.load(); };
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    while (!spin(arrived)) {
      if (std::chrono::steady_clock::now() < deadline) continue;
      std::unique_lock lock(mutex);
      ++sleepers;
      wake.wait(lock, arrived);
      --sleepers;
    }
  }

  void serve(int thread) {
    ++workers_running;
    for (uint32_t job = 0; wait_for_job_after(job), !stopping.load();) {
      uint32_t seen = state.load();
      while ((seen & kOpen) != 0 && !state.compare_exchange_weak(seen, seen + 1)) {
      }
      job = seen / kJob;
      if ((seen & kOpen) == 0) continue;
      work(thread);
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

  std::vector<Share> shares;
  const void* context = nullptr;
  void (*call)(const void*, int, int) = nullptr;
  alignas(64) std::atomic<uint32_t> state{0};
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
        std::thread([shared = shared_, i = threads_] { shared->serve(i); }).detach();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The threads that did start take the others' shares.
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
  const auto boundary = [&](size_t share) {
    return static_cast<int>((uint64_t{share} * tasks + shared.shares.size() - 1) / shared.shares.size());
  };
  for (size_t i = 0; i < shared.shares.size(); ++i) {
    shared.shares[i].next.store(boundary(i), std::memory_order_relaxed);
    shared.shares[i].end = boundary(i + 1);
  }
  shared.state += Shared::kJob + Shared::kOpen;
  shared.wake_sleepers();
  shared.work(0);
  shared.state -= Shared::kOpen;
  while (!spin([&] { return (shared.state.load() & Shared::kWorkers) == 0; })) {
  }
}

}  // namespace everygrad::cpu
