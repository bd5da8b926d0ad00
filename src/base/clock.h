#pragma once

#include <chrono>

namespace everygrad {

/// Returns monotonic time in seconds, from an arbitrary origin.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace everygrad
