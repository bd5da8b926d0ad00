// The `everygrad` command and the examples, run as a user would.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "everygrad/everygrad.h"
#include "support/command.h"

namespace everygrad::testing {
namespace {

using namespace std::string_literals;

TEST_F(Command, ExplainsItsUse) {
  EXPECT_TRUE(run("--help", 0, {"train", "predict", "generate", "export", "inspect", "Exit status"}));
  EXPECT_TRUE(run("train --help", 0, {"--text", "--epochs"}));
  EXPECT_TRUE(run("", 2, {"command"}));
  EXPECT_TRUE(run("train --epochs 0", 2, {"--epochs"}));
  EXPECT_TRUE(run("train --epochs 0 --json", 2, {R"({"type":"error","status":2,"message":"--epochs)"}));
  EXPECT_TRUE(run("train --lr nan", 2, {"--lr"}));
  EXPECT_TRUE(run("train --layers 5", 2, {"--text"}));
  EXPECT_TRUE(run("train --target y", 2, {"--table"}));
  EXPECT_TRUE(run("train --table /dev/null", 2, {"--target"}));
  EXPECT_TRUE(run("train --text absent", 2, {"absent"}));
  EXPECT_TRUE(run("train --text ''", 2, {"--text"}));
}

TEST_F(Command, TrainsSavesAndEvaluatesTheCnn) {
  write_images("share/datasets/fashion-mnist", ".gz");
  ASSERT_TRUE(run("train --batch-size 8", 0, {"images/s", "left", "model.safetensors"}));
  EXPECT_TRUE(read("out").starts_with("test accuracy: 100.0%\n"));
  EXPECT_EQ(read("err").find_first_of("\r\033"), std::string::npos);
  EXPECT_TRUE(run("evaluate model.safetensors", 0, {"test accuracy: 100.0%"}));
  EXPECT_TRUE(
      run("predict model.safetensors share/datasets/fashion-mnist", 0, {"image,class,probability\n0,0,", "\n95,2,"}));
}

TEST_F(Command, TheExampleLearnsOnTheCpu) {
  program_ = "train_anywhere";
  EXPECT_TRUE(run("cpu", 0, {"device: cpu", "accuracy: 100.0%"}));
}

TEST_F(Command, TheProgramsInTheDocsRun) {
  program_ = "sample-README_1";
  EXPECT_TRUE(run("", 0, {"tensor(0."}));
  program_ = "sample-c-api_1";
  EXPECT_TRUE(run("", 0, {"tensor([["}));
}

TEST_F(Command, AProgramInCTrainsThroughTheAbi) {
  program_ = "everygrad-c-calls";
  EXPECT_TRUE(run("on-cpu", 0, {"all passed"}));
#ifdef EVERYGRAD_TEST_WEBGPU
  EXPECT_TRUE(run("on-gpu webgpu", 0, {"all passed"}));
#endif
}

#ifdef EVERYGRAD_TEST_WEBGPU
TEST_F(Command, TrainsOnWebGpuWithNoHomeAndEvaluatesAnywhere) {
  write_images("data");
  variables_ = "XDG_CACHE_HOME=";
  const AdapterInfo adapter = list_adapters().get().at(0);
  ASSERT_TRUE(run("train --images data --batch-size 8 --device webgpu", 0, {adapter.name, "test accuracy: 100.0%"}));
  EXPECT_TRUE(run("evaluate model.safetensors --images data --device cpu", 0, {"test accuracy: 100.0%"}));
  EXPECT_TRUE(run("devices", 0, {adapter.name, "CPU (", "default: "}));
  EXPECT_TRUE(run("train --images data --adapter Voodoo", 4, {"no adapter named \"Voodoo\"", adapter.name}));
  EXPECT_TRUE(run("train --device tpu", 2, {"--device", "webgpu"}));
}

TEST_F(Command, TrainsWithoutTheWebGpuLibraryAndSaysWhy) {
  write_images("data");
  variables_ += " EVERYGRAD_WGPU_LIBRARY=$PWD/absent.so";
  EXPECT_TRUE(run("train --images data", 0, {"device: CPU", "webgpu: cannot load", "absent.so"}));
  EXPECT_TRUE(run("devices", 0, {"CPU (", "absent.so"}));
  EXPECT_TRUE(run("train --images data --device webgpu", 4, {"absent.so"}));
}

TEST_F(Command, TheExamplesLearnOnWebGpu) {
  program_ = "train_anywhere";
  EXPECT_TRUE(run("webgpu", 0, {"device: webgpu", "accuracy: 100.0%"}));
  program_ = "custom_kernel";
  EXPECT_TRUE(run("webgpu", 0, {"step 150: loss 0.00"}));
}
#endif

TEST_F(Command, ATestSetChoosesNothing) {
  write_images("data");
  EXPECT_TRUE(run("train --images data --steps 2", 0, {"on 96 images", "test accuracy"}));
  EXPECT_TRUE(run("train --images data --steps 2 --validation-split 0.5", 0, {"on 48 images", "validation accuracy"}));
  EXPECT_TRUE(run("train --images data --steps 2 --patience 1", 0, {"on 76 images", "validation accuracy"}));
}

TEST_F(Command, ASeedFixesTheWeights) {
  write_images("my images");
  ASSERT_TRUE(run("train --images 'my images' --seed 1 --threads 1 --out a", 0));
  ASSERT_TRUE(run("train --images 'my images' --seed 1 --threads 2 --out b", 0));
  ASSERT_TRUE(run("train --images 'my images' --seed 2 --out c", 0));
  EXPECT_TRUE(read("a") == read("b"));
  EXPECT_FALSE(read("a") == read("c"));
}

TEST_F(Command, NamesWhatIsWrongWithItsFiles) {
  write_images("data");
  write("weights", "not weights");
  EXPECT_TRUE(run("train --images data --out absent/weights", 3, {"cannot write absent/weights"}));
  EXPECT_EQ(read("err").find("training"), std::string::npos);
  EXPECT_TRUE(run("evaluate weights --images data", 3, {"weights", "not a safetensors file"}));
  EXPECT_TRUE(run("train --images .", 3, {"train-images-idx3-ubyte"}));
  write("data/t10k-labels-idx1-ubyte", "\0\0\x08\x01\0\0\0\x01\0"s);
  EXPECT_TRUE(run("train --images data", 3, {"labels", "96 images", "[1]"}));
  write("data/train-images-idx3-ubyte.gz", "\x1f\x8b\x08\0\0\0\0\0\0\3"s);
  EXPECT_TRUE(run("train --images data", 3, {"damaged", "train-images-idx3-ubyte.gz"}));
}

TEST_F(Command, ARunThatDivergesKeepsTheOldWeights) {
  write("text", repeat("abc\n"));
  write("weights", "old");
  EXPECT_TRUE(run("train --text text --context 8 --layers 1 --lr 1e9 --out weights", 1, {"learning rate"}));
  EXPECT_EQ(read("weights"), "old");
}

TEST_F(Command, LearnsATextAndContinuesIt) {
  write("text", repeat("añ€😀z\n"));
  ASSERT_TRUE(run("train --text text" + kTinyGpt, 0, {"sequences/s", "validation loss: 0.0", "añ€😀z\nañ€😀z\n"}));
  EXPECT_TRUE(run("generate model.safetensors --prompt añ --max-new-tokens 5 --temperature 0", 0));
  EXPECT_EQ(read("out"), "añ€😀z\na\n");
  EXPECT_TRUE(run("generate model.safetensors --prompt q", 1, {"no token for \"q\""}));
  EXPECT_TRUE(run("evaluate model.safetensors --text text", 0, {"perplexity: 1.0"}));
}

TEST_F(Command, FineTunesAQuantizedBase) {
  write("text", repeat("abcz\n"));
  write("other", repeat("azcb\n"));
  ASSERT_TRUE(run("train --text text" + kTinyGpt, 0, {"abcz\nabcz\n"}));
  const std::string tune = "train --text other --from model.safetensors --context 8 --steps 200 --lr 0.02 --out tuned";
  EXPECT_TRUE(run(tune + " --bits 4 --precision float16", 0));
  EXPECT_TRUE(run("inspect tuned", 0, {"c_fc.weight.quant_state.bitsandbytes__nf4"}));
  EXPECT_TRUE(run("generate tuned --prompt az --temperature 0", 0, {"azcb\nazcb\n"}));
  EXPECT_TRUE(run(tune + " --bits 3", 2, {"--bits"}));
  EXPECT_TRUE(run(tune + " --bits 8 --lora 0", 1, {"needs adapters"}));
  EXPECT_TRUE(run("train --text text --bits 8", 2, {"--from"}));
}

TEST_F(Command, TrainsAndAnswersInSixteenBits) {
  write("text", repeat("abcz\n"));
  ASSERT_TRUE(run("train --text text --precision float16" + kTinyGpt, 0, {"validation loss: 0.0", "abcz\nabcz\n"}));
  EXPECT_TRUE(run("train --text text --from model.safetensors --lora 2 --steps 3 --precision bfloat16 --out tuned", 0,
                  {"abcz\nabcz\n"}));
  EXPECT_TRUE(run("export tuned --precision float16 --out half.safetensors", 0));
  EXPECT_TRUE(run("inspect half.safetensors", 0, {"  float16"}));
  EXPECT_TRUE(run("generate half.safetensors --precision float16 --prompt ab --temperature 0", 0, {"abcz\nabcz\n"}));
  EXPECT_TRUE(run("evaluate half.safetensors --precision bfloat16 --text text", 0, {"perplexity: 1.0"}));
  EXPECT_TRUE(run("train --text text --precision int32", 2, {"--precision", "bfloat16"}));
  EXPECT_TRUE(
      run("train --text text --precision float16 --layers 1 --width 8 --lr 1e9", 1, {"use bfloat16 or float32"}));
}

TEST_F(Command, EveryEncodingOfATextGivesTheSameModel) {
  const auto weights_from = [&](const std::string& bytes, const std::string& flags = "") {
    write("text", bytes);
    EXPECT_TRUE(run("train --text text --context 4 --layers 1 --width 8 --steps 2 --sample 0" + flags, 0));
    return read("model.safetensors");
  };
  const std::string expected = weights_from(repeat("aé€\n"));
  for (const std::string& bytes : {"\xef\xbb\xbf" + repeat("aé€\r\n"), repeat("aé€\r"), repeat("ae\u0301€\n"),
                                   "\xff\xfe" + repeat("a\0\xe9\0\xac\x20\r\0\n\0"s),
                                   "\xff\xfe\0\0"s + repeat("a\0\0\0\xe9\0\0\0\xac\x20\0\0\n\0\0\0"s)}) {
    EXPECT_TRUE(weights_from(bytes) == expected) << ::testing::PrintToString(bytes.substr(0, 12));
  }
  EXPECT_TRUE(weights_from(repeat("a\xe9\x80\n"), " --text-encoding windows-1252") == expected);
  EXPECT_TRUE(weights_from(repeat("\0a\0\xe9\x20\xac\0\n"s), " --text-encoding UTF-16BE") == expected);
  EXPECT_TRUE(run("generate model.safetensors --prompt ae\u0301", 0));
  EXPECT_TRUE(weights_from("\xfe\xff" + repeat("\xd8\x3d\xde\0\0a"s)) == weights_from(repeat("😀a")));
}

TEST_F(Command, NamesWhatIsWrongWithAText) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "is empty"},         {"\xef\xbb\xbf", "is empty"},   {repeat("a", 72), "at least 73"},
      {"é\nb\n\xff", "line 3"}, {"caf\xe9", "--text-encoding"}, {repeat("\x89PNG\0\0\0\r"s), "not plain text"},
  };
  for (const auto& [bytes, cause] : cases) {
    write("text", bytes);
    EXPECT_TRUE(run("train --text text", 3, {cause}));
  }
  write("text", repeat("a", 73));
  EXPECT_TRUE(run("train --text text --out ./text", 1, {"overwrite"}));
  EXPECT_TRUE(run("train --text text --steps 1 --layers 1 --sample 3", 0, {"aaa"}));
}

TEST_F(Command, ASampleCannotControlTheTerminal) {
  write("text", repeat("\033[2J"));
  EXPECT_TRUE(run("train --text text" + kTinyGpt, 0, {"\uFFFD[2J"}));
  EXPECT_EQ(read("out").find('\033'), std::string::npos);
}

TEST_F(Command, LearnsATableAndAnswersForItsRows) {
  std::string rows = "Sales\n\nsize;colour;kind\n";
  for (int i = 0; i < 60; ++i)
    rows += std::to_string(i % 30 + i % 30 / 15 * 4) + ",5;" + (i % 2 ? "red;" : "blue;") +
            (i % 30 < 15 ? "a, small\n" : "large\n");
  write("sales.csv", rows);
  ASSERT_TRUE(
      run("train --table sales.csv --target Kind --out kinds", 0, {"48 rows of 2 columns", "accuracy: 100.0%"}));
  write("new.csv", "colour,size\ngreen,1\n\nred,28\n");
  EXPECT_TRUE(run("predict kinds new.csv", 0, {"row,kind,probability\n2,\"a, small\",", "\n4,large,"}));
  EXPECT_TRUE(run("evaluate kinds --table sales.csv", 0, {"accuracy: 100.0%"}));
  EXPECT_TRUE(run("inspect kinds", 0, {"ensemble.layers.0.weight  [64, 16]", "everygrad-model"}));
  EXPECT_TRUE(run("export kinds --out kinds.onnx", 0, {"kinds.onnx"}));
  EXPECT_TRUE(run("export kinds --out kinds.bin --format distml", 0));
  EXPECT_TRUE(run("inspect kinds.bin", 0, {"layers.0.weight", "distml: 9 tensors"}));
  EXPECT_TRUE(run("export kinds --out kinds.npy", 1, {"one tensor"}));

  write("new.csv", "colour,weight\nred,1\n");
  EXPECT_TRUE(run("predict kinds new.csv", 3, {"new.csv: there is no column \"size\""}));
  write("sums.csv", "x,y\n" + repeat("1,=1+1\n2,-1\n"));
  ASSERT_TRUE(run("train --table sums.csv --target y --kind x=category --steps 30 --out sums", 0));
  EXPECT_TRUE(run("predict sums sums.csv", 0, {"\n2,'=1+1,", "\n3,-1,"}));
  EXPECT_TRUE(run("train --table sums.csv --target y --kind x=colour", 2, {"--kind"}));
  EXPECT_TRUE(run("generate kinds", 1, {"takes a table"}));
  EXPECT_TRUE(run("train --table sales.csv --target price", 3, {"\"price\"", "\"colour\""}));
}

TEST_F(Command, EveryLineOfJsonParsesErrorsToo) {
  write("t.csv", "x,y\n" + repeat("1,\033a\n2,b\n"));
  const auto last_line = [&] {
    std::istringstream lines(read("out"));
    nlohmann::json json;
    for (std::string line; std::getline(lines, line);) json = nlohmann::json::parse(line);
    return json;
  };
  ASSERT_TRUE(run("train --table t.csv --target y --steps 30 --json", 0, {"\"step\"", "confusion_matrix"}));
  EXPECT_EQ(last_line().at("metrics").at("val_accuracy"), 1);
  ASSERT_TRUE(run("predict model.safetensors t.csv --json", 0));
  EXPECT_EQ(last_line().at("class"), "b");
  ASSERT_TRUE(run("inspect model.safetensors --json", 0));
  EXPECT_EQ(last_line().at("tensors").size(), 8U);
  ASSERT_TRUE(run("inspect t.csv --json", 3));
  EXPECT_EQ(last_line().at("type"), "error");
}

TEST_F(Command, CtrlCSavesAndResumeEndsWithTheSameModel) {
  write("text", repeat("the quick brown fox\n"));
  const std::string train =
      "train --text text --context 8 --layers 1 --width 8 --heads 1 --dropout 0.1 --steps 3000 --json";
  ASSERT_TRUE(run(train + " --out whole", 0));
  // The reader interrupts it after some lines, and it can be no further ahead than a pipe holds.
  mock("interrupt", R"(mkfifo pipe; "$@" >pipe & exec 3<pipe; head -n 20 <&3; kill -INT $!; cat <&3; wait $!)");
  const std::string plain = std::exchange(variables_, variables_ + " interrupt");
  ASSERT_TRUE(run(train + " --out parts", 130, {"--resume", "cancelled"}));
  EXPECT_FALSE(std::filesystem::exists(path("parts")));
  variables_ = plain;
  EXPECT_TRUE(run(train + " --out parts", 1, {"--resume", "--restart"}));
  EXPECT_TRUE(run(train + " --out parts --resume --seed 1", 1, {"another run", "seed"}));
  ASSERT_TRUE(run(train + " --out parts --resume", 0));
  EXPECT_EQ(read("out").find("\"step\":1,"), std::string::npos);
  EXPECT_TRUE(read("parts") == read("whole"));
  EXPECT_FALSE(std::filesystem::exists(path("parts.checkpoints")));
}

TEST_F(Command, AMistypedPathIsNotAskedOfTheHub) {
  write("models/a", "");
  for (const std::string name : {"models/b", "modles/a.safetensors", "absent", "/absent/a"}) {
    EXPECT_TRUE(run("generate " + name, 3, {"cannot read " + name}));
  }
  EXPECT_TRUE(run("generate someone/model", 3, {"someone/model/resolve/main/config.json", "HF_HUB_OFFLINE"}));
}

TEST_F(Command, UnpacksDebiansPackageOnce) {
  write_images("unpacked/usr/share/datasets/fashion-mnist", ".gz");
  mock("apt-get", "echo chatter; touch data.deb");
  mock("dpkg-deb", "test -f \"$2\" && cp -r '" + path("unpacked") + "' \"$3\"");
  ASSERT_TRUE(run("fetch fashion-mnist", 0, {"fetching"}));
  EXPECT_TRUE(read("out").ends_with("/cache/everygrad/fashion-mnist\n") && read("out").starts_with("/"));
  std::filesystem::remove_all(path("bin"));
  EXPECT_TRUE(run("train", 0, {"test accuracy"}));
}

TEST_F(Command, WithNoDataItSaysSoAndTurnsToItsOwnText) {
  // The rate ends the run after its first steps.
  EXPECT_TRUE(run("train --lr 1e9", 1, {"Fashion-MNIST cannot be had", "own text", "training a GPT", "at step"}));
}

}  // namespace
}  // namespace everygrad::testing
