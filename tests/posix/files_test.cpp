// Links, permissions, and files that stay whole when a write fails or its process is killed.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const io::Bytes kOne(1), kTwo(2);

std::span<const std::byte> bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

TEST(Folder, ListsEachFolderOnceWhateverLinksToIt) {
  const Scratch scratch;
  for (const char* name : {"set/cats/1", "set/dogs/2", "beside/3", "store/birds/4", "store/other/5"}) {
    scratch.write(name, "");
  }
  const std::pair<const char*, const char*> links[] = {
      {"set/cats/self", "."},          {"set/cats/up", ".."},           {"set/cats/above", "../.."},
      {"set/alias", "dogs"},           {"set/birds", "../store/birds"}, {"set/fowl", "../store/birds"},
      {"store/birds/up", ".."},        {"set/broken", "absent"},        {"set/loop", "loop"},
      {"set/dogs/6", "../../beside/3"}};
  for (const auto& [link, target] : links) fs::create_symlink(target, scratch.path(link));
  const Names expected{"birds/4", "cats/1", "dogs/2", "dogs/6"};
  EXPECT_EQ(io::open_folder(scratch.path("set")).files, expected);
  EXPECT_EQ(io::open_folder(scratch.path("set/cats/up/")).files, expected);
}

TEST(Storage, AnotherProcessCanReadItButSavesNoCheckpointUntilTheFirstHasEnded) {
  const Scratch scratch;
  const pid_t first = fork();
  if (first == 0) {
    const io::Storage storage = io::open_storage(scratch.path("run"));
    storage.save("last", kOne).get();
    std::raise(SIGSTOP);
    _exit(0);
  }
  int status = 0;
  ASSERT_EQ(waitpid(first, &status, WUNTRACED), first);
  {
    const io::Storage storage = io::open_storage(scratch.path("run"));
    for (const char* name : {"last", "best"}) {
      EXPECT_TRUE(throws(ErrorKind::io, {"another run", "run"}, [&] { storage.save(name, kTwo).get(); }));
    }
    EXPECT_TRUE(throws(ErrorKind::io, {"another run"}, [&] { storage.claim().get(); }));
    EXPECT_EQ(storage.load("last").get(), kOne);
    kill(first, SIGKILL);
    ASSERT_EQ(waitpid(first, &status, 0), first);
    storage.save("last", kTwo).get();
    io::open_storage(scratch.path("run/.")).save("best", kTwo).get();
  }
  EXPECT_EQ(names_in(scratch.path("run")), (Names{"best.safetensors", "last.safetensors"}));
}

TEST(Files, ASaveThatFailsHalfWayLeavesThePreviousFileWhole) {
  const Scratch scratch;
  const std::string path = scratch.path("weights");
  io::save_file({{"x", ones(3)}}, path);

  rlimit original{};
  getrlimit(RLIMIT_FSIZE, &original);
  const rlimit quota{4096, original.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &quota);
  const auto failed = throws(ErrorKind::io, {path}, [&] { io::save_file({{"x", ones(5000)}}, path); });
  setrlimit(RLIMIT_FSIZE, &original);
  std::signal(SIGXFSZ, handler);

  EXPECT_TRUE(failed);
  EXPECT_EQ(io::load_file(path).tensors.at("x").shape(), Shape{3});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Files, AWriterThatIsKilledHalfWayLeavesThePreviousFileWhole) {
  const Scratch scratch;
  const std::string path = scratch.path("weights"), larger(20'000, 'x');
  io::write_file(path, bytes_of("old"));
  const pid_t writer = fork();
  if (writer == 0) {
    const rlimit quota{4096, 4096};
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    setrlimit(RLIMIT_FSIZE, &quota);
    io::write_file(path, bytes_of(larger));
    _exit(0);
  }
  int status = 0;
  ASSERT_EQ(waitpid(writer, &status, 0), writer);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  EXPECT_EQ(scratch.read("weights"), "old");

  // The next write removes the temporary file that the killed one left.
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2);
  io::write_file(path, bytes_of("new"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Files, AWriteKeepsLinksAndPermissions) {
  const Scratch scratch;
  scratch.write("target", "old");
  scratch.write("target.0.partial", "left by a writer that was killed");
  fs::permissions(scratch.path("target"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("target", scratch.path("link"));
  io::write_file(scratch.path("link"), bytes_of("new"));
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(scratch.read("target"), "new");
  EXPECT_EQ(fs::status(scratch.path("target")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace everygrad::testing
