#pragma once

#include <CLI/CLI.hpp>

#include "commands.h"

namespace everygrad::cli {

/// Those beside the flags of `train`.
void add_serve_flags(CLI::App& command, ServeFlags& serve);
/// Throws a CLI::ParseError for a flag that the mode has no use for.
void check_serve_flags(const CLI::App& command, const ServeFlags& serve);
/// Those beside the flags for data.
void add_work_flags(CLI::App& command, WorkFlags& work);

}  // namespace everygrad::cli
