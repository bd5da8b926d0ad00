#include <algorithm>
#include <cctype>
#include <charconv>

#include "io/text/unicode.h"
#include "tokenizers/jinja/syntax.h"

namespace everygrad::io::jinja {
namespace {

constexpr std::string_view kSpaces = " \t\n\r\v\f";
constexpr size_t kMaxSourceBytes = size_t{1} << 20;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_name_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  std::vector<Token> run() {
    for (read_text(); !rest_.empty(); read_text()) read_tag();
    add(Token::Kind::end);
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    if (!taken.empty()) is_at_line_start_ = taken.back() == '\n';
    return taken;
  }

  template <class Predicate>
  size_t span_of(size_t start, Predicate predicate) const {
    return std::find_if_not(rest_.begin() + start, rest_.end(), predicate) - rest_.begin();
  }

  void add(Token::Kind kind, std::string_view symbol = "", Value value = {}) {
    tokens_.push_back({kind, std::string(symbol), std::move(value), line_});
  }

  /// Reads up to the next tag.
  void read_text() {
    size_t end = rest_.find('{');
    while (end != rest_.npos && peek(end + 1) != '{' && peek(end + 1) != '%' && peek(end + 1) != '#') {
      end = rest_.find('{', end + 1);
    }
    const bool starts_line = is_at_line_start_;
    std::string_view text = take(end);
    if (peek(2) == '-') {
      text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
    } else if (!rest_.empty() && peek(1) != '{' && peek(2) != '+') {
      // lstrip_blocks removes a statement's indentation.
      const size_t line = text.rfind('\n') + 1;
      if ((line > 0 || starts_line) && text.find_first_not_of(kSpaces, line) == text.npos) text = text.substr(0, line);
    }
    if (!text.empty()) add(Token::Kind::text, "", text);
  }

  void read_tag() {
    const std::string_view opening = take(2);
    if (peek(0) == '-' || peek(0) == '+') take(1);
    if (opening == "{#") {
      const size_t end = rest_.find("#}");
      if (end == rest_.npos) refuse("line ", line_, ": a comment has no end");
      take(end > 0 && (peek(end - 1) == '-' || peek(end - 1) == '+') ? end - 1 : end);
      take_closing("#}");
      return;
    }
    const std::string_view closing = opening == "{{" ? "}}" : "%}";
    add(Token::Kind::symbol, opening);
    int open_braces = 0;
    for (take(rest_.find_first_not_of(kSpaces)); open_braces > 0 || !take_closing(closing);
         take(rest_.find_first_not_of(kSpaces))) {
      if (rest_.empty()) refuse("line ", line_, ": a tag lacks its ", closing);
      open_braces += int{peek(0) == '{'} - int{peek(0) == '}'};
      read_token();
    }
    add(Token::Kind::symbol, closing);
  }

  /// Takes the end of a tag, if that comes next, with the white space that it trims.
  bool take_closing(std::string_view closing) {
    const char sign = peek(0) == '-' || peek(0) == '+' ? peek(0) : '\0';
    if (rest_.substr(sign != '\0' ? 1 : 0, 2) != closing) return false;
    take(sign != '\0' ? 3 : 2);
    if (sign == '-') take(rest_.find_first_not_of(kSpaces));
    // trim_blocks removes the line break after a statement.
    if (sign == '\0' && closing != "}}" && peek(0) == '\n') take(1);
    return true;
  }

  void read_token() {
    constexpr std::string_view kPairs[] = {"==", "!=", "<=", ">=", "//", "**"};
    if (peek(0) == '"' || peek(0) == '\'') return read_string();
    if (is_digit(peek(0))) return read_number();
    const size_t operator_size = std::ranges::count(kPairs, rest_.substr(0, 2)) > 0 ? 2 : 1;
    add(Token::Kind::symbol, take(is_name_letter(peek(0)) ? span_of(0, is_name_letter) : operator_size));
  }

  void read_number() {
    size_t end = span_of(0, is_digit);
    if (peek(end) == '.' && is_digit(peek(end + 1))) end = span_of(end + 1, is_digit);
    const size_t exponent = end + (peek(end + 1) == '-' || peek(end + 1) == '+' ? 2 : 1);
    if ((peek(end) == 'e' || peek(end) == 'E') && is_digit(peek(exponent))) end = span_of(exponent, is_digit);
    const std::string_view digits = take(end);
    add(Token::Kind::literal, "", from_json(concat("line ", line_, ": a number"), digits));
  }

  void read_string() {
    const char mark = take(1)[0];
    std::string text;
    while (peek(0) != mark) {
      if (rest_.empty()) refuse("line ", line_, ": a string has no end");
      const char letter = take(1)[0];
      text += letter == '\\' && !rest_.empty() ? read_escape() : std::string(1, letter);
    }
    take(1);
    add(Token::Kind::literal, "", std::move(text));
  }

  std::string read_escape() {
    constexpr std::string_view kNames = "nrtbfva0\\'\"", kCharacters{"\n\r\t\b\f\v\a\0\\'\"", 11};
    const char name = take(1)[0];
    if (name == '\n') return "";
    if (const size_t known = kNames.find(name); known != kNames.npos) return {kCharacters[known]};
    if (name != 'x' && name != 'u' && name != 'U') return {'\\', name};
    const std::string_view digits = take(name == 'x' ? 2 : name == 'u' ? 4 : 8);
    uint32_t number = kInvalid;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
    const char32_t code = end == digits.data() + digits.size() ? validated(number) : kInvalid;
    if (code == kInvalid) refuse("line ", line_, ": a string has an invalid escape");
    return to_utf8({&code, 1});
  }

  std::string_view rest_;
  std::vector<Token> tokens_;
  int line_ = 1;
  bool is_at_line_start_ = true;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  if (source.size() > kMaxSourceBytes) refuse("it is longer than ", format_bytes(kMaxSourceBytes));
  if (!is_utf8(source)) refuse("it is not UTF-8");
  // Jinja reads every line ending as "\n", and drops the last one.
  std::string text(source);
  unify_line_ends(text);
  if (text.ends_with('\n')) text.pop_back();
  return Lexer(text).run();
}

}  // namespace everygrad::io::jinja
