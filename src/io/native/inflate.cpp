// Decompression with zlib, where the build has it.
#include "io/codecs.h"
#include "io/stored.h"

#ifdef EVERYGRAD_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#endif

namespace everygrad::io {

#ifdef EVERYGRAD_HAS_ZLIB
Future<Bytes> inflate(std::span<const std::byte> bytes, Compression compression, uint64_t limit) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  constexpr size_t kChunk = size_t{1} << 20;
  z_stream stream{};
  if (inflateInit2(&stream, compression == Compression::gzip ? kGzipWindow : -MAX_WBITS) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> open(&stream, inflateEnd);
  Bytes inflated, chunk(kChunk);
  for (int status = Z_OK; status != Z_STREAM_END || !bytes.empty();) {
    // A gzip file may be several, joined.
    if (status == Z_STREAM_END) inflateReset(&stream);
    const size_t offered = std::min(bytes.size(), kChunk);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = kChunk;
    status = ::inflate(&stream, Z_NO_FLUSH);
    check_format(status == Z_OK || status == Z_STREAM_END, "the compressed data is damaged",
                 status == Z_BUF_ERROR ? ": it is cut short" : "");
    bytes = bytes.subspan(offered - stream.avail_in);
    append(inflated, std::span(chunk).first(kChunk - stream.avail_out));
    check_format(inflated.size() <= limit, "the compressed data is larger than ", limit, " bytes");
  }
  co_return inflated;
}
#else
Future<Bytes> inflate(std::span<const std::byte> /*bytes*/, Compression /*compression*/, uint64_t /*limit*/) {
  fail(ErrorKind::format, "the data is compressed, and this everygrad was built without zlib");
}
#endif

}  // namespace everygrad::io
