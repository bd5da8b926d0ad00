#include "platform/process.h"

#include <atomic>
#include <csignal>
#include <optional>

#include "platform/environment.h"
#include "platform/paths.h"
#include "platform/windows/api.h"

namespace everygrad::platform {
namespace {

/// An argument as the C runtime of the program that is started will read it back.
std::string quoted_argument(const std::string& argument) {
  std::string text = "\"";
  size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + "\" ";
}

/// Runs a program to its end. Returns its exit status, or nullopt if it cannot be started.
std::optional<DWORD> run(const std::string& name, std::wstring line, const wchar_t* folder, HANDLE output) {
  // Left to itself, Windows would look in the working folder first.
  const std::wstring program = filled_by([&](wchar_t* text, DWORD size) {
    return SearchPathW(to_utf16(environment("PATH")).c_str(), to_utf16(name).c_str(), L".exe", size, text, nullptr);
  });
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = output,
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (program.empty() ||
      CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, folder, &startup, &child) == 0)
    return std::nullopt;
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return status;
}

std::atomic<void (*)(int)> interrupt_handler = nullptr;
std::atomic<bool> is_handling = false;

/// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_console_event(DWORD event) {
  const auto handler = interrupt_handler.exchange(nullptr);
  if (handler != nullptr) handler(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
  // When the window closes, the process ends as soon as this returns, or else after five seconds. A run saves in those.
  if (is_handling && event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return handler != nullptr ? TRUE : FALSE;
}

}  // namespace

bool run_program(const std::vector<std::string>& arguments, const std::string& folder) {
  std::string line;
  for (const std::string& argument : arguments) line += quoted_argument(argument);
  return run(arguments[0], to_utf16(line), to_utf16(folder).c_str(), GetStdHandle(STD_ERROR_HANDLE)) == DWORD{0};
}

// A process cannot become another here, so this one waits for it, and then ends with its status.
void replace_process(const std::string& path, char** arguments) {
  std::string line;
  for (; *arguments != nullptr; ++arguments) line += quoted_argument(*arguments);
  if (const auto status = run(path, to_utf16(line), nullptr, GetStdHandle(STD_OUTPUT_HANDLE))) ExitProcess(*status);
}

std::filesystem::path program_folder() {
  const std::wstring path =
      filled_by([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  std::error_code error;
  return real_path(path, error).parent_path();
}

void handle_interrupts(void (*handler)(int)) {
  interrupt_handler = handler;
  is_handling = true;
  [[maybe_unused]] static const BOOL is_installed = SetConsoleCtrlHandler(on_console_event, TRUE);
}

void reset_interrupts() {
  interrupt_handler = nullptr;
  is_handling = false;
}

// Windows has no such limit on sockets, and its allocator has no such setting.
void raise_open_file_limit() {}
void keep_freed_memory() {}

}  // namespace everygrad::platform
