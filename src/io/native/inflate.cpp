// Decompression with zlib, where the build has it.
#include "io/codecs.h"
#include "io/tensors/stored.h"

#ifdef EVERYGRAD_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_ZLIB
namespace {

/// Inflates until the data ends or the output exceeds `limit` bytes. Appends the first `max_kept` bytes to `kept`, and
/// returns the total size of the output.
uint64_t inflate_into(Bytes& kept, uint64_t max_kept, std::span<const std::byte> bytes, Compression compression,
                      uint64_t limit) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  constexpr size_t kChunk = size_t{1} << 20;
  z_stream stream{};
  if (inflateInit2(&stream, compression == Compression::gzip ? kGzipWindow : -MAX_WBITS) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> open(&stream, inflateEnd);
  Bytes chunk(kChunk);
  uint64_t size = 0;
  for (int status = Z_OK; (status != Z_STREAM_END || !bytes.empty()) && size <= limit;) {
    // A gzip file may consist of several concatenated members.
    if (status == Z_STREAM_END) inflateReset(&stream);
    const size_t offered = std::min(bytes.size(), kChunk);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = kChunk;
    status = ::inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    check_format(status == Z_OK || status == Z_STREAM_END, "the compressed data is damaged",
                 status == Z_BUF_ERROR ? ": it is cut short" : "");
    bytes = bytes.subspan(offered - stream.avail_in);
    const size_t made = kChunk - stream.avail_out;
    append(kept, std::span(chunk).first(std::min<uint64_t>(made, max_kept - kept.size())));
    size += made;
  }
  return size;
}

}  // namespace

Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit) {
  // A larger result is inflated twice: first to measure it, and then to keep it.
  constexpr uint64_t kKeptUnmeasured = uint64_t{1} << 26;
  Bytes inflated;
  const uint64_t size = inflate_into(inflated, kKeptUnmeasured, bytes, compression, limit);
  check_format(size <= limit, "the compressed data is larger than ", limit, " bytes");
  if (size > inflated.size()) {
    inflated = Bytes();
    if (size > inflated.max_size()) throw std::bad_alloc();
    inflated.reserve(size);
    inflate_into(inflated, size, bytes, compression, limit);
  }
  co_return inflated;
}

Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count) {
  Bytes start;
  inflate_into(start, count, bytes, compression, count);
  co_return start;
}
#else
Future<Bytes> inflate(std::span<const std::byte> /*bytes*/, Compression /*compression*/, uint64_t /*limit*/) {
  fail(ErrorKind::format, "the data is compressed, and this everygrad was built without zlib");
}

Future<Bytes> inflate_start(std::span<const std::byte> bytes, Compression compression, uint64_t count) {
  return inflate(bytes, compression, count);
}
#endif

}  // namespace everygrad::io
