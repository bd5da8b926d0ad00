#include "io/image/picture_files.h"

#include "io/image/png_16_bit.h"
#include "io/tensors/stored.h"
#include "io/tensors/zip.h"

namespace everygrad::io {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

uint64_t big_endian(std::string_view bytes) { return read_unsigned(bytes_of(bytes), std::endian::big); }

Future<Pixels> decode_png(std::string_view file) {
  // Each chunk has a length and a type before its content, and a checksum after it.
  constexpr size_t kFraming = 12;
  std::string bare(kPngSignature);
  PngChunks chunks;
  int orientation = 1;
  const bool is_16_bit = is_16_bit_png(bytes_of(file));
  std::string_view type;
  for (file.remove_prefix(kPngSignature.size()); type != "IEND";) {
    const uint64_t size = big_endian(file.substr(0, 4));
    check_format(file.size() >= kFraming + size, "the PNG file is damaged: it is cut short");
    const std::string_view chunk = file.substr(0, kFraming + size), content = chunk.substr(8, size);
    file.remove_prefix(chunk.size());
    type = chunk.substr(4, 4);
    if (type == "eXIf") orientation = exif_orientation(content);
    // Drop other chunks, such as gAMA and iCCP, which make some decoders alter the stored samples.
    if (type != "IHDR" && type != "PLTE" && type != "tRNS" && type != "IDAT" && type != "IEND") continue;
    if (!is_16_bit) {
      bare += chunk;
      continue;
    }
    check_format(crc32(bytes_of(chunk.substr(4, 4 + size))) == big_endian(chunk.substr(8 + size)),
                 "the PNG file is damaged: a checksum is wrong");
    if (type == "IHDR") chunks.header = content;
    if (type == "tRNS") chunks.transparent = content;
    if (type == "IDAT") chunks.data += content;
  }
  Future<Pixels> decoding = is_16_bit ? decode_16_bit_png(std::move(chunks)) : decode_pixels(bytes_of(bare));
  Pixels pixels = co_await decoding;
  pixels.orientation = orientation;
  co_return pixels;
}

Future<Pixels> decode_webp(std::string file) {
  constexpr size_t kRiffHeader = 12, kChunkHeader = 8;
  constexpr char kHasExif = 0x08, kIsAnimated = 0x02;
  int orientation = 1;
  for (uint64_t at = kRiffHeader; at + kChunkHeader < file.size();) {
    const std::string_view chunk = std::string_view(file).substr(at);
    const uint64_t size = read_unsigned(bytes_of(chunk.substr(4, 4)), std::endian::little);
    check_format(kChunkHeader + size <= chunk.size(), "the WebP file is damaged: it is cut short");
    if (chunk.starts_with("VP8X")) {
      check_format((chunk[kChunkHeader] & kIsAnimated) == 0, "it is an animation, and not one picture");
      file[at + kChunkHeader] &= ~kHasExif;
    } else if (chunk.starts_with("EXIF")) {
      orientation = exif_orientation(chunk.substr(kChunkHeader, size));
      // Rename the chunk, so that decoders skip it.
      file.replace(at, 4, "JUNK");
    }
    at += kChunkHeader + size + size % 2;
  }
  Pixels pixels = co_await decode_pixels(bytes_of(file));
  pixels.orientation = orientation;
  co_return pixels;
}

}  // namespace

bool is_16_bit_png(std::span<const std::byte> bytes) {
  constexpr size_t kDepthAt = 24;
  const std::string_view file = as_text(bytes);
  return file.starts_with(kPngSignature) && file.size() > kDepthAt && file[kDepthAt] == 16;
}

int exif_orientation(std::string_view block) {
  constexpr std::string_view kMark("Exif\0\0", 6);
  constexpr uint64_t kOrientationTag = 0x112, kEntryBytes = 12;
  // JPEG files have this prefix before the Exif block, and so do some PNG and WebP files.
  const std::string_view tiff = block.substr(block.starts_with(kMark) ? kMark.size() : 0);
  if (!tiff.starts_with("II") && !tiff.starts_with("MM")) return 1;
  const auto number = [&](uint64_t at, size_t width) -> uint64_t {
    if (at + width > tiff.size()) return 0;
    return read_unsigned(bytes_of(tiff.substr(at, width)), tiff[0] == 'M' ? std::endian::big : std::endian::little);
  };
  const uint64_t directory = number(4, 4);
  for (uint64_t i = 0; i < number(directory, 2); ++i) {
    const uint64_t entry = directory + 2 + i * kEntryBytes;
    if (number(entry, 2) == kOrientationTag) return static_cast<int>(number(entry + 8, 2));
  }
  return 1;
}

Future<Pixels> decode_picture(std::span<const std::byte> bytes) {
  const std::string_view file = as_text(bytes);
  if (file.starts_with(kPngSignature)) return decode_png(file);
  if (file.starts_with("RIFF") && file.substr(0, 12).ends_with("WEBP")) return decode_webp(std::string(file));
  check_format(file.starts_with("\xff\xd8\xff"), "it is not a PNG, JPEG or WebP file",
               file.empty()                          ? "; it is empty"
               : file.substr(0, 8).ends_with("ftyp") ? "; it looks like HEIC or AVIF"
                                                     : likely_content(file));
  return decode_pixels(bytes);
}

}  // namespace everygrad::io
