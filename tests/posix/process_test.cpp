// Programs, variables, input and signals. Tests that change the process run in a child, as GoogleTest's death tests.
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/environment.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

class Programs : public ::testing::Test, public Scratch {};

TEST_F(Programs, RunInAFolderAndReportTheirFailure) {
  EXPECT_TRUE(platform::run_program({"mkdir", "a name; with $SHELL syntax"}, path()));
  EXPECT_TRUE(std::filesystem::is_directory(path("a name; with $SHELL syntax")));
  EXPECT_FALSE(platform::run_program({"false"}, path()));
  EXPECT_FALSE(platform::run_program({path("absent")}, path()));
  EXPECT_FALSE(platform::run_program({"true"}, path("absent")));
}

// The children below print what they see, and the parent matches it.
class PlatformDeathTest : public ::testing::Test {
 protected:
  // Earlier tests may have started threads, so each child starts the program afresh.
  PlatformDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

[[noreturn]] void print_caches() {
  setenv("XDG_CACHE_HOME", "/cache", 1);
  setenv("HOME", "/home", 1);
  std::string caches = "[" + platform::user_cache() + "]";
  setenv("XDG_CACHE_HOME", "", 1);
  caches += "[" + platform::user_cache() + "]";
  unsetenv("HOME");
  caches += "[" + platform::user_cache() + "]";
  std::fputs(caches.c_str(), stderr);
  std::_Exit(0);
}

TEST_F(PlatformDeathTest, TheCacheIsUnderXdgCacheHomeOrElseHome) {
  EXPECT_EXIT(print_caches(), ExitedWithCode(0), R"(\[/cache/everygrad\]\[/home/.cache/everygrad\]\[\])");
}

[[noreturn]] void print_polls() {
  int ends[2];
  if (pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0) std::_Exit(1);
  const auto print_poll = [] { std::fprintf(stderr, "[%s]", platform::poll_stdin().value_or("ended").c_str()); };
  print_poll();
  if (write(ends[1], "text", 4) != 4) std::_Exit(1);
  close(ends[1]);
  print_poll();
  print_poll();
  std::_Exit(0);
}

TEST_F(PlatformDeathTest, PollingTellsNoInputYetFromTheEndOfInput) {
  EXPECT_EXIT(print_polls(), ExitedWithCode(0), R"(\[\]\[text\]\[ended\])");
}

volatile std::sig_atomic_t handled_signal = 0;

void interrupt_twice(int signal) {
  platform::handle_interrupts([](int number) { handled_signal = number; });
  std::raise(signal);
  if (handled_signal == signal) std::fputs("handled", stderr);
  std::raise(signal);
}

TEST_F(PlatformDeathTest, TheFirstInterruptIsHandledAndTheSecondEndsTheProcess) {
  EXPECT_EXIT(interrupt_twice(SIGINT), KilledBySignal(SIGINT), "handled");
  EXPECT_EXIT(interrupt_twice(SIGTERM), KilledBySignal(SIGTERM), "handled");
}

}  // namespace
}  // namespace everygrad::testing
