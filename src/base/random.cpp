#include "everygrad/random.h"

namespace everygrad {

// SplitMix64.
uint64_t Generator::next() {
  const auto mix = [](uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  };
  return mix(mix(seed) + ++counter * 0x9e3779b97f4a7c15);
}

Generator& default_generator() {
  static Generator generator;
  return generator;
}

void manual_seed(uint64_t seed) { default_generator() = {.seed = seed}; }

}  // namespace everygrad
