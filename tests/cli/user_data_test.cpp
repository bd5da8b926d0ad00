// The commands on recordings, chats, workbooks and encoders.
#include "everygrad/ops.h"
#include "support/backends.h"
#include "support/command.h"
#include "support/hub_fixtures.h"
#include "support/user_files.h"

namespace everygrad::testing {
namespace {

class UserData : public Command {
 protected:
  void write_model(const std::string& folder, const io::Files& files) {
    for (const auto& [name, bytes] : files) write(concat(folder, "/", name), std::string(io::as_text(bytes)));
  }

  double loss_of(const std::string& model) {
    EXPECT_TRUE(run("evaluate " + model + " --chat chats.jsonl --json --device cpu", 0));
    return Json::parse(read("out")).at("metrics").at("loss");
  }

 private:
  DefaultDevice use_{shared_device("cpu")};
};

TEST_F(UserData, AFlagsNegativeFormTurnsItOffAndTheLastOneCounts) {
  std::string table = "x,y\n";
  for (int i = 0; i < 40; ++i) table += concat(i % 7, ".5,", i % 7 < 3 ? "low" : "high", "\n");
  write("table.csv", table);
  for (const auto& [flags, refits] :
       {std::pair{"--no-refit", false}, {"--refit --no-refit", false}, {"--no-refit --refit", true}}) {
    ASSERT_TRUE(run(concat("train --table table.csv --target y --steps 4 --json ", flags), 0));
    EXPECT_EQ(read("out").find(R"("is_before_refit":true)") != std::string::npos, refits) << flags;
  }
}

TEST_F(UserData, RecordingsTrainAndABadOneStopsNothing) {
  for (int i = 0; i < 12; ++i)
    write(concat("sounds/", i % 2 ? "high/" : "low/", i, ".wav"), tone((i % 2 ? 2500 : 300) + i));
  write("sounds/low/bad.wav", "RIFF");
  ASSERT_TRUE(run("train --audio sounds --steps 30 --refit --report report.html", 0,
                  {"left out sounds/low/bad.wav", "accuracy: 100.0%\n  baseline: ", "before it had seen the"}));
  EXPECT_NE(read("report.html").find("<polyline"), std::string::npos);
  EXPECT_TRUE(run("evaluate model.safetensors --audio sounds", 0, {"test accuracy: 100.0%", "100.0% of 6 \"low\""}));
  EXPECT_TRUE(
      run("predict model.safetensors sounds", 0, {"file,class,probability\nsounds/high/1.wav,high,", "bad.wav"}));
  EXPECT_TRUE(run("predict model.safetensors sounds/low/bad.wav sounds/low/0.wav", 3, {"0.wav,low,"}));
  EXPECT_TRUE(run("train --audio sounds --report sounds/low/0.wav", 1, {".html"}));
}

TEST_F(UserData, ChatsGiveAdaptersThatServeAsAModel) {
  io::Files files = language_model_files();
  files["chat_template.jinja"] = bytes_from(
      "{% for m in messages %}{{ m.role[0] }}:{{ m.content }}\n{% endfor %}{% if add_generation_prompt %}a:{% endif "
      "%}");
  write_model("llama", files);
  write("chats.jsonl", repeat("{\"instruction\": \"tea\", \"output\": \"hot\"}\n", 10));
  const std::string train = "train --chat chats.jsonl --from llama --steps 40 --lr 0.02 --device cpu";
  ASSERT_TRUE(run(train, 0, {"message: tea\nbefore: ", "\nafter: hot", "saved the adapters to model-lora"}));
  const double merged = loss_of("model.safetensors");
  EXPECT_LT(merged, loss_of("llama") - 0.5);
  EXPECT_NEAR(loss_of("model-lora"), merged, 1e-3);
  EXPECT_NEAR(loss_of("llama --lora model-lora"), merged, 1e-3);
  EXPECT_TRUE(run("generate model-lora --message tea --temperature 0 --max-new-tokens 3", 0, {"hot\n"}));

  const std::string first = read("model-lora/adapter_model.safetensors");
  ASSERT_TRUE(run(train + " --bits 4", 0, {"moved the earlier model-lora to model-lora.1", "serves as a model"}));
  EXPECT_TRUE(read("model-lora.1/adapter_model.safetensors") == first);
  EXPECT_NEAR(loss_of("model.safetensors"), merged, 1e-9);

  EXPECT_TRUE(run("train --text chats.jsonl --from someone/absent", 3, {"chats.jsonl", "--chat"}));
  EXPECT_TRUE(run("train --chat chats.jsonl", 2, {"--from"}));
  EXPECT_TRUE(run(train + " --out chats.jsonl", 1, {"overwrite the data"}));
}

TEST_F(UserData, AnEncoderEmbedsAndClassifiesLinesOrAColumn) {
  io::Files files = files_of(architecture_records("bert")[0]);
  files["tokenizer.json"] = language_model_files().at("tokenizer.json");
  write_model("bert", files);
  write("rows.jsonl",
        repeat("{\"text\": \"aa xx\", \"label\": \"one\"}\n{\"text\": \"bbb y\", \"label\": \"two\"}\n", 10));
  write("lines.txt", "aa xx\r\n\r\nbbb y");
  ASSERT_TRUE(run("embed bert lines.txt", 0, {"row,0,1,", ",15\n1,", "\n3,"}));
  ASSERT_TRUE(run("embed bert lines.txt --out lines.npy", 0, {"[2, 16]"}));
  ASSERT_TRUE(run("embed bert rows.jsonl --column text --out rows.npy", 0, {"[20, 16]"}));
  const auto vectors = [&](const char* name) { return io::load_file(path(name)).tensors.values()[0].narrow(0, 0, 2); };
  EXPECT_TRUE(allclose(vectors("lines.npy"), vectors("rows.npy"), 1e-4, 1e-5).get());

  ASSERT_TRUE(run("train --table rows.jsonl --target label --from bert --freeze", 0,
                  {"computing features", "accuracy: 100.0%"}));
  EXPECT_TRUE(run("predict model.safetensors lines.txt", 0, {"row,label,probability\n1,one,", "\n3,two,"}));
  EXPECT_TRUE(run("train --table rows.jsonl --target label --from bert --lora 2 --save-lora a", 2, {"--save-lora"}));
}

TEST_F(UserData, AWorkbookTrainsAndItsLatestRowsAreHeldOut) {
  std::string rows = R"(<row><c t="str"><v>day</v></c><c t="str"><v>sales</v></c></row>)";
  for (int i = 0; i < 50; ++i)
    rows += concat(R"(<row><c s="1"><v>)", 44000 + i, "</v></c><c><v>", i % 7, ".5</v></c></row>");
  write("sales.xlsx", workbook(rows));
  EXPECT_TRUE(
      run("train --table sales.xlsx --target sales --split-by day --steps 5", 0, {"the 10 latest rows", "weekday"}));
}

}  // namespace
}  // namespace everygrad::testing
