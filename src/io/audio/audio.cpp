#include "io/audio/audio.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "everygrad/ops.h"
#include "io/codecs.h"
#include "io/named.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

constexpr int64_t kLowestRate = 1000, kHighestRate = 768'000;

constexpr FileKind kRecordings{is_sound_name, "recordings", "has no folders of WAV, FLAC, MP3 or Ogg files"};

}  // namespace

bool is_sound_name(std::string_view name) {
  return has_extension(
      name, {".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff", ".m4a", ".aac", ".wma", ".webm"});
}

// Each new sample is the old ones weighted by a sinc, under a Blackman window. The sinc cuts off just below half of the
// lower rate, so nothing is aliased.
std::vector<float> resample(std::vector<float> samples, int64_t from, int64_t to) {
  if (from == to) return samples;
  constexpr int kZeros = 16, kStepsPerZero = 512;
  constexpr double kPassed = 0.95;
  std::vector<float> kernel(kZeros * kStepsPerZero + 2);
  for (int i = 0; i < kZeros * kStepsPerZero; ++i) {
    const double x = std::numbers::pi * i / kStepsPerZero;
    const double window = 0.42 + 0.5 * std::cos(x / kZeros) + 0.08 * std::cos(2 * x / kZeros);
    kernel[i] = static_cast<float>(i == 0 ? 1 : window * std::sin(x) / x);
  }
  const double step = static_cast<double>(from) / static_cast<double>(to), cutoff = kPassed * std::min(1 / step, 1.0);
  std::vector<float> result((std::ssize(samples) * to + from - 1) / from);
  for (size_t i = 0; i < result.size(); ++i) {
    const double centre = static_cast<double>(i) * step;
    const auto first = static_cast<int64_t>(std::max(std::ceil(centre - kZeros / cutoff), 0.0));
    const int64_t end = std::min<int64_t>(static_cast<int64_t>(centre + kZeros / cutoff) + 1, std::ssize(samples));
    double sum = 0;
    for (int64_t j = first; j < end; ++j) {
      const double place = std::abs(static_cast<double>(j) - centre) * cutoff * kStepsPerZero;
      const auto below = static_cast<size_t>(place);
      sum += samples[j] * (kernel[below] + (kernel[below + 1] - kernel[below]) * (place - static_cast<double>(below)));
    }
    result[i] = static_cast<float>(sum * cutoff);
  }
  return result;
}

Future<std::vector<float>> decode_sound(std::span<const std::byte> bytes, int64_t sample_rate) {
  const std::string_view file = as_text(bytes);
  check_format(!file.empty(), "it is empty");
  check_format(likely_content(file).empty(), "it is not a sound file", likely_content(file));
  Samples decoded = co_await decode_samples(bytes, sample_rate);
  check_format(!decoded.values.empty(), "it holds no sound");
  check_format(decoded.rate >= kLowestRate && decoded.rate <= kHighestRate, "it has ", decoded.rate,
               " samples a second, and must have from ", kLowestRate, " to ", kHighestRate);
  check_duration(std::ssize(decoded.values), decoded.rate);
  check_format(std::ranges::all_of(decoded.values, [](float value) { return std::isfinite(value); }),
               "it has a sample that is not a finite number");
  co_return resample(std::move(decoded.values), decoded.rate, sample_rate);
}

Future<Tensor> decode_audio(std::span<const std::byte> bytes, const AudioOptions& options) {
  check(options.sample_rate >= kLowestRate && options.sample_rate <= kHighestRate, "sample_rate must be from ",
        kLowestRate, " to ", kHighestRate);
  const TensorOptions place{.device = options.device.value_or(default_device())};
  const std::vector<float> samples = co_await decode_sound(bytes, options.sample_rate);
  co_return tensor(samples, samples.size(), place);
}

Future<std::vector<float>> LabelledAudio::Recordings::samples(size_t index) const {
  if (index < held.size()) co_return held[index];
  const std::string& path = layout.file(index).path;
  const Bytes bytes = co_await read_needed(folder, path);
  Future<std::vector<float>> decoding = named_later(label_of(folder, path), decode_sound(bytes, kSampleRate));
  co_return co_await decoding;
}

Future<LabelledAudio> read_audio(const Folder& folder) {
  constexpr int64_t kMostHeld = int64_t{1} << 26;
  const auto set = std::make_shared<LabelledAudio::Recordings>(LabelledAudio::Recordings{folder});
  std::ranges::sort(set->folder.files);
  set->layout = find_class_folders(set->folder, kRecordings);
  int64_t total = 0;
  const FileVisitor keep = [&](const Bytes& bytes, bool /*is_test*/) -> Future<> {
    std::vector<float> samples = co_await decode_sound(bytes, kSampleRate);
    set->lengths.push_back(std::ssize(samples));
    total += std::ssize(samples);
    if (total <= kMostHeld) set->held.push_back(std::move(samples));
  };
  set->fingerprint = co_await read_each_file(set->folder, set->layout, keep);
  co_return LabelledAudio(set);
}

std::vector<std::string> LabelledAudio::classes() const { return recordings_->layout.classes; }
std::vector<std::string> LabelledAudio::files() const { return paths_of(recordings_->layout.training); }
std::vector<std::string> LabelledAudio::notes() const { return recordings_->layout.notes; }

}  // namespace everygrad::io
