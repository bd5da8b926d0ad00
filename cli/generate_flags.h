#pragma once

#include <CLI/CLI.hpp>

#include "commands.h"

namespace everygrad::cli {

/// Adds the flags of `generate`, or with `is_chat` those of `chat`.
void add_generate_flags(CLI::App& command, GenerateFlags& flags, int64_t& seed, bool is_chat);

}  // namespace everygrad::cli
