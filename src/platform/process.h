// Starting other programs, and the settings of this process. The settings affect the whole process, so only the command
// changes them, never the library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace everygrad::platform {

/// Runs the program `arguments[0]`, found on PATH, in the working folder `folder`, and waits for it. No shell is
/// involved. The program's standard output goes to standard error. Returns true if its exit status is 0.
bool run_program(const std::vector<std::string>& arguments, const std::string& folder);

/// Replaces this process with the program at `path`. `arguments` ends with a null pointer, like `argv`. Returns only
/// if the program cannot be started.
void replace_process(const std::string& path, char** arguments);

/// The folder that holds this process's executable, with symbolic links resolved. Empty if it cannot be found.
std::filesystem::path program_folder();

/// Calls `handler` with the signal's number on the first SIGINT (Ctrl-C) and on the first SIGTERM. A second signal of
/// the same kind ends the process. The handler may do only what is safe in a signal handler. On Windows, Ctrl-Break
/// and closing the window count as SIGTERM, and any second signal ends the process.
void handle_interrupts(void (*handler)(int));
/// Undoes `handle_interrupts`: either signal ends the process again.
void reset_interrupts();

/// Raises the limit on open files and sockets, which is usually 1024, to the most that the system allows.
void raise_open_file_limit();

/// Makes the allocator keep freed memory for reuse. By default glibc returns each large block to the system, and the
/// next allocation then pays for its page faults again.
void keep_freed_memory();

}  // namespace everygrad::platform
