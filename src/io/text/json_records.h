// Files that hold one JSON object for each sample: JSON Lines, or a single list.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "io/json_fwd.h"

namespace everygrad::io {

/// An object's fields keep their order, since columns follow it, and a chat template may print them.
using JsonRecord = nlohmann::ordered_json;

/// Whether a text begins as such a file does.
bool is_json_records(std::string_view text);

/// Calls `on_record` with each object, and with its line, or its place in the list, from 1. An error names that number.
void for_each_record(std::string_view text, const std::function<void(JsonRecord&, uint32_t)>& on_record);

}  // namespace everygrad::io
