#include "privacy/noise.h"

#include <cmath>
#include <cstring>

#include "privacy/crypto.h"

namespace everygrad::privacy {

double SecretGenerator::uniform() {
  constexpr size_t kBytesAtOnce = 1 << 14;
  if (used_ == bytes_.size()) {
    bytes_ = secret_bytes(kBytesAtOnce);
    used_ = 0;
  }
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes_[used_], sizeof bits);
  used_ += sizeof bits;
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

// One floating-point draw can take only some values, and those would show what it was added to (Mironov, 2012). Half
// the sum of four hides them (Holohan and Braghin, 2021). Marsaglia's polar method gives draws for two values at once.
void add_noise(std::span<float> values, double deviation) {
  SecretGenerator random;
  for (size_t i = 0; i < values.size(); i += 2) {
    double first = 0, second = 0;
    for (int draws = 0; draws < 4;) {
      const double x = 2 * random.uniform() - 1, y = 2 * random.uniform() - 1, square = x * x + y * y;
      if (square >= 1 || square == 0) continue;
      const double factor = std::sqrt(-2 * std::log(square) / square);
      first += x * factor;
      second += y * factor;
      ++draws;
    }
    values[i] = static_cast<float>(values[i] + deviation * first / 2);
    if (i + 1 < values.size()) values[i + 1] = static_cast<float>(values[i + 1] + deviation * second / 2);
  }
}

void clip(std::span<float> values, double norm) {
  double squares = 0;
  for (const double value : values) squares += value * value;
  // The margin covers the rounding of each product.
  const double factor = (1 - 1e-6) * norm / std::sqrt(squares);
  if (factor >= 1) return;
  for (float& value : values) value = static_cast<float>(value * factor);
}

}  // namespace everygrad::privacy
