#include "io/text/spelling.h"

#include <algorithm>

#include "io/text/text_codecs.h"

namespace everygrad::io {
namespace {

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }

/// ASCII text is already normalized, so it needs no call to the host.
bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// Both NFKC forms turn Unicode's other spaces into plain spaces.
std::string normalized(std::string_view text, NormalForm form) {
  return is_ascii(text) ? std::string(text) : normalize_text(text, form);
}

}  // namespace

std::optional<std::string> composed(std::string_view text) {
  // Normalizing takes several times the text's memory, so the text goes in parts. A part ends before a space or a line
  // break, which never combine with an accent.
  constexpr size_t kPart = 1 << 16;
  std::optional<std::string> changed;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(text.find_first_of(" \n", start + kPart), text.size());
    const std::string_view part = text.substr(start, end - start);
    const std::string normal = normalized(part, NormalForm::composed);
    if (!changed && normal != part) changed = text.substr(0, start);
    if (changed) *changed += normal;
  }
  return changed;
}

std::string spacing_key(std::string_view text) {
  std::string key;
  for (const char letter : normalized(text, NormalForm::compatible)) {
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
  std::string key = normalized(text, NormalForm::caseless);
  std::erase_if(key, is_space);
  for (char& letter : key) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return key;
}

}  // namespace everygrad::io
