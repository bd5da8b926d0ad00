#include "platform/terminal.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "platform/windows/api.h"

namespace everygrad::platform {
namespace {

/// The mode of a standard stream's console, or nullopt if the stream is a file or a pipe.
std::optional<DWORD> console_mode(DWORD stream) {
  DWORD mode = 0;
  if (GetConsoleMode(GetStdHandle(stream), &mode) == 0) return std::nullopt;
  return mode;
}

}  // namespace

void prepare_streams() {
  // Output is the same bytes as on other systems, with no carriage returns added.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // The code page belongs to the console, which outlives this process.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(stdout);
    SetConsoleOutputCP(code_page);
  });
  if (const std::optional<DWORD> mode = console_mode(STD_ERROR_HANDLE))
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool stdin_is_terminal() { return console_mode(STD_INPUT_HANDLE).has_value(); }

bool stderr_is_terminal() {
  return (console_mode(STD_ERROR_HANDLE).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

int terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  const bool is_known = GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) != 0;
  return is_known ? screen.srWindow.Right - screen.srWindow.Left + 1 : 80;
}

std::optional<std::string> poll_stdin() {
  // A console cannot tell whether a whole line has been typed, and only programs write what is polled for.
  if (stdin_is_terminal()) return "";
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  char buffer[1 << 16];
  DWORD ready = sizeof buffer, size = 0;
  if (GetFileType(input) == FILE_TYPE_PIPE && PeekNamedPipe(input, nullptr, 0, nullptr, &ready, nullptr) == 0)
    return std::nullopt;
  if (ready == 0) return "";
  if (ReadFile(input, buffer, std::min<DWORD>(ready, sizeof buffer), &size, nullptr) == 0 || size == 0)
    return std::nullopt;
  return std::string(buffer, size);
}

std::optional<std::string> read_line() {
  if (!stdin_is_terminal()) {
    std::string line;
    return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  }
  // Only as UTF-16 does a console give every character.
  constexpr wchar_t kCtrlD = 4, kCtrlZ = 26;
  CONSOLE_READCONSOLE_CONTROL control{.nLength = sizeof control, .dwCtrlWakeupMask = 1 << kCtrlD | 1 << kCtrlZ};
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    const std::wstring part = filled_by([&](wchar_t* text, DWORD size) {
      return ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), text, size / 4, &size, &control) != 0 ? size : 0;
    });
    if (part.empty() || part.find_first_of({kCtrlD, kCtrlZ}) != part.npos) return std::nullopt;
    line += part;
  }
  line.pop_back();
  return to_utf8(line);
}

}  // namespace everygrad::platform
