// Infers how the numbers of a trace depend on a size, from traces at several values of it.
#pragma once

#include <span>

#include "io/onnx/trace.h"

namespace everygrad::io::onnx {

/// One of the sizes that may vary.
struct Variable {
  /// What error messages call it, and the option that declares it.
  const char *name, *option;
  /// The values to trace at. The last checks the polynomial that the others give.
  std::span<const int64_t> samples;
  /// The distance between two terms of a `Number` whose powers of it differ by 1.
  size_t term_step;

  /// Throws an error which says that `culprit` depends on this size in a way that cannot be exported.
  [[noreturn]] void refuse(std::string_view culprit) const;
};

/// These are primes, so that no other size in a model is likely to equal or divide them.
inline constexpr int64_t kBatches[] = {37, 41, 43}, kLengths[] = {17, 19, 23, 29};
inline constexpr Variable kBatch{"the size of the batch", "batch_dims", kBatches, 1};
inline constexpr Variable kLength{"the length", "length_dims", kLengths, 2};

/// Takes a trace for each of the variable's samples. The batch size must be fitted before the length.
Trace fit(std::vector<Trace> traces, const Variable& variable);

}  // namespace everygrad::io::onnx
