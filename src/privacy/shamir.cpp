#include "privacy/shamir.h"

namespace everygrad::privacy {
namespace {

/// Multiplies in AES's field. It has no table and no branch, so its time does not depend on a secret.
unsigned multiply(unsigned a, unsigned b) {
  unsigned product = 0;
  for (int bit = 0; bit < 8; ++bit) {
    product ^= a * (b >> bit & 1);
    a = a << 1 ^ 0x11b * (a >> 7);
  }
  return product;
}

/// The inverse is the power 254.
unsigned invert(unsigned a) {
  unsigned inverse = 1;
  for (int bit = 1; bit < 8; ++bit) inverse = multiply(inverse, a = multiply(a, a));
  return inverse;
}

std::byte times(std::byte value, unsigned factor) {
  return static_cast<std::byte>(multiply(static_cast<unsigned>(value), factor));
}

/// The secret is the polynomial's value at 0.
unsigned point_of(int64_t holder) { return static_cast<unsigned>(holder) + 1; }

}  // namespace

std::vector<io::Bytes> split_secret(View secret, int64_t threshold, int64_t count) {
  // The coefficients, from the highest power down.
  io::Bytes coefficients = secret_bytes(secret.size() * (threshold - 1));
  coefficients.insert(coefficients.end(), secret.begin(), secret.end());
  std::vector<io::Bytes> shares(count, io::Bytes(secret.size()));
  for (int64_t holder = 0; holder < count; ++holder) {
    for (size_t first = 0; first < coefficients.size(); first += secret.size()) {
      for (size_t i = 0; i < secret.size(); ++i)
        shares[holder][i] = times(shares[holder][i], point_of(holder)) ^ coefficients[first + i];
    }
  }
  return shares;
}

io::Bytes combine_shares(const std::map<int64_t, View>& shares) {
  io::Bytes secret(shares.begin()->second.size());
  for (const auto& [holder, share] : shares) {
    unsigned numerator = 1, denominator = 1;
    for (const auto& [other, unused] : shares) {
      if (other == holder) continue;
      numerator = multiply(numerator, point_of(other));
      denominator = multiply(denominator, point_of(other) ^ point_of(holder));
    }
    const unsigned lagrange = multiply(numerator, invert(denominator));
    for (size_t i = 0; i < secret.size(); ++i) secret[i] ^= times(share[i], lagrange);
  }
  return secret;
}

}  // namespace everygrad::privacy
