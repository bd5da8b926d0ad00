#include "io/text/unicode.h"

#include <algorithm>
#include <bit>

namespace everygrad::io {
namespace {

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

char32_t validated(uint64_t code) {
  return code >= kInvalid || (code >= 0xd800 && code <= 0xdfff) ? kInvalid : static_cast<char32_t>(code);
}

char32_t take_character(std::string_view& bytes) {
  // The smallest code point for each length in bytes. A longer encoding than necessary is invalid.
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(bytes[0]);
  bytes.remove_prefix(1);
  const int length = std::countl_one(lead);
  if (length < 2 || length > 4) return length == 0 ? lead : kInvalid;
  char32_t code = lead & (0x7f >> length);
  for (int taken = 1; taken < length; ++taken) {
    if (bytes.empty() || !is_continuation(bytes[0])) return kInvalid;
    code = code << 6 | (bytes[0] & 0x3f);
    bytes.remove_prefix(1);
  }
  return code >= kLeast[length] ? validated(code) : kInvalid;
}

char32_t take_last_character(std::string_view& bytes) {
  size_t start = bytes.size() - 1;
  while (start > 0 && is_continuation(bytes[start])) --start;
  std::string_view last = bytes.substr(start);
  bytes = bytes.substr(0, start);
  return take_character(last);
}

std::u32string decode_utf8(std::string_view bytes) {
  std::u32string text;
  while (!bytes.empty()) text += take_character(bytes);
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

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (take_character(bytes) == kInvalid) return false;
  }
  return true;
}

void unify_line_ends(std::string& text) {
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t i = kept; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace everygrad::io
