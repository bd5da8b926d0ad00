#include "io/text/xml.h"

#include <algorithm>
#include <charconv>

#include "io/tensors/stored.h"
#include "io/text/unicode.h"

namespace everygrad::io {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

char32_t character_of(std::string_view entity) {
  constexpr std::pair<std::string_view, char32_t> kNamed[] = {
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};
  for (const auto& [name, character] : kNamed) {
    if (entity == name) return character;
  }
  const bool is_hexadecimal = entity.starts_with("#x");
  uint64_t code = kInvalid;
  if (entity.starts_with('#')) {
    const std::string_view digits = entity.substr(is_hexadecimal ? 2 : 1);
    std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hexadecimal ? 16 : 10);
  }
  check_format(validated(code) != kInvalid, "its XML is damaged");
  return validated(code);
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t start = text.find('&'); start != text.npos; start = text.find('&')) {
    const size_t end = text.find(';', start);
    check_format(end != text.npos, "its XML is damaged");
    plain.append(text.substr(0, start))
        .append(to_utf8({std::u32string(1, character_of(text.substr(start + 1, end - start - 1)))}));
    text.remove_prefix(end + 1);
  }
  return plain.append(text);
}

}  // namespace

bool XmlCursor::next() {
  const size_t start = rest_.find('<');
  if (start == rest_.npos) return false;
  rest_.remove_prefix(start + 1);
  check_format(!rest_.starts_with("![CDATA["), "its XML has a CDATA section; save it again with a spreadsheet program");
  size_t end = rest_.starts_with("!--") ? rest_.find("-->") : 0;
  for (char quote = 0; end < rest_.size() && (quote != 0 || rest_[end] != '>'); ++end) {
    if (rest_[end] == quote) {
      quote = 0;
    } else if (quote == 0 && (rest_[end] == '"' || rest_[end] == '\'')) {
      quote = rest_[end];
    }
  }
  check_format(end < rest_.size(), "its XML is cut short");
  std::string_view tag = rest_.substr(0, end);
  rest_.remove_prefix(end + 1);
  is_closing_ = tag.starts_with('/');
  is_empty_ = tag.ends_with('/');
  tag.remove_prefix(is_closing_ ? 1 : 0);
  const size_t name_end = std::min(tag.find_first_of(" \t\r\n/"), tag.size());
  name_ = without_prefix(tag.substr(0, name_end));
  attributes_ = tag.substr(name_end);
  return true;
}

std::string XmlCursor::attribute(std::string_view name) const {
  for (std::string_view rest = attributes_;;) {
    const size_t start = rest.find_first_not_of(" \t\r\n"), open = rest.find_first_of("\"'");
    const size_t close = open == rest.npos ? open : rest.find(rest[open], open + 1);
    if (close == rest.npos) return "";
    const std::string_view own = rest.substr(start, rest.find_first_of(" \t\r\n=", start) - start);
    if (without_prefix(own) == name) return unescaped(rest.substr(open + 1, close - open - 1));
    rest.remove_prefix(close + 1);
  }
}

std::string XmlCursor::text() const { return is_empty_ ? "" : unescaped(rest_.substr(0, rest_.find('<'))); }

}  // namespace everygrad::io
