#include "io/spelling.h"

#include <algorithm>

#include "io/text_codecs.h"

namespace everygrad::io {
namespace {

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }

/// ASCII is normal already, and spares a call to the host. NFKC turns Unicode's other spaces into plain ones.
std::string normalized(std::string_view text, bool fold_case) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? std::string(text) : normalize_text(text, fold_case);
}

}  // namespace

std::string spacing_key(std::string_view text) {
  std::string key;
  for (const char letter : normalized(text, false)) {
    if (!is_space(letter)) {
      key += letter;
    } else if (!key.empty() && key.back() != ' ') {
      key += ' ';
    }
  }
  if (key.ends_with(' ')) key.pop_back();
  return key;
}

std::string caseless_key(std::string_view text) {
  std::string key = normalized(text, true);
  std::erase_if(key, is_space);
  for (char& letter : key) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return key;
}

}  // namespace everygrad::io
