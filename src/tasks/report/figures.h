// How a report's numbers are written, in a terminal and in a page.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace everygrad::tasks {

inline std::string formatted(const char* format, double value) {
  char figure[400];
  std::snprintf(figure, sizeof figure, format, value);
  return figure;
}

inline std::string with_digits(int significant, double value) {
  char figure[40];
  std::snprintf(figure, sizeof figure, "%.*g", significant, value);
  return figure;
}

inline std::string percentage(double share) { return formatted("%.1f%%", 100 * share); }

inline std::string format_metric(std::string_view name, double value) {
  if (name.ends_with("accuracy")) return percentage(value);
  return formatted(value < 1e6 ? "%.4f" : "%.4g", value);
}

}  // namespace everygrad::tasks
