// The calls to the operating system. Tests that change the process run in a child, as GoogleTest's death tests.
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/environment.h"
#include "platform/files.h"
#include "platform/network.h"
#include "platform/process.h"
#include "platform/shared_library.h"
#include "platform/terminal.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

class Platform : public ::testing::Test, public Scratch {};

TEST_F(Platform, RunsAProgramInAFolderAndReportsItsFailure) {
  EXPECT_TRUE(platform::run_program({"mkdir", "a name; with $SHELL syntax"}, path()));
  EXPECT_TRUE(std::filesystem::is_directory(path("a name; with $SHELL syntax")));
  EXPECT_FALSE(platform::run_program({"false"}, path()));
  EXPECT_FALSE(platform::run_program({path("absent")}, path()));
  EXPECT_FALSE(platform::run_program({"true"}, path("absent")));
}

TEST_F(Platform, SaysWhyAPathCannotBeWritten) {
  write("file", "");
  EXPECT_FALSE(platform::write_access_error(path()));
  EXPECT_EQ(platform::write_access_error(path("absent")), std::errc::no_such_file_or_directory);
  EXPECT_EQ(platform::write_access_error(path("file/below")), std::errc::not_a_directory);
}

TEST_F(Platform, SaysWhyALibraryCannotBeLoaded) {
  const std::string file = platform::shared_library_name("absent");
  const platform::SharedLibrary library(path(file));
  EXPECT_FALSE(library.is_loaded());
  EXPECT_NE(library.error().find(file), std::string::npos) << library.error();
}

TEST_F(Platform, KnowsLoopbackAddresses) {
  for (const char* text : {"127.0.0.1", "127.255.3.4"}) EXPECT_TRUE(platform::is_ipv4_loopback(text)) << text;
  for (const char* text : {"", "128.0.0.1", "1.0.0.127", "127.0.0.1.example.com"}) {
    EXPECT_FALSE(platform::is_ipv4_loopback(text)) << text;
  }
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
