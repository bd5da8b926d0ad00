// Counter-based random numbers. A seed produces the same shuffles, masks and weights on every backend.
#pragma once

#include <cstdint>

namespace everygrad {

/// A random number generator. These two fields are its entire state.
struct Generator {
  uint64_t seed = 0;
  /// How many times `next` has been called.
  uint64_t counter = 0;

  /// Returns 64 random bits. Each random op calls this once to get its key.
  uint64_t next();
};

/// Returns the generator that random ops use. Its seed is 0 until `manual_seed` is called.
Generator& default_generator();

/// Seeds the default generator and resets its counter.
void manual_seed(uint64_t seed);

}  // namespace everygrad
