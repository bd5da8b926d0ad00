#pragma once

#include <string>
#include <vector>

namespace everygrad::tasks {

/// Lines for the user, on what was guessed or left out.
using Notes = std::vector<std::string>;

}  // namespace everygrad::tasks
