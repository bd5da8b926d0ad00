#include "distributed/wire/fixed_point.h"

#include <cmath>

#include "base/check.h"
#include "privacy/noise.h"

namespace everygrad::distributed {
namespace {

/// A narrow number's range is this many units. That leaves a bit for the sign, and one for rounding up.
constexpr double kUnits = 0x1p30;
/// A wide number is four signed digits. Each is small enough for 255 of them to add up in a word.
constexpr double kBase = 0x1p22, kHighestDigit = 0x1p34;

}  // namespace

void append_narrow(Words& words, std::span<const float> values, double weight, double range) {
  privacy::SecretGenerator random;
  const double scale = weight * kUnits / range;
  for (const float value : values) {
    if (!(std::abs(value) <= range))
      fail(ErrorKind::invalid_argument, "a weight has changed by ", value,
           " in one round; the learning rate may be too high");
    words.push_back(static_cast<int32_t>(std::floor(value * scale + random.uniform())));
  }
}

void append_wide(Words& words, double value) {
  check(std::abs(value) < kHighestDigit * kBase, "a loss or a buffer has reached ", value,
        "; the learning rate may be too high");
  double unit = kHighestDigit;
  for (size_t i = 0; i < kWideWords; ++i, unit /= kBase) {
    const double digit = std::trunc(value / unit);
    words.push_back(static_cast<int32_t>(digit));
    value -= digit * unit;
  }
}

double WordReader::narrow(double range) {
  const auto units = static_cast<int32_t>(rest.front());
  rest = rest.subspan(1);
  return units * range / kUnits;
}

double WordReader::wide() {
  double value = 0, unit = kHighestDigit;
  for (size_t i = 0; i < kWideWords; ++i, unit /= kBase) value += narrow(kUnits) * unit;
  return value;
}

}  // namespace everygrad::distributed
