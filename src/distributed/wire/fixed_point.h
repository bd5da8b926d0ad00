// A secure sum adds integers, modulo 2^32, since masks of floats would not cancel. This converts between the two.
// docs/protocol.md specifies both forms.
#pragma once

#include "privacy/secure_sum.h"

namespace everygrad::distributed {

using privacy::Words;

/// What a measurement reports: each of these, times its weight, and then that weight.
inline constexpr const char* kMeasured[] = {"loss", "accuracy", "mae", "preference_accuracy"};
inline std::string weight_key(const std::string& metric) { return metric + ".weight"; }

/// The words that a wide number takes.
inline constexpr size_t kWideWords = 4;

/// Appends a word for each value times `weight`, rounded at random. Throws if a value is beyond `range`. A sum cannot
/// overflow if its members' weights add up to 1 at most.
void append_narrow(Words& words, std::span<const float> values, double weight, double range);
/// Appends a number of any size up to 2^56, to within 2^-32.
void append_wide(Words& words, double value);

/// Reads a sum's numbers in the order in which they were appended.
struct WordReader {
  double narrow(double range);
  double wide();

  std::span<const uint32_t> rest;
};

}  // namespace everygrad::distributed
