#include "platform/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace everygrad {

bool run_program(std::vector<std::string> arguments, const std::string& folder) {
  // Everything is allocated before the fork, since another thread may hold the allocator's lock.
  std::vector<char*> pointers(arguments.size() + 1, nullptr);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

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

}  // namespace everygrad
