// Limits how much work a GPU gets in one submit. Windows resets a GPU that spends two seconds on one submit, and Metal
// kills a long command buffer. So the GPU backends split their work by its estimated cost, or "effort". Splitting
// changes no result.
#pragma once

#include "backends/kernel.h"

namespace everygrad::backend {

/// Estimates the cost of a kernel. The unit is one multiply-add of a Gemm.
double effort_of(const Kernel& kernel);

/// Tracks the largest effort that one submit may have. The limit starts low, and rises as the GPU proves to be faster.
class Pace {
 public:
  /// A phone's GPU does this much work in less than half a second.
  static constexpr double kFirstLimit = 4e9;

  /// `seconds` is how long a submit should take.
  explicit Pace(double first_limit = kFirstLimit, double seconds = 0.1) : limit_(first_limit), seconds_(seconds) {}

  double limit() const { return limit_; }
  /// Records that the GPU did `effort` in at most `elapsed_seconds`.
  void observe(double effort, double elapsed_seconds);
  /// Given `effort` in `count` equal shares, returns how many shares to put in one submit. The result is at least 1,
  /// and makes the submits about equally large.
  int64_t shares_per_submit(double effort, int64_t count) const;

 private:
  double limit_;
  double seconds_;
};

}  // namespace everygrad::backend
