// Validated access to the numbers of a saved state, which may come from a corrupt file.
#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "base/check.h"
#include "everygrad/state_dict.h"

namespace everygrad::nn {

/// The largest count that a double holds exactly.
inline constexpr int64_t kMaxCount = int64_t{1} << 53;

/// Returns the number with this name. Throws if it is missing.
inline double number_at(const Numbers& numbers, std::string_view name) {
  const auto found = numbers.find(name);
  check(found != numbers.end(), "missing key \"", name, "\"");
  return found->second;
}

/// Like `number_at`, but also requires a non-negative integer.
inline int64_t count_at(const Numbers& numbers, std::string_view name) {
  const double value = number_at(numbers, name);
  check(value >= 0 && value <= kMaxCount && value == std::floor(value), "\"", name, "\" is not a count: ", value);
  return static_cast<int64_t>(value);
}

}  // namespace everygrad::nn
