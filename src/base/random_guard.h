#pragma once

#include <utility>

#include "everygrad/random.h"

namespace everygrad {

/// Makes random ops draw from `generator` until the guard goes out of scope. The default generator does not advance.
class RandomGuard {
 public:
  explicit RandomGuard(Generator& generator) : generator_(generator) { std::swap(default_generator(), generator_); }
  RandomGuard(const RandomGuard&) = delete;
  RandomGuard& operator=(const RandomGuard&) = delete;
  ~RandomGuard() { std::swap(default_generator(), generator_); }

 private:
  Generator& generator_;
};

}  // namespace everygrad
