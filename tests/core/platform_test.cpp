// The calls to the operating system that behave alike on every system.
#include <gtest/gtest.h>

#include <string>

#include "platform/files.h"
#include "platform/network.h"
#include "platform/paths.h"
#include "platform/shared_library.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

class Platform : public ::testing::Test, public Scratch {};

TEST_F(Platform, SaysWhyAPathCannotBeWritten) {
  write("file", "");
  EXPECT_FALSE(platform::write_access_error(path()));
  EXPECT_EQ(platform::write_access_error(path("absent")), std::errc::no_such_file_or_directory);
  EXPECT_TRUE(platform::write_access_error(path("file/below")));
}

TEST_F(Platform, KnowsEachSpellingOfAPath) {
  write("a/file", "");
  write("b/file", "");
  for (const char* spelling : {"a/", "a/.", "b/../a"}) {
    EXPECT_TRUE(platform::is_same_file(path("a"), path(spelling))) << spelling;
    EXPECT_EQ(platform::real_path(path(spelling)), platform::real_path(path()) / "a");
  }
  EXPECT_FALSE(platform::is_same_file(path("a/file"), path("b/file")));
  EXPECT_FALSE(platform::is_same_file(path("absent"), path("absent")));
}

TEST_F(Platform, ReplacesAFileWhoseNameIsNotAscii) {
  const std::string name = "modèle 日本語 🙂";
  write(name, "old");
  platform::replace_file(path(name), std::as_bytes(std::span("new", 3)), path(name + ".old"));
  EXPECT_EQ(names_in(path()), (std::vector{name, name + ".old"}));
  EXPECT_EQ(read(name) + read(name + ".old"), "newold");
}

TEST_F(Platform, AFileThatIsBeingWrittenCanBeReadAndIsRemovedUnlessCommitted) {
  for (const bool commits : {false, true}) {
    {
      const platform::PendingFile file(path("file"));
      file.append(std::as_bytes(std::span("abc", 3)));
      EXPECT_EQ(platform::InputFile(file.temporary_path()).read_at(2, 1), std::vector{std::byte{'c'}});
      platform::remove_abandoned_temporaries(path(), "");
      if (commits) file.commit(path("file"));
    }
    EXPECT_EQ(names_in(path()), std::vector<std::string>(commits ? 1 : 0, "file"));
  }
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

}  // namespace
}  // namespace everygrad::testing
