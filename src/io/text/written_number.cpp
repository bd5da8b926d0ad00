#include "io/text/written_number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <span>
#include <string>
#include <utility>

#include "base/check.h"
#include "base/text.h"

namespace everygrad::io {
namespace {

using Marks = std::span<const std::string_view>;

constexpr std::string_view kSpaces[] = {" ", "\t", "\n", "\u00a0", "\u2009", "\u202f", "\u200b", "\u3000", "\ufeff"};
constexpr std::string_view kGroupMarks[] = {" ", "\u00a0", "\u2009", "\u202f", "'", "’"};
constexpr std::string_view kMinuses[] = {"-", "−", "–"};
constexpr std::string_view kCurrencies[] = {"$", "€", "£", "¥", "₹"};
constexpr std::string_view kMissing[] = {"",     "NA", "N/A", "#N/A", "<NA>", "NaN", "null",
                                         "None", "?",  "-",   "--",   "–",    "—",   "."};

bool take_prefix(std::string_view& text, Marks marks) {
  const auto found = std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
  if (found != marks.end()) text.remove_prefix(found->size());
  return found != marks.end();
}

bool take_suffix(std::string_view& text, Marks marks) {
  const auto found = std::ranges::find_if(marks, [&](std::string_view mark) { return text.ends_with(mark); });
  if (found != marks.end()) text.remove_suffix(found->size());
  return found != marks.end();
}

bool take(std::string_view& text, std::string_view mark) { return take_prefix(text, {&mark, 1}); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Removes signs, currency symbols and percent signs from both ends. Returns the sign, -1 or 1, and the power of ten to
/// multiply by.
std::pair<double, int> take_sign_and_units(std::string_view& text) {
  bool is_negative = text.size() > 2 && text.starts_with('(') && text.ends_with(')');
  if (is_negative) text = text.substr(1, text.size() - 2);
  if (take_prefix(text, kCurrencies)) text = trimmed(text);
  if (!is_negative && !take(text, "+")) is_negative = take_prefix(text, kMinuses) || take_suffix(text, kMinuses);
  if (take_prefix(text, kCurrencies) || take_suffix(text, kCurrencies)) text = trimmed(text);
  const bool is_percent = text.ends_with('%');
  if (is_percent) text = trimmed(text.substr(0, text.size() - 1));
  return {is_negative ? -1 : 1, is_percent ? -2 : 0};
}

/// Removes and returns the digits before the decimal mark, or nothing if they are grouped wrongly. Groups of two are
/// allowed before the last group, as in India.
std::optional<std::string> take_whole_part(std::string_view& text, char decimal) {
  std::string digits(take_digits(text));
  const bool may_be_grouped = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
  size_t last_group = 3;
  while (take(text, decimal == '.' ? "," : ".") || take_prefix(text, kGroupMarks)) {
    const std::string_view group = take_digits(text);
    last_group = group.size();
    if (!may_be_grouped || last_group < 2 || last_group > 3) return std::nullopt;
    digits += group;
  }
  return last_group == 3 ? std::optional(digits) : std::nullopt;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The fast path for a plain number such as "-12.5". With at most 15 digits both operands of the division are exact, so
/// the quotient is rounded as `strtod` would round it.
std::optional<double> read_plain_number(std::string_view cell, char decimal) {
  constexpr size_t kExactDigits = 15;
  const bool is_negative = cell.starts_with('-');
  if (is_negative) cell.remove_prefix(1);
  if (cell.empty() || cell.size() > kExactDigits || !is_digit(cell[0])) return std::nullopt;
  double digits = 0, divisor = 1;
  bool is_fraction = false;
  for (const char letter : cell) {
    if (letter == decimal && !std::exchange(is_fraction, true)) continue;
    if (!is_digit(letter)) return std::nullopt;
    digits = 10 * digits + (letter - '0');
    if (is_fraction) divisor *= 10;
  }
  return (is_negative ? -digits : digits) / divisor;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_visible = [](unsigned char byte) { return byte > ' ' && byte < 0x80; };
  if (text.empty() || (is_visible(text.front()) && is_visible(text.back()))) return text;
  while (take_prefix(text, kSpaces) || take_suffix(text, kSpaces)) {
  }
  return text;
}

bool is_missing(std::string_view cell) {
  if (!cell.empty() && is_digit(cell.back())) return false;
  return std::ranges::any_of(kMissing, [&](std::string_view mark) { return same_but_for_case(cell, mark); });
}

std::optional<double> read_number(std::string_view cell, char decimal) {
  if (const std::optional<double> plain = read_plain_number(cell, decimal)) return plain;
  if (std::ranges::none_of(cell, is_digit)) return std::nullopt;
  auto [sign, exponent] = take_sign_and_units(cell);
  std::optional<std::string> digits = take_whole_part(cell, decimal);
  if (!digits) return std::nullopt;
  const std::string_view fraction = take(cell, {&decimal, 1}) ? take_digits(cell) : "";
  *digits += fraction;
  if (take(cell, "e") || take(cell, "E")) {
    const bool is_negative = !take(cell, "+") && take_prefix(cell, kMinuses);
    const std::string_view power = take_digits(cell);
    int written = 0;
    if (power.empty() || power.size() > 3) return std::nullopt;
    std::from_chars(power.data(), power.data() + power.size(), written);
    exponent += is_negative ? -written : written;
  }
  if (digits->empty() || !cell.empty()) return std::nullopt;
  // The text for `strtod` has no decimal mark, so it parses the same in every locale.
  const double value = std::strtod(concat(*digits, "e", exponent - std::ssize(fraction)).c_str(), nullptr);
  return std::isfinite(value) ? std::optional(sign * value) : std::nullopt;
}

}  // namespace everygrad::io
