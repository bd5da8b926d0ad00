// The standard streams, where the C++ standard library does not suffice.
#pragma once

#include <optional>
#include <string>

namespace everygrad::platform {

/// Makes the standard output and error take UTF-8 as it is, and escape codes. A program calls this before it prints.
void prepare_streams();

/// True if standard error is a terminal that understands ANSI escape codes, so that a line can be redrawn in place.
bool stderr_is_terminal();

/// The width of the terminal on standard error, or 80 if the width is unknown.
int terminal_columns();

/// Reads from standard input without blocking. Returns "" if no input is ready, and nullopt once the input has ended.
std::optional<std::string> poll_stdin();

/// Waits for a line of standard input. Returns it without its line feed, or nullopt once the input has ended.
std::optional<std::string> read_line();

/// Whether a person types the standard input.
bool stdin_is_terminal();

}  // namespace everygrad::platform
