// Shamir's secret sharing, byte by byte over GF(256). Any `threshold` shares give the secret, and fewer say nothing.
#pragma once

#include <map>
#include <vector>

#include "privacy/crypto.h"

namespace everygrad::privacy {

/// The field has no more points at which to evaluate a polynomial.
inline constexpr int64_t kMostShares = 255;

/// Returns a share for each of `count` holders.
std::vector<io::Bytes> split_secret(View secret, int64_t threshold, int64_t count);
/// Returns the secret, given equally long shares by the indices of their holders.
io::Bytes combine_shares(const std::map<int64_t, View>& shares);

}  // namespace everygrad::privacy
