#include "text.h"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <set>

#include "base/check.h"
#include "everygrad/io.h"
#include "io/stored.h"
#include "report.h"

namespace everygrad::cli {
namespace {

using namespace std::string_view_literals;

/// What a decoder gives for bytes that spell no character.
constexpr char32_t kInvalid = 0x110000;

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

/// UTF-16 or UTF-32, by the bytes in a unit.
std::u32string decode_wide(std::string_view bytes, size_t width, std::endian order) {
  const auto unit = [&](size_t at) {
    return io::read_unsigned(std::as_bytes(std::span(bytes.substr(at, width))), order);
  };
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

std::u32string decode(std::string_view bytes, const std::string& path) {
  constexpr auto kLittle = std::endian::little;
  constexpr auto kBig = std::endian::big;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return decode_wide(bytes, 4, kLittle);
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return decode_wide(bytes, 4, kBig);
  if (bytes.starts_with("\xff\xfe")) return decode_wide(bytes, 2, kLittle);
  if (bytes.starts_with("\xfe\xff")) return decode_wide(bytes, 2, kBig);

  // UTF-16 with no mark shows by the zero half of its spaces and Latin letters.
  size_t zeros[2] = {};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) > bytes.size() / 20 + 10 * std::min(zeros[0], zeros[1])) {
    return decode_wide(bytes, 2, zeros[1] > zeros[0] ? kLittle : kBig);
  }

  // Bytes that are nowhere valid UTF-8 are taken for the commonest older encoding; a mixture is an error.
  std::u32string text = decode_utf8(bytes);
  const auto is_multibyte = [](char32_t character) { return character >= 0x80 && character != kInvalid; };
  if (text.find(kInvalid) == std::u32string::npos || zeros[0] + zeros[1] > 0 ||
      std::ranges::any_of(text, is_multibyte)) {
    return text;
  }
  note(concat(path, " is not UTF-8, so it is read as Windows-1252; if it is something else, save it as UTF-8"));
  return decode_windows_1252(bytes);
}

}  // namespace

std::u32string read_text(const std::string& path) {
  const std::vector<std::byte> bytes = io::read_file(path);
  const std::u32string raw = decode({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, path);
  io::check_format(raw.find(U'\0') == std::u32string::npos, path, " is not plain text: it holds zero bytes");

  std::u32string text;
  for (size_t i = raw.starts_with(U'\ufeff') ? 1 : 0; i < raw.size(); ++i) {
    if (raw[i] == kInvalid) {
      fail(ErrorKind::format, path, ": line ", std::ranges::count(text, U'\n') + 1,
           " has bytes that are no character; save the file as UTF-8");
    }
    if (raw[i] != U'\r' || raw[i + 1] != U'\n') text += raw[i] == U'\r' ? U'\n' : raw[i];
  }
  io::check_format(!text.empty(), path, " is empty");
  return text;
}

std::u32string read_own_text() {
  namespace fs = std::filesystem;
  const fs::path root = EVERYGRAD_SOURCE_DIR;
  std::set<fs::path> paths;
  for (const char* folder : {"docs", "include", "src"}) {
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(root / folder, absent)) {
      const fs::path extension = entry.path().extension();
      if (extension == ".md" || extension == ".h" || extension == ".cpp") paths.insert(entry.path());
    }
  }
  if (paths.empty()) fail(ErrorKind::io, "everygrad's own text is no longer in ", root.string(), "; give --text FILE");
  std::u32string text;
  for (const fs::path& path : paths) text += read_text(path);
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

std::u32string printable(std::u32string text) {
  const auto is_control = [](char32_t code) {
    return (code < 0x20 && code != U'\n' && code != U'\t') || (code >= 0x7f && code < 0xa0);
  };
  std::ranges::replace_if(text, is_control, U'\ufffd');
  return text;
}

}  // namespace everygrad::cli
