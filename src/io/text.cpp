// From the bytes of a text file to UTF-8.
#include "everygrad/io/text.h"

#include <algorithm>

#include "io/stored.h"
#include "io/unicode.h"

namespace everygrad::io {
namespace {

using namespace std::string_view_literals;

/// UTF-16 or UTF-32, by the bytes in a unit.
std::u32string decode_wide(std::string_view bytes, size_t width, std::endian order) {
  const auto unit = [&](size_t at) { return read_unsigned(bytes_of(bytes.substr(at, width)), order); };
  std::u32string text;
  for (size_t i = 0; i < bytes.size(); i += width) {
    uint64_t code = i + width <= bytes.size() ? unit(i) : kInvalid;
    if (width == 2 && code >> 10 == 0xd800 >> 10 && i + 4 <= bytes.size() && unit(i + 2) >> 10 == 0xdc00 >> 10) {
      i += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(i) & 0x3ff));
    }
    text += validated(code);
  }
  return text;
}

std::u32string decode_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view kFrom0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  std::u32string text;
  for (const uint8_t byte : bytes) text += byte >= 0x80 && byte < 0xa0 ? kFrom0x80[byte - 0x80] : char32_t{byte};
  return text;
}

/// The characters, and the name of their encoding.
std::pair<std::u32string, const char*> decode(std::string_view bytes) {
  constexpr auto kLittle = std::endian::little;
  constexpr auto kBig = std::endian::big;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return {decode_wide(bytes, 4, kLittle), "UTF-32"};
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return {decode_wide(bytes, 4, kBig), "UTF-32"};
  if (bytes.starts_with("\xff\xfe")) return {decode_wide(bytes, 2, kLittle), "UTF-16"};
  if (bytes.starts_with("\xfe\xff")) return {decode_wide(bytes, 2, kBig), "UTF-16"};

  // UTF-16 with no mark shows by the zero half of its spaces and Latin letters.
  size_t zeros[2] = {};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) > bytes.size() / 20 + 10 * std::min(zeros[0], zeros[1])) {
    return {decode_wide(bytes, 2, zeros[1] > zeros[0] ? kLittle : kBig), "UTF-16"};
  }

  // Bytes that are nowhere valid UTF-8 are taken for the commonest older encoding; a mixture is an error.
  std::u32string text = decode_utf8(bytes);
  const auto is_multibyte = [](char32_t character) { return character >= 0x80 && character != kInvalid; };
  if (text.find(kInvalid) == std::u32string::npos || zeros[0] + zeros[1] > 0 ||
      std::ranges::any_of(text, is_multibyte)) {
    return {std::move(text), "UTF-8"};
  }
  return {decode_windows_1252(bytes), "Windows-1252"};
}

}  // namespace

Text read_text(std::span<const std::byte> bytes) {
  auto [raw, encoding] = decode(as_text(bytes));
  check_format(raw.find(U'\0') == std::u32string::npos, "it is not plain text: it holds zero bytes",
               likely_content(as_text(bytes)));
  size_t kept = 0, line = 1;
  for (size_t i = raw.starts_with(U'\ufeff') ? 1 : 0; i < raw.size(); ++i) {
    check_format(raw[i] != kInvalid, "line ", line, " has bytes that are no character; save the file as UTF-8");
    if (raw[i] == U'\r' && raw[i + 1] == U'\n') continue;
    raw[kept] = raw[i] == U'\r' ? U'\n' : raw[i];
    line += raw[kept++] == U'\n' ? 1 : 0;
  }
  check_format(kept > 0, "it is empty");
  return {to_utf8(std::u32string_view(raw).substr(0, kept)), encoding};
}

}  // namespace everygrad::io
