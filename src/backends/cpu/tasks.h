// Divides the axes of a GEMM or a convolution into blocks, and runs the blocks as tasks of the thread pool.
#pragma once

#include <algorithm>

#include "backends/cpu/compiled_kernel.h"
#include "base/integers.h"

namespace everygrad::cpu {

/// A range of indices along one axis.
struct Range {
  int64_t first;
  int count;
};

/// Divides an axis into blocks of about `most` indices or fewer. `block_size` is a multiple of `grain`, and the blocks
/// are as even as that allows. Only the last may be shorter.
struct Partition {
  Partition(int64_t size, int64_t most, int64_t grain)
      : size(size),
        block_size(round_up(ceil_div(size, ceil_div(size, most)), grain)),
        blocks(ceil_div(size, block_size)) {}

  Range operator[](int64_t i) const {
    return {i * block_size, static_cast<int>(std::min(block_size, size - i * block_size))};
  }

  int64_t size, block_size, blocks;
};

/// Whether `tasks` of equal size keep `threads` busy for at least 7/8 of the time.
inline bool is_balanced(int64_t tasks, int threads) { return 8 * tasks >= 7 * round_up(tasks, threads); }

/// Calls `work(i, scratch)` for each i below `count`. With `parallel` the calls are shared between all threads, and
/// otherwise they run on this one.
template <class Work>
void for_each_task(const Launch& launch, bool parallel, int64_t count, const Work& work) {
  const int64_t tasks = parallel ? std::min<int64_t>(count, int64_t{64} * launch.pool.threads()) : 1;
  launch.pool.run(static_cast<int>(tasks), [&](int task, int thread) {
    for (int64_t i = count * task / tasks, end = count * (task + 1) / tasks; i < end; ++i) {
      BumpAllocator scratch(launch.thread_scratch[thread]);
      work(i, scratch);
    }
  });
}

}  // namespace everygrad::cpu
