// The codecs in browsers and Node. bindings/js/hosts/codecs.js is the JavaScript side.
#include "io/codecs.h"
#include "backends/js_call.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

/// The result that JavaScript writes.
struct Decoded {
  js::Given data;
  uint32_t height, width;
};

EVERYGRAD_JS_IMPORT(eg_decode, void(const std::byte* bytes, size_t size, int kind, double limit, Decoded* decoded,
                                    js::Settle settle, Promise<>* promise));

constexpr int kPicture = 2, kSound = 3;

Future<Decoded> decode(std::span<const std::byte> bytes, int kind, uint64_t limit) {
  Decoded decoded{};
  try {
    co_await js::start(eg_decode, bytes.data(), bytes.size(), kind, static_cast<double>(limit), &decoded, js::settle);
  } catch (const Error& error) {
    throw Error(error.kind() == ErrorKind::device ? ErrorKind::format : error.kind(), error.what());
  }
  co_return decoded;
}

Future<Bytes> decode_bytes(std::span<const std::byte> bytes, int kind, uint64_t limit) {
  const Decoded decoded = co_await decode(bytes, kind, limit);
  co_return js::take<Bytes>(decoded.data);
}

}  // namespace

Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit) {
  return decode_bytes(bytes, static_cast<int>(compression), limit);
}

Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count) {
  constexpr int kStartOnly = 4;
  return decode_bytes(bytes, kStartOnly + static_cast<int>(compression), count);
}

Future<Pixels> decode_pixels(std::span<const std::byte> bytes) {
  const Decoded decoded = co_await decode(bytes, kPicture, kMaxPixels);
  co_return Pixels{decoded.height, decoded.width, js::take<Bytes>(decoded.data)};
}

// The rate arrives in the place of a width.
Future<Samples> decode_samples(std::span<const std::byte> bytes, int64_t wanted_rate) {
  const Decoded decoded = co_await decode(bytes, kSound, wanted_rate);
  co_return Samples{js::take<std::vector<float>>(decoded.data), decoded.width};
}

}  // namespace everygrad::io
