#pragma once

#include <CLI/CLI.hpp>

#include "commands.h"

namespace everygrad::cli {

/// Adds the flags that `serve` has beyond those of `train`.
void add_serve_flags(CLI::App& command, ServeFlags& serve);
/// Throws a CLI::ParseError if a flag does not apply to the chosen --mode.
void check_serve_flags(const CLI::App& command, const ServeFlags& serve);
/// Adds the flags of `work`, except those for data.
void add_work_flags(CLI::App& command, WorkFlags& work);

}  // namespace everygrad::cli
