// Listing folders, and keeping the writers of one folder apart.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "everygrad/io/files.h"
#include "platform/posix/descriptor.h"
#include "platform/temp_dir.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const io::Bytes kOne(1), kTwo(2);

Names names_in(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return {names.begin(), names.end()};
}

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

TEST(Folder, ListsFilesAtAnyDepth) {
  const Scratch scratch;
  const std::string deep = "a/b/c/d/e/f/g/h/i/j/k/l/file";
  scratch.write(deep, "");
  EXPECT_EQ(io::open_folder(scratch.path()).files, Names{deep});
  EXPECT_TRUE(throws(ErrorKind::io, {"cannot list", "absent"}, [&] { io::open_folder(scratch.path("absent")); }));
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

TEST(Storage, AClaimFailsIfNothingCouldBeSavedAndLeavesNothingBehind) {
  const Scratch scratch;
  scratch.write("file", "");
  EXPECT_TRUE(throws(ErrorKind::io, {"cannot write in", "file/run"},
                     [&] { io::open_storage(scratch.path("file/run")).claim().get(); }));
  io::open_storage(scratch.path("run")).claim().get();
  EXPECT_EQ(names_in(scratch.path()), Names{"file"});
}

TEST(Storage, RemovesAbandonedTemporaryFilesButNotOneThatIsBeingWritten) {
  const Scratch scratch;
  for (const char* name :
       {"best.safetensors.3.partial", "last.safetensors.0.partial", "last.safetensors.1.partial", "notes.partial"}) {
    scratch.write(name, "half written");
  }
  const platform::Descriptor in_use(scratch.path("last.safetensors.0.partial"), O_WRONLY);
  ASSERT_EQ(in_use.try_lock(), platform::Descriptor::Lock::taken);
  io::open_storage(scratch.path()).save("last", kOne).get();
  EXPECT_EQ(names_in(scratch.path()), (Names{"last.safetensors", "last.safetensors.0.partial", "notes.partial"}));
  EXPECT_EQ(scratch.read("last.safetensors.0.partial"), "half written");
}

TEST(TempDir, RemovesWhatAKilledDownloadLeft) {
  const Scratch scratch;
  scratch.write(".everygrad-partial-abcdef/file", "half");
  const platform::TempDir first(scratch.path()), second(scratch.path());
  EXPECT_EQ(names_in(scratch.path()).size(), 2U);
  EXPECT_TRUE(fs::exists(first.path()) && fs::exists(second.path()));
}

}  // namespace
}  // namespace everygrad::testing
