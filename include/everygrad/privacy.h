// The accountant of differential privacy. A step adds Gaussian noise to a sum of clipped contributions, of which each
// is included with the probability `sample_rate`. `noise_multiplier` is the noise's deviation over the clipping norm.
#pragma once

#include <cstdint>

namespace everygrad::privacy {

/// Returns the epsilon that `steps` such steps spend, by Rényi differential privacy.
double epsilon(double noise_multiplier, double sample_rate, int64_t steps, double delta = 1e-5);
/// Returns the least noise multiplier with which they spend at most `epsilon`.
double noise_multiplier(double epsilon, double sample_rate, int64_t steps, double delta = 1e-5);

}  // namespace everygrad::privacy
