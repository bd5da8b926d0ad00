// The files of `torch.save`, which tests/fixtures/torch_files.py has written.
#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

io::Bytes file_named(const std::string& name) {
  return io::read_file((source_path("tests/fixtures/torch_files") / name).string());
}

TEST(PyTorchFiles, GiveTheirViewsAndDtypesUnderDottedKeys) {
  const StateDict expected = io::load(file_named("expected.npz")).get().tensors;
  for (const char* name : {"checkpoint.pt", "old.pt", "protocol4.pt"}) {
    const auto [tensors, metadata] = io::load(file_named(name)).get();
    EXPECT_EQ(tensors.size(), expected.size()) << name;
    for (const auto& [key, tensor] : expected) EXPECT_TRUE(matches(tensors.at(key), summarize(tensor), 0)) << key;
    EXPECT_EQ(metadata, (io::Metadata{{"epoch", "3"}, {"name", "first"}}));
  }
}

TEST(PyTorchFiles, ThatHoldObjectsAreRefusedByName) {
  EXPECT_TRUE(throws(ErrorKind::format, {"Linear", "state_dict()"}, [] { io::load(file_named("module.pt")).get(); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"\"weight\"", "system"}, [] { io::load(file_named("command.pt")).get(); }));
}

TEST(PyTorchFiles, ThatAreCutShortAreRefused) {
  for (const char* name : {"checkpoint.pt", "old.pt"}) {
    const io::Bytes file = file_named(name);
    for (size_t size = 1; size < file.size(); size += 37)
      EXPECT_TRUE(throws(ErrorKind::format, {}, [&] { io::load(std::span(file).first(size)).get(); })) << size;
  }
}

}  // namespace
}  // namespace everygrad::testing
