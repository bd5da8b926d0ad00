// Sound decoding with libsndfile, where the build has it.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "io/codecs.h"
#include "io/tensors/stored.h"

#ifdef EVERYGRAD_HAS_SNDFILE
#include <sndfile.h>

namespace everygrad::io {
namespace {

/// A file in memory, as libsndfile reads it.
struct MemoryFile {
  std::span<const std::byte> bytes;
  sf_count_t at = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).at; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    return of(self).at = origin + std::clamp(offset, -origin, size(self) - origin);
  }

  static sf_count_t read(void* destination, sf_count_t count, void* self) {
    count = std::min(count, size(self) - tell(self));
    std::copy_n(of(self).bytes.begin() + tell(self), count, static_cast<std::byte*>(destination));
    of(self).at += count;
    return count;
  }
};

}  // namespace

Future<Samples> decode_samples(std::span<const std::byte> bytes, int64_t /*wanted_rate*/) {
  MemoryFile memory{bytes};
  SF_VIRTUAL_IO access{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open_virtual(&access, SFM_READ, &info, &memory),
                                                           sf_close);
  check_format(file != nullptr, "it is not a WAV, FLAC, MP3 or Ogg file that can be read",
               as_text(bytes).substr(0, 8).ends_with("ftyp") ? "; it looks like M4A or MP4" : "");
  constexpr sf_count_t kFramesAtOnce = 4096;
  Samples samples{.rate = info.samplerate};
  std::vector<float> frames(kFramesAtOnce * info.channels);
  while (const sf_count_t count = sf_readf_float(file.get(), frames.data(), kFramesAtOnce)) {
    for (auto frame = frames.begin(); frame != frames.begin() + count * info.channels; frame += info.channels)
      samples.values.push_back(std::accumulate(frame, frame + info.channels, 0.0F) / static_cast<float>(info.channels));
    check_duration(std::ssize(samples.values), samples.rate);
  }
  check_format(sf_error(file.get()) == SF_ERR_NO_ERROR, "it is damaged: ", sf_strerror(file.get()));
  co_return samples;
}

}  // namespace everygrad::io
#else
namespace everygrad::io {

Future<Samples> decode_samples(std::span<const std::byte> /*bytes*/, int64_t /*wanted_rate*/) {
  fail(ErrorKind::io, "this everygrad was built without libsndfile, so it reads no sound files");
}

}  // namespace everygrad::io
#endif
