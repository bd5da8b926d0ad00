// Windows, and the short-time Fourier transform. A frame is short, so its transform is a matrix product, which every
// backend runs near its peak.
#include <cmath>
#include <numbers>

#include "ops/factories.h"
#include "ops/precision.h"

namespace everygrad {
namespace {

using namespace ops;

/// Returns the window a0 - a1 cos(x) + a2 cos(2 x), for x from 0 to 2 pi.
Tensor cosine_window(int64_t length, bool periodic, double a0, double a1, double a2, const TensorOptions& options) {
  graph::check_shape(length);
  check(is_floating(options.dtype.value_or(DType::float32)), "the dtype must be floating-point");
  std::vector<double> values(length, 1);
  for (int64_t i = 0; length > 1 && i < length; ++i) {
    const double x =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(periodic ? length : length - 1);
    values[i] = a0 - a1 * std::cos(x) + a2 * std::cos(2 * x);
  }
  return tensor(values, length, options);
}

/// Returns the real and imaginary part of each of `bins` waves at each of `size` times, as [size, bins * 2].
Tensor fourier_basis(int64_t size, int64_t bins, const Device& device) {
  // The host computes one period, since a GPU's sine is not accurate enough.
  std::vector<double> period;
  for (int64_t i = 0; i < size; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(size);
    period.insert(period.end(), {std::cos(angle), -std::sin(angle)});
  }
  const Tensor phases = fmod(outer(arange(size, {.device = device}), arange(bins, {.device = device})), size);
  return flatten(embedding(phases, tensor(period, {size, 2}, {.device = device})), 1);
}

}  // namespace

Tensor hann_window(int64_t window_length, bool periodic, const TensorOptions& options) {
  const Call call("hann_window");
  return cosine_window(window_length, periodic, 0.5, 0.5, 0, options);
}

Tensor hamming_window(int64_t window_length, bool periodic, double alpha, double beta, const TensorOptions& options) {
  const Call call("hamming_window");
  return cosine_window(window_length, periodic, alpha, beta, 0, options);
}

Tensor blackman_window(int64_t window_length, bool periodic, const TensorOptions& options) {
  const Call call("blackman_window");
  return cosine_window(window_length, periodic, 0.42, 0.5, 0.08, options);
}

Tensor stft(const Tensor& input, int64_t n_fft, std::optional<int64_t> hop_length, std::optional<int64_t> win_length,
            const OptionalTensor& window, bool center, std::string_view pad_mode, bool normalized, bool onesided,
            bool return_complex) {
  const Call call("stft");
  constexpr int64_t kLongestFrame = 8192;
  check_any_floating({input, window});
  check(!return_complex, "there is no complex dtype; the result's last dimension has the real and the imaginary part");
  check(input.dim() == 1 || input.dim() == 2, "expected signals [N, L] or a signal [L], not ", input.shape());
  check(n_fft > 0 && n_fft <= kLongestFrame, "n_fft must be from 1 to ", kLongestFrame, ", not ", n_fft);
  const int64_t length = win_length.value_or(n_fft), bins = onesided ? n_fft / 2 + 1 : n_fft,
                before = (n_fft - length) / 2;
  check(length > 0 && length <= n_fft && (!window.defined() || window.shape() == Shape{length}),
        "the window must have win_length values, which is at most n_fft");
  const Tensor signals = atleast_2d(upcast(input));
  const Tensor padded = center ? pad(signals, {n_fft / 2, n_fft / 2}, pad_mode) : signals;
  const Tensor weights =
      pad(window.defined() ? upcast(window) : new_ones(signals, length), {before, n_fft - length - before});
  const Tensor basis =
      fourier_basis(n_fft, bins, input.device()) * unsqueeze(normalized ? weights / std::sqrt(n_fft) : weights, 1);
  const Tensor spectra =
      transpose(unflatten(matmul(unfold(padded, 1, n_fft, hop_length.value_or(n_fft / 4)), basis), 2, {bins, 2}), 1, 2);
  return fresh(downcast(input.dim() == 1 ? squeeze(spectra, 0) : spectra, input.dtype()));
}

}  // namespace everygrad
