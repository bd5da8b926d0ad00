// The codecs in browsers and Node. bindings/js/wasm/codecs.js is the JavaScript side.
#ifdef __EMSCRIPTEN__
#include <cstring>

#include "backends/js_call.h"
#include "io/codecs.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

/// The result that JavaScript writes. `data` is allocated with `malloc`.
struct Decoded {
  std::byte* data;
  uint32_t size, height, width;
};

extern "C" void eg_decode(const std::byte* bytes, size_t size, int kind, double limit, Decoded* decoded,
                          js::Settle settle, Promise<>* promise);

constexpr int kPicture = 2, kSound = 3;

Future<Pixels> decode(std::span<const std::byte> bytes, int kind, uint64_t limit) {
  Decoded decoded{};
  try {
    co_await js::start(eg_decode, bytes.data(), bytes.size(), kind, static_cast<double>(limit), &decoded, js::settle);
  } catch (const Error& error) {
    throw Error(error.kind() == ErrorKind::device ? ErrorKind::format : error.kind(), error.what());
  }
  const std::unique_ptr<std::byte, decltype(&std::free)> owned(decoded.data, std::free);
  co_return Pixels{decoded.height, decoded.width, Bytes(decoded.data, decoded.data + decoded.size)};
}

}  // namespace

Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit) {
  Pixels decoded = co_await decode(bytes, static_cast<int>(compression), limit);
  co_return std::move(decoded.rgba);
}

Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count) {
  constexpr int kStartOnly = 4;
  Pixels decoded = co_await decode(bytes, kStartOnly + static_cast<int>(compression), count);
  co_return std::move(decoded.rgba);
}

Future<Pixels> decode_pixels(std::span<const std::byte> bytes) { return decode(bytes, kPicture, kMaxPixels); }

// The samples arrive as bytes, and their rate in the place of a width.
Future<Samples> decode_samples(std::span<const std::byte> bytes, int64_t wanted_rate) {
  const Pixels decoded = co_await decode(bytes, kSound, wanted_rate);
  Samples samples{std::vector<float>(decoded.rgba.size() / sizeof(float)), decoded.width};
  std::memcpy(samples.values.data(), decoded.rgba.data(), decoded.rgba.size());
  co_return samples;
}

}  // namespace everygrad::io
#endif
