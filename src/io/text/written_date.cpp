#include "io/text/written_date.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <span>

#include "base/text.h"
#include "io/text/written_number.h"

namespace everygrad::io {
namespace {

namespace chrono = std::chrono;

constexpr double kSecondsPerDay = 86'400;
constexpr std::string_view kMonths[] = {"january", "february", "march",     "april",   "may",      "june",
                                        "july",    "august",   "september", "october", "november", "december"};
constexpr std::string_view kWeekdays[] = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

/// A part of a date: a number, or the name of a month, which has no digits.
struct Field {
  int value = 0;
  size_t digits = 0;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

std::string_view leading(std::string_view text, bool (*belongs)(char)) {
  return text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
}

/// Removes the first of `marks` that the text begins with, in any case.
bool take(std::string_view& text, std::initializer_list<std::string_view> marks) {
  const auto* found = std::ranges::find_if(
      marks, [&](std::string_view mark) { return same_but_for_case(text.substr(0, mark.size()), mark); });
  if (found != marks.end()) text.remove_prefix(found->size());
  return found != marks.end();
}

/// Removes at most `most` digits.
Field take_number(std::string_view& text, size_t most) {
  Field field;
  for (const char digit : leading(text.substr(0, most), is_digit))
    field = {10 * field.value + digit - '0', field.digits + 1};
  text.remove_prefix(field.digits);
  return field;
}

/// Removes one of the `names`, or three or more of its first letters. Returns its number from 1, or 0.
int take_name(std::string_view& text, std::span<const std::string_view> names) {
  const std::string_view word = leading(text, is_letter);
  for (size_t i = 0; i < names.size() && word.size() >= 3; ++i) {
    if (!same_but_for_case(names[i].substr(0, word.size()), word)) continue;
    text.remove_prefix(word.size());
    return static_cast<int>(i) + 1;
  }
  return 0;
}

void skip_spaces(std::string_view& text) {
  while (take(text, {" ", ",", "\u00a0", "\u202f"})) {
  }
}

bool begins_with_time(std::string_view text) { return text.substr(leading(text, is_digit).size()).starts_with(':'); }

/// Removes a time of day and its zone, and returns the fraction of a day, or NaN.
double take_time(std::string_view& text) {
  const Field hour = take_number(text, 2);
  const bool has_colon = take(text, {":"});
  const Field minute = take_number(text, 2);
  if (has_colon) take(text, {":"});
  const Field second = take_number(text, 2);
  if (second.digits > 0 && take(text, {".", ","})) text.remove_prefix(leading(text, is_digit).size());
  skip_spaces(text);
  const bool is_morning = take(text, {"am", "a.m."}), is_afternoon = !is_morning && take(text, {"pm", "p.m."});
  const bool has_half = is_morning || is_afternoon;
  skip_spaces(text);
  const std::string_view zone = leading(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
  if (zone.size() <= 4) text.remove_prefix(zone.size());
  skip_spaces(text);
  if (take(text, {"+", "-"})) {
    take_number(text, 2);
    take(text, {":"});
    take_number(text, 2);
  }
  const bool is_valid = hour.digits > 0 && (minute.digits == 2 || (has_half && !has_colon)) &&
                        hour.value <= (has_half ? 12 : 24) && minute.value < 60 && second.value <= 60;
  const int hours = has_half ? hour.value % 12 + (is_afternoon ? 12 : 0) : hour.value;
  const double fraction = (3600 * hours + 60 * minute.value + second.value) / kSecondsPerDay;
  return is_valid && fraction <= 1 ? fraction : NAN;
}

double days_of(Field year, Field month, Field day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2) return NAN;
  // A year of birth in the 1950s is likelier than a date in the 2050s.
  const int full_year = year.digits == 4 ? year.value : year.value + (year.value < 40 ? 2000 : 1900);
  const chrono::year_month_day date{chrono::year(full_year), chrono::month(month.value), chrono::day(day.value)};
  const bool is_valid = date.ok() && full_year >= 1000 && full_year < 3000;
  return is_valid ? static_cast<double>(chrono::sys_days(date).time_since_epoch().count()) : NAN;
}

/// The days that some fields may stand for. `mark` is what follows the first.
decltype(WrittenDate::days) readings_of(std::span<const Field> fields, char mark) {
  const auto only = [](double days) { return decltype(WrittenDate::days){days, days, days}; };
  if (fields.size() == 2) {
    const bool begins_with_year = fields[0].digits == 4;
    const Field year = fields[begins_with_year ? 0 : 1], month = fields[begins_with_year ? 1 : 0];
    // "2021.03" is a number, and "Mar 21" a day. Excel writes a month as "Mar-21".
    const bool is_month = year.digits == 4 ? mark != '.' || month.digits == 0 : mark == '-' && month.digits == 0;
    return only(is_month ? days_of(year, month, {1, 1}) : NAN);
  }
  if (fields.size() != 3) return only(NAN);
  const Field a = fields[0], b = fields[1], c = fields[2];
  if (a.digits == 4) return only(days_of(a, b, c));
  if (a.digits == 0) return only(days_of(c, a, b));
  if (b.digits == 0) return only(days_of(c, b, a));
  // Nobody puts the month first between points.
  if (mark == '.') return only(days_of(c, b, a));
  return {days_of(c, b, a), days_of(c, a, b), days_of(a, b, c)};
}

}  // namespace

std::optional<WrittenDate> read_date(std::string_view text) {
  constexpr size_t kLongest = 64;
  // "2021,5" is a number, and "20210304" may be either.
  if (text.size() > kLongest || (leading(text, is_digit) != text && is_number(text))) return std::nullopt;
  if (take_name(text, kWeekdays) != 0) skip_spaces(text);
  std::array<Field, 3> fields;
  size_t count = 0;
  char mark = 0;
  if (const size_t digits = leading(text, is_digit).size(); digits == 8 || digits == 14) {
    for (const size_t width : {4, 2, 2}) fields[count++] = take_number(text, width);
  }
  while (count < 3 && !begins_with_time(text)) {
    Field field = take_number(text, 4);
    if (field.digits == 0) field.value = take_name(text, kMonths);
    if (field.digits == 0 && field.value == 0) break;
    if (field.digits > 0 && !leading(text, is_digit).empty()) return std::nullopt;
    fields[count++] = field;
    if (field.digits > 0) take(text, {"st", "nd", "rd", "th", "年", "月", "日", "년", "월", "일"});
    if (count == 1 && !text.empty()) mark = text[0];
    take(text, {"-", "/", ".", "_"});
    skip_spaces(text);
  }
  if (count > 0) take(text, {"T", "at ", "_", " "});
  const bool has_time = !text.empty();
  if (count == 0 && !(has_time && (begins_with_time(text) || mentions(text, "m")))) return std::nullopt;
  const double time = has_time ? take_time(text) : 0;
  // `ctime` puts the year last.
  skip_spaces(text);
  if (count == 2 && has_time && text.size() == 4) fields[count++] = take_number(text, 4);
  WrittenDate date{count > 0 ? readings_of(std::span(fields).first(count), mark) : decltype(WrittenDate::days){},
                   count > 0};
  for (double& days : date.days) days += time;
  const bool is_date = text.empty() && !std::ranges::all_of(date.days, [](double days) { return std::isnan(days); });
  return is_date ? std::optional(date) : std::nullopt;
}

CalendarDay calendar_day(double days) {
  const chrono::sys_days day{chrono::days(static_cast<int>(std::floor(days)))};
  const chrono::year_month_day date(day);
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day())), static_cast<int>(chrono::weekday(day).iso_encoding()),
          static_cast<int>((day - chrono::sys_days(date.year() / 1 / 1)).count()) + 1};
}

std::string iso_date(double days) {
  const double rounded = std::round(days * kSecondsPerDay), whole_days = std::floor(rounded / kSecondsPerDay);
  const auto seconds = static_cast<int>(rounded - whole_days * kSecondsPerDay);
  const CalendarDay date = calendar_day(whole_days);
  char text[80];
  std::snprintf(text, sizeof text, "%04d-%02d-%02d %02d:%02d:%02d", date.year, date.month, date.day, seconds / 3600,
                seconds / 60 % 60, seconds % 60);
  return text;
}

}  // namespace everygrad::io
