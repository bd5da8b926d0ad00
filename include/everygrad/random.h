// Random numbers are counter-based: one seed gives the same shuffles, masks and weights on every backend.
#pragma once

#include <cstdint>

namespace everygrad {

/// A stream of random numbers. Its whole state is these two fields.
struct Generator {
  uint64_t seed = 0;
  /// How many times `next` has been called.
  uint64_t counter = 0;

  /// 64 random bits. Each random op takes one such draw as its key.
  uint64_t next();
};

/// The generator that random ops draw from. Its seed is 0 until `manual_seed` is called.
Generator& default_generator();

/// Restarts the default generator.
void manual_seed(uint64_t seed);

}  // namespace everygrad
