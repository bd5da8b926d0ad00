// Sound files, and folders of them. A sound is a float32 tensor [samples] of one channel, from -1 to 1.
#pragma once

#include <memory>

#include "everygrad/io/files.h"
#include "everygrad/tensor.h"

namespace everygrad::io {

struct AudioOptions {
  /// The samples in a second of the result. The default is the rate that every model of sound takes.
  int64_t sample_rate = 16000;
  /// The device to load onto. Defaults to the default device.
  std::optional<Device> device = {};
};

/// Recordings and their classes. Those that do not fit in memory are read from their files again when needed.
class LabelledAudio {
 public:
  /// Returns the names of the classes, in order.
  std::vector<std::string> classes() const;
  /// Returns the path of each recording outside the test split.
  std::vector<std::string> files() const;
  /// Returns a message for each file that could not be read, and was left out.
  std::vector<std::string> notes() const;

  /// Internal.
  struct Recordings;
  /// Internal.
  explicit LabelledAudio(std::shared_ptr<const Recordings> recordings) : recordings_(std::move(recordings)) {}
  /// Internal.
  const Recordings& recordings() const { return *recordings_; }

 private:
  std::shared_ptr<const Recordings> recordings_;
};

/// Decodes a WAV, FLAC, MP3 or Ogg file of up to an hour, mixes its channels, and resamples it.
Future<Tensor> decode_audio(std::span<const std::byte> bytes, const AudioOptions& options = {});
/// Reads a folder that has one subfolder of recordings for each class, optionally under "train" and "test" or "val".
Future<LabelledAudio> read_audio(const Folder& folder);

}  // namespace everygrad::io
