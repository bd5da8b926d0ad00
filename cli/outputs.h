// Checks that stop a command from overwriting its own inputs.
#pragma once

#include <string>
#include <vector>

#include "platform/paths.h"

namespace everygrad::cli {

using platform::is_same_file;

/// Throws if writing `output` would replace a file of the model in `folder`. `flag` is the one that named it.
void check_not_in_model_folder(const char* flag, const std::string& output, const std::string& folder);
/// Throws if writing `output` would replace a file of the data anywhere below `folder`.
void check_not_in_data_folder(const char* flag, const std::string& output, const std::string& folder);
/// Throws unless `report` is empty, or names a web page that can be written and is none of the `others`.
void check_report_file(const std::string& report, const std::vector<std::string>& others);

}  // namespace everygrad::cli
