// Listing folders, and keeping the writers of one folder apart.
#include <filesystem>

#include "everygrad/io/files.h"
#include "platform/descriptor.h"
#include "platform/temp_dir.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const io::Bytes kOne(1);

TEST(Folder, ListsFilesAtAnyDepth) {
  const Scratch scratch;
  const std::string deep = "a/b/c/d/e/f/g/h/i/j/k/l/file";
  scratch.write(deep, "");
  EXPECT_EQ(io::open_folder(scratch.path()).files, Names{deep});
  EXPECT_TRUE(throws(ErrorKind::io, {"cannot list", "absent"}, [&] { io::open_folder(scratch.path("absent")); }));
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
  const platform::Descriptor in_use(scratch.path("last.safetensors.0.partial"), platform::Descriptor::Mode::write);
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
