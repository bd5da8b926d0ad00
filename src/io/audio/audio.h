// What the readers of sound share, and the contents of LabelledAudio.
#pragma once

#include "everygrad/io/audio.h"
#include "io/class_folders.h"

namespace everygrad::io {

/// The samples in a second of every sound that a model takes.
inline constexpr int64_t kSampleRate = AudioOptions().sample_rate;

/// Whether the name has the extension of a sound file, including some that `decode_audio` refuses.
bool is_sound_name(std::string_view name);

/// As `decode_audio`, on the host.
Future<std::vector<float>> decode_sound(std::span<const std::byte> bytes, int64_t sample_rate);

/// Converts samples from one rate to another.
std::vector<float> resample(std::vector<float> samples, int64_t from, int64_t to);

struct LabelledAudio::Recordings {
  /// Returns a recording's samples. The test files are numbered after the others. This object must outlive the future.
  Future<std::vector<float>> samples(size_t index) const;

  Folder folder;
  ClassFolders layout = {};
  /// The number of samples in each recording.
  std::vector<int64_t> lengths = {};
  /// The samples of as many of the first recordings as fit in memory.
  std::vector<std::vector<float>> held = {};
  /// A hash of the files and their classes.
  std::string fingerprint = {};
};

}  // namespace everygrad::io
