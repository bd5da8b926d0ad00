// No command loses a model, a checkpoint or an input.
#include <filesystem>
#include <string>
#include <utility>

#include "support/command.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;

const std::string kTrain = "train --device cpu --threads 1 --text text --context 4 --sample 0";
const std::string kNew = kTrain + " --layers 1 --heads 1 --width 8";
const std::string kLast = "model.safetensors.checkpoints/last.safetensors";
const std::string kBest = "model.safetensors.checkpoints/best.safetensors";

class Saving : public Command {
 protected:
  Saving() { write("text", repeat("the quick brown fox\n")); }

  /// Leaves a run that was stopped after its first evaluation.
  void stop_a_run() {
    mock("interrupt",
         R"(mkfifo pipe; "$@" >pipe & exec 3<pipe; grep -q '"best"' <&3; kill -INT $!; cat <&3 >rest; wait $!)");
    const std::string plain = std::exchange(variables_, variables_ + " interrupt");
    EXPECT_TRUE(run(kNew + " --steps 1000000 --json", 130));
    variables_ = plain;
  }
};

TEST_F(Saving, WithNoOutEachEarlierModelIsMovedAside) {
  ASSERT_TRUE(run(kNew + " --steps 2", 0));
  const std::string first = read("model.safetensors");
  ASSERT_TRUE(run(kTrain + " --steps 2 --from model.safetensors --lr 0.05", 0, {"model.1.safetensors"}));
  const std::string second = read("model.safetensors");
  ASSERT_TRUE(run(kNew + " --steps 2 --seed 1", 0, {"model.2.safetensors"}));
  EXPECT_TRUE(read("model.1.safetensors") == first && read("model.2.safetensors") == second);
  EXPECT_TRUE(read("model.safetensors") != first && read("model.safetensors") != second);
}

TEST_F(Saving, TheBaseOutlivesAnOutOfTheSameNameOrALinkToIt) {
  ASSERT_TRUE(run(kNew + " --steps 2 --out base", 0));
  const std::string base = read("base");
  fs::create_symlink("base", path("model.safetensors"));
  ASSERT_TRUE(run(kNew + " --steps 2 --seed 1", 0));
  EXPECT_TRUE(read("base") == base && read("model.safetensors") != base);
  ASSERT_TRUE(run(kTrain + " --steps 2 --from base --out ./base", 0, {"base.1"}));
  EXPECT_TRUE(read("base.1") == base);
}

TEST_F(Saving, NoOutputReplacesAFileOfAnInputFolder) {
  write_images("data");
  for (const char* name : {"base/model.safetensors", "base/adapter_config.json"}) write(name, "input");
  EXPECT_TRUE(run(kTrain + " --from base --out base/model.safetensors", 1, {"overwrite", "--out"}));
  EXPECT_TRUE(run(kTrain + " --from base --save-lora base/", 1, {"overwrite", "--save-lora"}));
  EXPECT_TRUE(run("export base --out base/model.safetensors", 1, {"overwrite"}));
  EXPECT_TRUE(run("train --images data --out data/t10k-labels-idx1-ubyte", 1, {"overwrite"}));
  EXPECT_EQ(read("base/model.safetensors") + read("base/adapter_config.json"), "inputinput");
  for (int i = 0; i < 2; ++i) EXPECT_TRUE(run("train --device cpu --images data --steps 1 --out data/model", 0));
}

TEST_F(Saving, ARunThatCannotSaveDoesNotTrain) {
  fs::create_directory(path("model.safetensors"));
  write("other.checkpoints", "a file");
  fs::create_directories(path("adapter/adapter_config.json"));
  for (const char* flags : {"", " --out other", " --from text --out fine --save-lora adapter"}) {
    EXPECT_TRUE(run(kTrain + flags, 3, {"cannot write"}));
    EXPECT_EQ(read("err").find("training"), std::string::npos);
  }
  EXPECT_FALSE(fs::exists(path("fine.checkpoints")));
}

TEST_F(Saving, ARestartKeepsTheStoppedRunUntilItHasOneToReplaceIt) {
  stop_a_run();
  const std::string last = read(kLast), best = read(kBest);
  ASSERT_FALSE(last.empty() || best.empty());
  write("t.csv", "x,y\n" + repeat("1,a\n2,b\n"));
  EXPECT_TRUE(run("train --table t.csv --target absent --restart", 3));
  EXPECT_TRUE(run(kNew + " --restart --lr 1e9", 1, {"learning rate"}));
  EXPECT_TRUE(read(kLast) == last && read(kBest) == best);

  ASSERT_TRUE(run(kNew + " --steps 120 --restart", 0));
  ASSERT_TRUE(run(kNew + " --steps 120 --out afresh", 0));
  EXPECT_TRUE(read("model.safetensors") == read("afresh"));
  EXPECT_FALSE(fs::exists(path("model.safetensors.checkpoints")));
}

#ifdef EVERYGRAD_HAS_NETWORK
TEST_F(Saving, AServerThatFailsToRestartKeepsTheStoppedRunsToken) {
  write("model.safetensors.checkpoints/last.safetensors", "the stopped run");
  write("model.safetensors.checkpoints/token", "its token");
  write("bad.pem", "no certificate");
  EXPECT_TRUE(
      run("serve --no-model --restart --port 0 --public-url https://localhost --certificate bad.pem --key bad.pem", 3,
          {"bad.pem"}));
  EXPECT_EQ(read("model.safetensors.checkpoints/token"), "its token");
  EXPECT_EQ(read("model.safetensors.checkpoints/last.safetensors"), "the stopped run");
}
#endif

TEST_F(Saving, ASecondRunCannotHaveTheOutputOfOneThatIsRunning) {
  // The first run waits for its reader, so it is still running when the second starts.
  mock("twice", R"(mkfifo pipe; "$@" >pipe & exec 3<pipe; head -n 1 <&3; "$@"; status=$?; kill -9 $!; exit $status)");
  const std::string plain = std::exchange(variables_, variables_ + " twice");
  EXPECT_TRUE(run(kNew + " --steps 20000 --json --restart", 3, {"another run", "model.safetensors.checkpoints"}));
  variables_ = plain;

  // The run that was killed holds nothing, and what it left goes.
  write(kLast + ".2.partial", "half");
  write("model.safetensors.0.partial", "half");
  EXPECT_TRUE(run(kNew + " --steps 2 --restart", 0));
  EXPECT_FALSE(fs::exists(path("model.safetensors.checkpoints")) || fs::exists(path("model.safetensors.0.partial")));
}

}  // namespace
}  // namespace everygrad::testing
