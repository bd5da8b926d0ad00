// Whisper's front end: the power spectrum of short frames, summed into mel bands, on a logarithmic scale.
#include <algorithm>
#include <cmath>

#include "base/dtype.h"
#include "base/integers.h"
#include "everygrad/autocast.h"
#include "io/json.h"
#include "io/named.h"
#include "pretrained/preprocessing.h"

namespace everygrad::pretrained {
namespace {

constexpr int64_t kSampleRate = 16000, kFrame = 400, kHop = 160, kBins = kFrame / 2 + 1;

/// Returns [mels, kBins]: triangles of equal area, evenly spaced on Slaney's scale up to half the sample rate.
Tensor mel_filters(int64_t mels, const Device& device) {
  // The scale is linear up to 1000 Hz, which is 15 mels. From there, 27 mels multiply the frequency by 6.4.
  constexpr double kKneeHertz = 1000, kKneeMels = 15, kTopHertz = kSampleRate / 2.0;
  const double log_step = std::log(6.4) / 27, top = kKneeMels + std::log(kTopHertz / kKneeHertz) / log_step;
  const auto edge = [&](int64_t i) {
    const double mel = top * static_cast<double>(i) / static_cast<double>(mels + 1);
    return kKneeHertz * (mel < kKneeMels ? mel / kKneeMels : std::exp((mel - kKneeMels) * log_step));
  };
  std::vector<float> filters;
  for (int64_t band = 0; band < mels; ++band) {
    const double low = edge(band), middle = edge(band + 1), high = edge(band + 2);
    for (int64_t bin = 0; bin < kBins; ++bin) {
      const double hertz = kTopHertz * static_cast<double>(bin) / (kBins - 1);
      const double height = std::min((hertz - low) / (middle - low), (high - hertz) / (high - middle));
      filters.push_back(static_cast<float>(std::max(height, 0.0) * 2 / (high - low)));
    }
  }
  return tensor(filters, {mels, kBins}, {.device = device});
}

void check_settings(const HubConfig& settings) {
  for (const auto& [name, usual] : {std::pair("sampling_rate", kSampleRate),
                                    {"n_fft", kFrame},
                                    {"hop_length", kHop},
                                    {"dither", 0},
                                    {"padding_value", 0}}) {
    settings.require(settings.number(name, static_cast<double>(usual)) == static_cast<double>(usual), name);
  }
}

}  // namespace

Tensor log_mel(const Tensor& sounds, int64_t mels, double decades) {
  const AutocastGuard no_autocast(std::nullopt);
  const Tensor spectra = stft(sounds, kFrame, kHop, {}, hann_window(kFrame, true, {.device = sounds.device()}));
  const Tensor power = spectra.narrow(2, 0, sounds.size(1) / kHop).square().sum(3);  // [N, bins, frames]
  const Tensor levels = matmul(mel_filters(mels, sounds.device()), power).clamp(1e-10).log10();
  return (maximum(levels, levels.amax({1, 2}, true) - decades) + 4) / 4;
}

int64_t longest_sound(const Architecture& model) {
  return 2 * kHop * HubConfig(model.json("config.json")).size("max_source_positions", 1500);
}

Tensor log_mel_features(const Architecture& model, const Tensor& sound) {
  check((sound.dim() == 1 || sound.dim() == 2) && is_floating(sound.dtype()),
        "preprocess: expected float samples [samples] or [N, samples], not ", sound.dtype(), " ", sound.shape());
  const io::Json config = model.json("config.json"), settings = model.json(kPreprocessorFile);
  io::named(kPreprocessorFile, [&] { check_settings(HubConfig(settings)); });
  const int64_t samples = longest_sound(model);
  check(sound.size(-1) <= samples, "preprocess: the sound has ", sound.size(-1),
        " samples, and the model takes at most ", samples, ", which is ", static_cast<double>(samples) / kSampleRate,
        " s at 16 kHz; cut it into pieces");

  const int64_t length = model.head == Head::none ? round_up(std::max<int64_t>(sound.size(-1), 1), 2 * kHop) : samples;
  const Tensor whole =
      pad((sound.dim() == 1 ? sound.unsqueeze(0) : sound).to(DType::float32), {0, length - sound.size(-1)});
  return log_mel(whole, HubConfig(config).size("num_mel_bins", 80), 8);
}

}  // namespace everygrad::pretrained
