#include "io/unicode.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace everygrad::io {
namespace {

#include "io/generated/categories.inc"

}  // namespace

char32_t validated(uint64_t code) {
  return code >= kInvalid || (code >= 0xd800 && code <= 0xdfff) ? kInvalid : static_cast<char32_t>(code);
}

std::u32string decode_utf8(std::string_view bytes) {
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  std::u32string text;
  for (size_t i = 0; i < bytes.size();) {
    const auto lead = static_cast<uint8_t>(bytes[i++]);
    const int length = std::countl_one(lead);
    if (length < 2 || length > 4) {
      text += length == 0 ? lead : kInvalid;
      continue;
    }
    char32_t code = lead & (0x7f >> length);
    int taken = 1;
    for (; taken < length && i < bytes.size() && (bytes[i] & 0xc0) == 0x80; ++taken)
      code = code << 6 | (bytes[i++] & 0x3f);
    text += taken == length && code >= kLeast[length] ? validated(code) : kInvalid;
  }
  return text;
}

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t code : text) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes += static_cast<char>(trailing == 0 ? code : 0xff80 >> trailing | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
  }
  return bytes;
}

Category category_of(char32_t code) {
  static const std::vector<uint32_t> runs = [] {
    std::vector<uint32_t> starts;
    uint32_t start = 0, packed = 0;
    for (const uint8_t byte : kCategoryRuns) {
      packed = packed << 7 | (byte & 0x7f);
      if (byte >= 0x80) continue;
      starts.push_back(start << 2 | (packed & 3));
      start += std::exchange(packed, 0) >> 2;
    }
    return starts;
  }();
  return static_cast<Category>(*--std::ranges::upper_bound(runs, code << 2 | 3) & 3);
}

}  // namespace everygrad::io
