#include "tokenizers/byte_alphabet.h"

#include <array>
#include <cstdint>

#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

/// A byte that is visible in Latin-1 keeps that character. The other 68 take the code points from 256 on, in order.
struct Alphabet {
  static constexpr int16_t kNoByte = -1;

  Alphabet() {
    bytes.fill(kNoByte);
    char32_t next_spare = 256;
    for (char32_t byte = 0; byte < 256; ++byte) {
      const bool is_visible = byte > ' ' && (byte < 0x7f || byte > 0xa0) && byte != 0xad;
      const char32_t character = is_visible ? byte : next_spare++;
      characters[byte] = to_utf8({&character, 1});
      bytes[character] = static_cast<int16_t>(byte);
    }
  }

  /// The UTF-8 of each byte's character.
  std::array<std::string, 256> characters;
  /// The byte of each code point.
  std::array<int16_t, 256 + 68> bytes;
};

const Alphabet& alphabet() {
  static const Alphabet instance;
  return instance;
}

}  // namespace

void spell_bytes(std::string_view bytes, std::string& spelling) {
  const auto& characters = alphabet().characters;
  spelling.clear();
  for (const char byte : bytes) spelling += characters[static_cast<uint8_t>(byte)];
}

std::optional<std::string> bytes_spelled_by(std::string_view spelling) {
  const auto& table = alphabet().bytes;
  std::string bytes;
  while (!spelling.empty()) {
    const char32_t character = take_character(spelling);
    if (character >= table.size() || table[character] == Alphabet::kNoByte) return std::nullopt;
    bytes += static_cast<char>(table[character]);
  }
  return bytes;
}

}  // namespace everygrad::io::tokenizers
