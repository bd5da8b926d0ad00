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
/// Tells what the default device is, and why.
void note_device();
/// Prints a result: `json` as a line, or else `text` as it is.
void print(const Json& json, const std::string& text);

/// "accuracy: 91.0%" and so on, a line each, for those of `metrics` that have `prefix`. `label` takes its place.
std::string describe_metrics(const Numbers& metrics, std::string_view prefix, std::string_view label);

}  // namespace everygrad::cli
