#include "io/tensors/fingerprints.h"

#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "base/random_guard.h"
#include "ops/common.h"

namespace everygrad::io {
namespace {

constexpr std::string_view kSum = ".sum", kNorm = ".norm";
/// As a share of the norm. A GPU's normal numbers are within this of the CPU's.
constexpr double kTolerance = 1e-4;
/// The largest prime that float32 holds exactly.
constexpr int64_t kModulus = 16'777'213;

/// The sum and the norm. That of integers is 0, so their sums must be equal.
Tensor fingerprint_of(const Tensor& values) {
  const NoGradGuard no_grad;
  Generator fixed{.seed = 1};
  const RandomGuard own(fixed);
  const TensorOptions options{.device = values.device()};
  if (!is_floating(values.dtype())) {
    const Tensor factors = randint(kModulus / 2, values.shape(), options) * 2 + 1;
    const Tensor sum = ((values.to(DType::int32) + 1) * factors).sum().remainder(kModulus).to(DType::float32);
    return stack({sum, zeros_like(sum)});
  }
  // The logarithm keeps a column of large numbers from hiding a change in one of small numbers.
  const Tensor finite = where(isnan(values), 0.5, values.clamp(-1e30, 1e30));
  const Tensor scaled = sign(finite) * log1p(abs(finite));
  const Tensor factors = rand(values.shape(), options) * 4 - 2;
  return stack({(scaled * factors).sum(), scaled.square().sum().sqrt()});
}

}  // namespace

Future<Numbers> fingerprints_of(const StateDict& tensors) {
  std::vector<std::pair<std::string, Future<std::vector<double>>>> reads;
  for (const auto& [name, tensor] : tensors) reads.emplace_back(name, fingerprint_of(tensor).read<double>());
  Numbers fingerprints;
  for (auto& read : reads) {
    const std::vector<double> numbers = co_await read.second;
    fingerprints[concat(read.first, kSum)] = numbers[0];
    fingerprints[concat(read.first, kNorm)] = numbers[1];
  }
  co_return fingerprints;
}

std::optional<std::string> first_changed(const Numbers& saved, const Numbers& own) {
  for (const auto& [key, sum] : own) {
    const auto found = saved.find(key);
    if (!key.ends_with(kSum) || found == saved.end()) continue;
    std::string name = key.substr(0, key.size() - kSum.size());
    if (!(std::abs(found->second - sum) <= kTolerance * own.at(concat(name, kNorm)))) return name;
  }
  return {};
}

}  // namespace everygrad::io
