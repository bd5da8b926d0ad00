#include "platform/process.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdint>
#include <system_error>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace everygrad::platform {

bool run_program(const std::vector<std::string>& arguments, const std::string& folder) {
  // The child must not allocate: another thread may hold the allocator's lock at the moment of the fork.
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = const_cast<char*>(arguments[i].c_str());

  const pid_t child = fork();
  if (child < 0) return false;
  if (child == 0) {
    if (chdir(folder.c_str()) == 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0) execvp(pointers[0], pointers.data());
    _exit(127);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void replace_process(const std::string& path, char** arguments) { execv(path.c_str(), arguments); }

std::filesystem::path program_folder() {
#ifdef __APPLE__
  char path[PATH_MAX] = "";
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#else
  const char* path = "/proc/self/exe";
#endif
  std::error_code error;
  return std::filesystem::canonical(path, error).parent_path();
}

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void reset_interrupts() { handle_interrupts(SIG_DFL); }

void raise_open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
}

}  // namespace everygrad::platform
