// Shorthands for declaring flags with CLI11.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <optional>

#include "base/check.h"

namespace everygrad::cli {

/// Accepts numbers from `least` to `most`, inclusive. Unlike CLI::Range, it rejects NaN and adds no text to the help.
inline CLI::Validator between(double least, double most) {
  const auto error_for = [=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? "" : concat(text, " is not a number from ", least, " to ", most);
  };
  return {error_for, ""};
}

/// Adds flags to a command, under one heading of its help.
struct Flags {
  CLI::App& command;
  const char* group = "Options";

  /// A flag that takes a value. `type` is the placeholder for the value in the help, such as "FILE".
  template <class T>
  CLI::Option* add(const char* flag, T& value, const char* type, const char* help) const {
    return command.add_option(flag, value, help)->type_name(type)->group(group);
  }
  /// A flag that takes a count. The help shows the default, unless `value` is a std::optional.
  template <class T>
  CLI::Option* count(const char* flag, T& value, const char* help, double least = 1) const {
    CLI::Option* option = add(flag, value, "N", help)->check(between(least, 1e9));
    return std::is_integral_v<T> ? option->capture_default_str() : option;
  }
  CLI::Option* seconds(const char* flag, double& value, const char* help, double least = 0.01) const {
    return add(flag, value, "SECONDS", help)->check(between(least, 1e9))->capture_default_str();
  }
  CLI::Option* epsilon(std::optional<double>& value, const char* help) const {
    return add("--epsilon", value, "X", help)->check(between(1e-3, 1e6));
  }
  template <class T>
  CLI::Option* delta(T& value, const char* help) const {
    return add("--delta", value, "X", help)->check(between(1e-30, 0.5))->needs("--epsilon");
  }
  /// A flag that names an existing file or folder.
  CLI::Option* path(const char* flag, std::string& value, bool is_folder, const char* help) const {
    CLI::Validator exists = is_folder ? CLI::Validator(CLI::ExistingDirectory) : CLI::Validator(CLI::ExistingFile);
    return add(flag, value, is_folder ? "DIR" : "FILE", help)->check(exists.description(""));
  }
  /// A flag that takes no value.
  CLI::Option* flag(const char* name, bool& value, const char* help) const {
    return command.add_flag(name, value, help)->group(group);
  }
  /// One that stays empty unless it is given. CLI11 2.1 would take `value` for a count, and set it to zero.
  CLI::Option* flag(const char* name, std::optional<bool>& value, const char* help) const {
    return command.add_flag_function(
                      name, [&value](int64_t count) { value = count > 0; }, help)
        ->take_last()
        ->group(group);
  }
};

}  // namespace everygrad::cli
