// How much work a GPU is given at a time. Windows resets a GPU that stays with one submit for two seconds, and Metal
// kills a long command buffer. So the GPU backends cut their work by an estimate of it, which changes no result.
#pragma once

#include "backends/kernel.h"

namespace everygrad::backend {

/// A rough estimate of a kernel's work, in multiply-adds of a Gemm.
double effort_of(const Kernel& kernel);

/// The most effort for one submit. It starts low, and rises as the GPU shows its speed.
class Pace {
 public:
  /// What a phone's GPU does in less than half a second.
  static constexpr double kFirstLimit = 4e9;

  /// `seconds` is how long a submit should take.
  explicit Pace(double first_limit = kFirstLimit, double seconds = 0.1) : limit_(first_limit), seconds_(seconds) {}

  double limit() const { return limit_; }
  /// Notes that the GPU has done this much work in at most this time.
  void observe(double effort, double elapsed_seconds);
  /// How many of `count` equal shares of `effort` fit in one submit. It is at least 1, and makes the submits even.
  int64_t shares_per_submit(double effort, int64_t count) const;

 private:
  double limit_;
  double seconds_;
};

}  // namespace everygrad::backend
