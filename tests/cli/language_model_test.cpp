// The commands that take a pretrained language model.
#include "support/backends.h"
#include "support/command.h"
#include "support/hub_fixtures.h"

namespace everygrad::testing {
namespace {

class LanguageModelCommand : public Command {
 protected:
  LanguageModelCommand() {
    const DefaultDevice use(shared_device("cpu"));
    for (const auto& [name, bytes] : language_model_files())
      write("llama/" + name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  /// Returns what a command prints, with greedy decoding.
  std::string output_of(const std::string& arguments) {
    EXPECT_TRUE(run(arguments + " --device cpu --temperature 0 --max-new-tokens 9", 0));
    return read("out");
  }
};

TEST_F(LanguageModelCommand, RepliesToAChatHoweverItIsGiven) {
  const std::string reply = output_of("generate llama --system brief --message tea");
  EXPECT_EQ("system: brief\nuser: tea\nassistant:" + reply,
            output_of("generate llama --prompt 'system: brief\nuser: tea\nassistant:'"));
  write("list.json", "\xef\xbb\xbf[{\"role\": \"system\", \"content\": \"brief\"}]\r\n");
  EXPECT_EQ(output_of("generate llama --chat list.json --message tea"), reply);
  write("object.json", R"({"messages": [{"role": "user", "content": "tea"}]})");
  EXPECT_EQ(output_of("generate llama --system brief --chat object.json"), reply);
  EXPECT_EQ(output_of("generate llama --system brief --message tea --stop never --stop '" + reply.substr(3, 2) + "'"),
            reply.substr(0, reply.find(reply.substr(3, 2))) + "\n");

  write("empty.json", R"([{"role": "user", "content": ""}])");
  write("silent.json", R"([{"role": "user"}])");
  EXPECT_EQ(output_of("generate llama --chat silent.json"), output_of("generate llama --chat empty.json"));
  write("bad.json", R"([{"content": "tea"}])");
  EXPECT_TRUE(run("generate llama --chat bad.json", 3, {"bad.json", "role"}));
  EXPECT_TRUE(run("generate llama --prompt a --message b", 2));
}

TEST_F(LanguageModelCommand, AChatRemembersItsTurns) {
  write("typed", "tea\r\n\nmore\n");
  const std::string first = output_of("generate llama --message tea");
  write(
      "so_far.json",
      Json({{{"role", "user"}, {"content", "tea"}}, {{"role", "assistant"}, {"content", first.substr(0, 9)}}}).dump());
  EXPECT_EQ(output_of("chat llama <typed"), first + output_of("generate llama --chat so_far.json --message more"));
  std::filesystem::remove(path("llama/chat_template.jinja"));
  EXPECT_TRUE(run("chat llama </dev/null", 1, {"chat template"}));
}

TEST_F(LanguageModelCommand, FineTunesAndExportsForTransformers) {
  write("text.txt", repeat("the tea is hot "));
  ASSERT_TRUE(run(
      "train --text text.txt --from llama --context 8 --steps 5 --sample 0 --device cpu --out tuned.safetensors", 0));
  ASSERT_TRUE(run("export tuned.safetensors --format transformers --out merged", 0, {"wrote merged"}));
  EXPECT_EQ(output_of("generate merged --message tea"), output_of("generate tuned.safetensors --message tea"));
  EXPECT_TRUE(run("export merged --format transformers --out merged", 1, {"overwrite"}));
  EXPECT_TRUE(run("export merged --out model.gguf", 1, {"llama.cpp", "tokenizer"}));
  EXPECT_FALSE(std::filesystem::exists(path("model.gguf")));
}

}  // namespace
}  // namespace everygrad::testing
