// What a command tells its user: results on standard output, as text or as lines of JSON, and notes on standard error.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "everygrad/state_dict.h"

namespace everygrad::cli {

using Json = nlohmann::ordered_json;

/// Whether --json was given.
inline bool wants_json = false;
/// Whether to print nothing, as all but the first of several processes do.
inline bool is_quiet = false;

/// Prints a line on standard error.
void note(const std::string& line);
/// Prints the default device, and why any better one was not used.
void note_device();
/// Prints a result: `json` as a line, or else `text` as it is.
void print(const Json& json, const std::string& text);

/// A line such as "accuracy: 91.0%" for each metric whose name has `prefix`. `label` replaces the prefix.
std::string describe_metrics(const Numbers& metrics, std::string_view prefix, std::string_view label);

}  // namespace everygrad::cli
