#include "everygrad/nn/init.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "everygrad/random.h"
#include "ops/common.h"

namespace everygrad::nn::init {
namespace {

/// Sets the op name for error messages, and disables gradient recording.
struct InitScope {
  explicit InitScope(const char* name) : call(name) {}
  Call call;
  NoGradGuard no_grad;
};

/// Returns (fan_in, fan_out): the number of inputs per output, and of outputs per input.
std::pair<double, double> fans(const Tensor& weight) {
  check(weight.dim() >= 2, "a weight needs two dimensions at least, but its shape is ", weight.shape());
  const int64_t kernel_elements = weight.shape().slice(2, weight.dim()).product();
  return {static_cast<double>(weight.size(1) * kernel_elements), static_cast<double>(weight.size(0) * kernel_elements)};
}

double xavier_std(const Tensor& weight, double gain) {
  const auto [in, out] = fans(weight);
  return gain * std::sqrt(2 / std::max(in + out, 1.0));
}

double kaiming_std(const Tensor& weight, double a, std::string_view mode, std::string_view nonlinearity) {
  check(mode == "fan_in" || mode == "fan_out", R"(mode must be "fan_in" or "fan_out", not ")", mode, "\"");
  const auto [in, out] = fans(weight);
  return calculate_gain(nonlinearity, a) / std::sqrt(std::max(mode == "fan_in" ? in : out, 1.0));
}

Tensor uniform_with_std(const Tensor& tensor, double deviation) {
  return tensor.uniform_(-std::numbers::sqrt3 * deviation, std::numbers::sqrt3 * deviation);
}

/// Returns `count` orthonormal rows of size `length`. Applies Gram-Schmidt to normal random numbers, in double
/// precision on the host.
std::vector<double> orthonormal_rows(size_t count, size_t length) {
  Generator random{.seed = default_generator().next()};
  const auto uniform = [&] { return (static_cast<double>(random.next() >> 11) + 0.5) * 0x1p-53; };
  std::vector<double> values(count * length);
  for (double& value : values) {
    // Box-Muller, with a float logarithm because the double one would add a 4 KB table to the wasm download.
    value = std::sqrt(-2 * std::log(std::min(static_cast<float>(uniform()), 0x1.fffffep-1F)));
    value *= std::cos(2 * std::numbers::pi * uniform());
  }
  for (double *row = values.data(), *end = row + values.size(); row != end; row += length) {
    for (const double* earlier = values.data(); earlier != row; earlier += length) {
      const double overlap = std::transform_reduce(row, row + length, earlier, 0.0);
      for (size_t i = 0; i < length; ++i) row[i] -= overlap * earlier[i];
    }
    const double size = std::sqrt(std::transform_reduce(row, row + length, row, 0.0));
    for (size_t i = 0; i < length; ++i) row[i] /= size;
  }
  return values;
}

}  // namespace

double calculate_gain(std::string_view nonlinearity, std::optional<double> param) {
  const Call call("calculate_gain");
  if (nonlinearity == "tanh") return 5.0 / 3;
  if (nonlinearity == "relu") return std::numbers::sqrt2;
  if (nonlinearity == "leaky_relu") return std::sqrt(2 / (1 + std::pow(param.value_or(0.01), 2)));
  if (nonlinearity == "selu") return 0.75;
  const bool is_convolution = nonlinearity.starts_with("conv") && nonlinearity.ends_with('d');
  check(nonlinearity == "linear" || nonlinearity == "sigmoid" || is_convolution, "there is no gain for \"",
        nonlinearity, "\"");
  return 1;
}

Tensor constant_(const Tensor& tensor, Scalar val) {
  const InitScope scope("constant_");
  return tensor.fill_(val);
}

Tensor zeros_(const Tensor& tensor) { return constant_(tensor, 0); }

Tensor ones_(const Tensor& tensor) { return constant_(tensor, 1); }

Tensor eye_(const Tensor& tensor) {
  const InitScope scope("eye_");
  check(tensor.dim() == 2, "expected a matrix, not ", tensor.shape());
  return tensor.copy_(eye(tensor.size(0), tensor.size(1), {.device = tensor.device()}));
}

Tensor dirac_(const Tensor& tensor, int64_t groups) {
  const InitScope scope("dirac_");
  check(tensor.dim() >= 3 && groups > 0 && tensor.size(0) % groups == 0, "expected filters [O, C, ...] in ", groups,
        " groups, not ", tensor.shape());
  Tensor is_one = eq(fmod(ops::iota_along(tensor, 0), tensor.size(0) / groups), ops::iota_along(tensor, 1));
  for (int64_t d = 2; d < tensor.dim(); ++d)
    is_one = logical_and(is_one, eq(ops::iota_along(tensor, d), tensor.size(d) / 2));
  return tensor.copy_(is_one);
}

Tensor uniform_(const Tensor& tensor, double a, double b) {
  const InitScope scope("uniform_");
  return tensor.uniform_(a, b);
}

Tensor normal_(const Tensor& tensor, double mean, double std) {
  const InitScope scope("normal_");
  return tensor.normal_(mean, std);
}

// Samples by inverting the CDF. The argument of erfinv is kept away from -1 and 1, where float32 would return a or b.
Tensor trunc_normal_(const Tensor& tensor, double mean, double std, double a, double b) {
  const InitScope scope("trunc_normal_");
  check(std > 0 && a <= b, "it needs a positive std, and a not above b");
  const auto level = [&](double x) { return std::erf((x - mean) / (std * std::numbers::sqrt2)); };
  const Tensor drawn = clamp(zeros_like(ops::upcast(tensor)).uniform_(level(a), level(b)), -1 + 0x1p-24, 1 - 0x1p-24);
  return tensor.copy_(clamp(erfinv(drawn) * (std * std::numbers::sqrt2) + mean, a, b));
}

Tensor xavier_uniform_(const Tensor& tensor, double gain) {
  const InitScope scope("xavier_uniform_");
  return uniform_with_std(tensor, xavier_std(tensor, gain));
}

Tensor xavier_normal_(const Tensor& tensor, double gain) {
  const InitScope scope("xavier_normal_");
  return tensor.normal_(0, xavier_std(tensor, gain));
}

Tensor kaiming_uniform_(const Tensor& tensor, double a, std::string_view mode, std::string_view nonlinearity) {
  const InitScope scope("kaiming_uniform_");
  return uniform_with_std(tensor, kaiming_std(tensor, a, mode, nonlinearity));
}

Tensor kaiming_normal_(const Tensor& tensor, double a, std::string_view mode, std::string_view nonlinearity) {
  const InitScope scope("kaiming_normal_");
  return tensor.normal_(0, kaiming_std(tensor, a, mode, nonlinearity));
}

Tensor orthogonal_(const Tensor& tensor, double gain) {
  const InitScope scope("orthogonal_");
  const auto columns = static_cast<int64_t>(fans(tensor).first);
  const int64_t rows = tensor.size(0), count = std::min(rows, columns), length = std::max(rows, columns);
  const Tensor wide = everygrad::tensor(orthonormal_rows(count, length), {count, length}, {.device = tensor.device()});
  return tensor.copy_(reshape_as(rows > columns ? t(wide) : wide, tensor) * gain);
}

}  // namespace everygrad::nn::init
