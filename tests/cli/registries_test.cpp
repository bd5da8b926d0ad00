// The command learns of model families and tasks only from their registries. `everygrad-with-toys` is the same command,
// linked with the family and the task in toys/.
#include <gtest/gtest.h>

#include "everygrad/io/tensors.h"
#include "everygrad/ops.h"
#include "support/command.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

class Registries : public Command {
 protected:
  Registries() {
    program_ = "everygrad-with-toys";
    write("toy/config.json", R"({"model_type":"toy_lm","vocab_size":3,"hidden_size":8})");
    write("toy/vocab.json", R"({"a":0,"b":1,"c":2})");
    write("toy/merges.txt", "#version: 0.2\n");
    io::save_file({{"model.embed.weight", seeded(1, {3, 8})},
                   {"model.qkv.weight", weights(2, {24, 8}).mul(0.2)},
                   {"model.qkv.bias", zeros(24)},
                   {"output.weight", weights(3, {3, 8}).mul(0.2)},
                   {"output.bias", zeros(3)}},
                  path("toy/model.safetensors"));
    write("text", repeat("abc"));
    write("texts.csv", "text,starts\n" + repeat("aaab,early\nccbc,late\naaba,early\nbccc,late\n", 10));
  }
};

TEST_F(Registries, ANewFamilyIsLoadedFineTunedSavedAndLoadedAgain) {
  const std::string train = "train --text text --from toy --steps 60 --lr 0.05 --sample 0";
  ASSERT_TRUE(run(train + " --lora 0 --out tuned", 0, {"a toy decoder of 267 parameters"}));
  // The text outgrows the model's context of 8 tokens.
  EXPECT_TRUE(run("generate tuned --prompt ab --max-new-tokens 10 --temperature 0", 0, {"abcabcabcabc\n"}));
  EXPECT_TRUE(run("evaluate tuned --text text", 0, {"perplexity: 1.0"}));
  EXPECT_TRUE(run("export tuned --out tuned.onnx", 0));

  ASSERT_TRUE(run(train + " --lora 2 --save-lora adapter", 0, {"training 64 parameters of"}));
  EXPECT_TRUE(run("inspect adapter/adapter_model.safetensors", 0, {"qkv.lora_A.weight", "2 tensors"}));

  program_ = "everygrad";
  EXPECT_TRUE(run("generate toy", 3, {"\"toy_lm\"", "gpt2"}));
  EXPECT_TRUE(run("generate tuned", 3, {"unknown architecture \"toy\""}));
}

TEST_F(Registries, ANewTaskTrainsEvaluatesAndPredictsOnAnyDecoder) {
  ASSERT_TRUE(run("train --text text --context 4 --layers 1 --heads 1 --width 8 --steps 1 --sample 0 --out gpt", 0));
  write("new.csv", "text\ncccb\naaaa\n");
  for (const std::string flags : {"--task toy-classification --from toy", "--task toy-classification --from gpt"}) {
    ASSERT_TRUE(run("train --table texts.csv --target starts --out classifier " + flags, 0,
                    {"on 32 texts", "texts/s", "validation accuracy: 100.0%"}));
    EXPECT_TRUE(run("evaluate classifier --table texts.csv", 0, {"accuracy: 100.0%"}));
    EXPECT_TRUE(run("predict classifier new.csv", 0, {"row,starts,probability\n2,late,", "\n3,early,"}));
  }
  EXPECT_TRUE(run("inspect classifier", 0, {"decoder.transformer.wte.weight", "head.weight", "version: 3"}));
  EXPECT_TRUE(run("generate classifier", 1, {"takes a table"}));
  EXPECT_TRUE(run("export classifier --out classifier.onnx", 1, {"toy-classification", "ONNX"}));
  EXPECT_TRUE(run("train --text text --task toy-classification", 2, {"--table"}));

  program_ = "everygrad";
  EXPECT_TRUE(run("predict classifier new.csv", 3, {"unknown task \"toy-classification\""}));
}

TEST_F(Registries, ATaskOnTextNeedNotGenerate) {
  write("lines", repeat("aaab,early\nccbc,late\n", 20));
  ASSERT_TRUE(run("train --text lines --task toy-lines --from toy --out classifier", 0, {"accuracy: 100.0%"}));
  EXPECT_EQ(read("out").find("sample:"), std::string::npos);
  EXPECT_TRUE(run("evaluate classifier --text lines", 0, {"accuracy: 100.0%"}));
  EXPECT_TRUE(run("predict classifier lines", 0, {"sample,column 2,probability\n1,early,", "\n40,late,"}));
  EXPECT_TRUE(run("generate classifier", 1, {"toy-lines", "does not generate"}));
}

TEST_F(Registries, TheFlagsOfTheBuiltInTasksAreChecked) {
  program_ = "everygrad";
  EXPECT_TRUE(run("train --table texts.csv --target starts --task tabular", 2, {"{classification,regression"}));
  EXPECT_TRUE(run("train --text text --task regression", 2, {"--task", "--table"}));
  EXPECT_TRUE(run("train --table texts.csv --target starts --from toy --context 4", 2, {"--context", "--text"}));
  EXPECT_TRUE(run("train --text text --from toy --freeze", 2, {"--text excludes --freeze"}));
}

}  // namespace
}  // namespace everygrad::testing
