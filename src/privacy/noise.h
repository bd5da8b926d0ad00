// Random numbers that must stay secret. They never come from a `Generator`, whose seed anyone can guess.
#pragma once

#include <cstdint>
#include <span>

#include "everygrad/io/files.h"

namespace everygrad::privacy {

class SecretGenerator {
 public:
  /// Returns a number in [0, 1), with 53 random bits.
  double uniform();

 private:
  io::Bytes bytes_;
  size_t used_ = 0;
};

/// Adds independent Gaussian noise of that standard deviation to each value.
void add_noise(std::span<float> values, double deviation);
/// Scales the values down so that their L2 norm is at most `norm`.
void clip(std::span<float> values, double norm);

}  // namespace everygrad::privacy
