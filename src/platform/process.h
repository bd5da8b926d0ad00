#pragma once

#include <string>
#include <vector>

namespace everygrad {

/// Runs a program from PATH in `folder`, with no shell and its output on standard error. Says whether it succeeded.
bool run_program(std::vector<std::string> arguments, const std::string& folder);

}  // namespace everygrad
