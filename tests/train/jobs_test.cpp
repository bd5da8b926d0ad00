// Jobs that start from a pretrained model, jobs on recordings and on chats, and their reports.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/hub_fixtures.h"
#include "support/png.h"
#include "support/scratch.h"
#include "support/user_files.h"
#include "tasks/job.h"

namespace everygrad::testing {
namespace {

using Texts = std::vector<std::string>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

class Transfer : public ::testing::Test {
  DefaultDevice use_{shared_device("cpu")};
};

io::Files files_with_letters(const std::string& architecture) {
  io::Files files = files_of(architecture_records(architecture)[0]);
  files["tokenizer.json"] = bytes_from(io::character_tokenizer("abcdefghijklmnopqrstuvwxyz0123456 :?\n").to_json());
  return files;
}

tasks::Pipeline tiny(const std::string& architecture) {
  return tasks::from_pretrained(folder_of(files_with_letters(architecture))).get();
}

tasks::Pipeline saved_and_loaded(const tasks::Job& job) {
  job.trainer()->fit().get();
  return tasks::load_pipeline(job.pipeline().save().get());
}

io::Table table(const std::string& text) { return io::read_table(io::bytes_of(text)); }

/// Texts of many lengths. Their class is which letters they have, and their score how many of one.
io::Table messages() {
  std::string text = "message,age,kind,score\n";
  for (int i = 0; i < 90; ++i) {
    text += concat(std::string(1 + i % 7, "abc"[i % 3]), " ", std::string(1 + i % 5, "xyz"[i % 3]), ",", i % 11, ",",
                   Texts{"first", "second", "third"}[i % 3], ",", 1000 + 10 * (i % 3), ".5\n");
  }
  return table(text);
}

TEST_F(Transfer, EachTextEncoderLearnsClassesFrozenTunedOrWithAdapters) {
  for (const char* architecture : {"bert", "distilbert", "mpnet", "modernbert"}) {
    const tasks::Pipeline base = tiny(architecture);
    const io::Bytes before = base.save().get();
    const tasks::TableJobOptions ways[] = {
        {.base = base, .freeze = true}, {.base = base}, {.base = base, .lora_rank = 2}};
    for (const tasks::TableJobOptions& way : std::span(ways).first(architecture == Texts{"bert"}[0] ? 3 : 1)) {
      const tasks::Job job = tasks::table_job(messages(), "kind", way);
      const tasks::Pipeline model = saved_and_loaded(job);
      EXPECT_GT(job.report().get().metrics.at("accuracy"), 0.8) << architecture;
      EXPECT_EQ(model.columns(), Texts{"message"});
      // A batch is sorted by length, and a text that is too long is cut.
      const auto answers = model.predict(table(concat("message\nccccccc zz\na x\n", std::string(99, 'b'), "\n"))).get();
      EXPECT_EQ(answers.at(0).label + answers.at(1).label, "thirdfirst") << architecture;
    }
    EXPECT_TRUE(base.save().get() == before);
  }
}

TEST_F(Transfer, AnEncoderPredictsNumbersInTheirOwnUnits) {
  const tasks::Job job =
      tasks::table_job(messages(), "score", {.ignore = {"kind"}, .base = tiny("bert"), .freeze = true});
  EXPECT_LT(saved_and_loaded(job).evaluate(messages()).get().at("mae"), 3);
  EXPECT_NEAR(job.report().get().baseline.at("mae"), 7, 2);
}

TEST_F(Transfer, VectorsDoNotDependOnTheBatchOrOnTheHead) {
  const tasks::Pipeline base = tiny("bert");
  const Tensor together = base.embed(Texts{"a long text of many letters", "ab", ""}).get();
  EXPECT_EQ(together.shape(), (Shape{3, 16}));
  const auto headless = pretrained::load(folder_of(files_with_letters("bert")), {.num_labels = 0}).get();
  const Tensor tokens =
      pretrained::tokenizer(folder_of(files_with_letters("bert"))).get().encode_batch({"ab"}).input_ids;
  EXPECT_TRUE(allclose(together[1], headless->embed(tokens)[0], 1e-4, 1e-5).get());
  EXPECT_EQ(base.predict(table("words\nab\n")).get().at(0).probabilities.size(), 3U);
  EXPECT_TRUE(
      throws(kInvalid, {"encoder of text"}, [] { tasks::table_job(messages(), "kind", {.base = tiny("llama")}); }));
}

/// Red and blue pictures, and one that is damaged.
void write_pictures(const Scratch& folder) {
  for (int i = 0; i < 40; ++i) {
    const auto pixel = [&](int y, int x) { return std::vector{i % 2 * 150 + (i * x) % 90, y * 9, (1 - i % 2) * 200}; };
    folder.write(concat(i % 2 ? "red/" : "blue/", i, ".png"), png(9 + i % 3, 10, pixel));
  }
  folder.write("red/cut.png", "\x89PNG\r\n\x1a\n");
}

io::LabelledImages pictures_for(const tasks::Pipeline& base, const Scratch& folder,
                                std::optional<int64_t> max_bytes = {}) {
  return io::read_images(io::open_folder(folder.path()), {.size = base.image_options().size, .max_bytes = max_bytes})
      .get();
}

TEST_F(Transfer, EachVisionFamilyLearnsAndFineTuningDoesNoWorseThanItsProbe) {
  const Scratch folder;
  write_pictures(folder);
  for (const char* architecture : {"vit", "dinov2", "resnet"}) {
    const tasks::Pipeline base = tiny(architecture);
    const io::LabelledImages data = pictures_for(base, folder);
    const tasks::Job frozen = tasks::image_job(data, {.base = base, .freeze = true}),
                     tuned = tasks::image_job(data, {.base = base});
    EXPECT_EQ(saved_and_loaded(frozen).evaluate(data).get().at("accuracy"), 1) << architecture;
    EXPECT_EQ(saved_and_loaded(tuned).evaluate(data).get().at("accuracy"), 1) << architecture;
    EXPECT_LE(tuned.report().get().metrics.at("loss"), frozen.report().get().metrics.at("loss") + 1e-5);
    EXPECT_NE(frozen.notes().at(1).find("red/cut.png"), std::string::npos);
    EXPECT_TRUE(allclose(base.embed(data.images).get(), frozen.pipeline().embed(data.images).get()).get());
  }
}

TEST_F(Transfer, PicturesThatStayInTheirFilesGiveTheSameModel) {
  const Scratch folder;
  write_pictures(folder);
  const tasks::Pipeline base = tiny("vit");
  const io::LabelledImages held = pictures_for(base, folder), streamed = pictures_for(base, folder, 1000);
  EXPECT_EQ(streamed.images.size(0), 0);
  for (const tasks::ImageJobOptions& options : {tasks::ImageJobOptions{.base = base, .freeze = true}, {}}) {
    const tasks::Pipeline model = saved_and_loaded(tasks::image_job(streamed, options, {.steps = 5}));
    EXPECT_TRUE(model.save().get() == saved_and_loaded(tasks::image_job(held, options, {.steps = 5})).save().get());
    EXPECT_EQ(model.evaluate(streamed).get(), model.evaluate(held).get());
  }
}

TEST_F(Transfer, ARunThatStopsInAnyStageEndsWithTheSameModelAndReport) {
  const tasks::Pipeline base = tiny("bert");
  const std::function<tasks::Job()> makers[] = {
      [&] { return tasks::table_job(messages(), "kind", {.base = base, .freeze = true}); },
      [&] { return tasks::table_job(messages(), "kind", {.base = base}, {.steps = 3, .refit = true}); },
      [&] { return tasks::table_job(messages(), "kind", {.ignore = {"message"}}, {.steps = 9, .refit = true}); }};
  for (const auto& make : makers) {
    const tasks::Job whole = make();
    std::map<std::string, io::Bytes> checkpoints;
    while (!whole.trainer()->done()) {
      for (const train::Event& event : whole.trainer()->advance().get()) {
        if (event.type == "stage") checkpoints[event.name] = whole.trainer()->save_checkpoint().get();
      }
    }
    EXPECT_GE(checkpoints.size(), 2U);
    checkpoints["finished"] = whole.trainer()->save_checkpoint().get();
    for (const auto& [stage, checkpoint] : checkpoints) {
      const tasks::Job resumed = make();
      resumed.trainer()->load_checkpoint(checkpoint);
      resumed.trainer()->fit().get();
      EXPECT_TRUE(resumed.pipeline().save().get() == whole.pipeline().save().get()) << stage;
      EXPECT_EQ(resumed.report().get().metrics, whole.report().get().metrics) << stage;
    }
  }
}

TEST_F(Transfer, RecordingsAreLearntFromNothingOrFromWhisper) {
  const Scratch folder;
  for (int i = 0; i < 24; ++i)
    folder.write(concat(i % 2 ? "high/" : "low/", i, ".wav"),
                 tone((i % 2 ? 2500 : 300) + 7 * i, 0.2 + 0.005 * i, i % 3 ? 8000 : 22050));
  const io::LabelledAudio sounds = io::read_audio(io::open_folder(folder.path())).get();
  const tasks::Pipeline whisper = tiny("whisper");
  // The tone is the loudest part of a long recording.
  const Tensor late = pad(io::decode_audio(io::bytes_of(tone(2600))).get(), {40'000, 3000});
  for (const tasks::AudioJobOptions& options : {tasks::AudioJobOptions{}, {whisper, true}, {whisper}}) {
    const tasks::Pipeline model = saved_and_loaded(tasks::audio_job(sounds, options, {.steps = 30}));
    EXPECT_EQ(model.evaluate(sounds).get().at("accuracy"), 1);
    EXPECT_EQ(model.predict(late).get().at(0).label, "high");
  }

  const Tensor second = io::decode_audio(io::bytes_of(tone(500, 1))).get();
  const auto model = pretrained::load(folder_of(files_with_letters("whisper"))).get();
  const std::string text = pretrained::tokenizer(folder_of(files_with_letters("whisper")))
                               .get()
                               .decode(model->generate(model->preprocess(second)).get().to_vector<int64_t>());
  const std::string transcript = whisper.predict(second).get().at(0).label;
  EXPECT_TRUE(!transcript.empty() && text.find(transcript) != text.npos) << text;
  EXPECT_GT(whisper.predict(second.repeat(3)).get().at(0).label.size(), 2 * transcript.size());
  EXPECT_EQ(whisper.predict(zeros(30'000)).get().at(0).label, "");
  EXPECT_EQ(whisper.embed(second).get().shape(), (Shape{1, 16}));
}

using ChatJobs = Transfer;

io::Folder chat_model() {
  io::Files files = language_model_files();
  files["chat_template.jinja"] = bytes_from(
      "{% for m in messages %}{{ m.role[0] }}:{{ m.content }}\n{% endfor %}{% if add_generation_prompt %}a:{% endif "
      "%}");
  return folder_of(files);
}

io::Chats chats_of(const char* answers) {
  std::string lines;
  for (int i = 0; i < 20; ++i)
    lines += concat(R"({"prompt": ")", std::string(1 + 2 * i, "qrs"[i % 3]), "\", ", answers, "}\n");
  return io::read_chats(io::bytes_of(lines));
}

TEST_F(ChatJobs, TheLossIsThatOfTheAssistantsTokens) {
  const tasks::Pipeline base = tasks::from_pretrained(chat_model()).get();
  const io::Tokenizer tokenizer = pretrained::tokenizer(chat_model()).get();
  const auto model = pretrained::load(chat_model()).get();
  double sum = 0, count = 0;
  for (const Texts& turns : {Texts{"why", "so"}, Texts{"a much longer question", "and its answer"}}) {
    const io::EncodedChat chat = tokenizer.encode_chat({{"user", turns[0]}, {"assistant", turns[1]}});
    const Tensor tokens = tensor(chat.input_ids, {1, std::ssize(chat.input_ids)});
    const Tensor counts = tensor(chat.assistant_mask, tokens.shape());
    sum += (model->loss(tokens, where(counts.eq(1), tokens, -100)) * counts.sum()).item<double>();
    count += counts.sum().item<double>();
  }
  const io::Chats chats = io::read_chats(io::bytes_of(
      R"({"prompt": "why", "completion": "so"} {"instruction": "a much longer question", "output": "and its answer"})"));
  EXPECT_NEAR(base.evaluate(chats).get().at("loss"), sum / count, 1e-4);
}

TEST_F(ChatJobs, LearnTheAnswersWhichTheAdaptersAloneCarry) {
  const io::Chats chats = chats_of(R"("completion": "yes")");
  const tasks::Pipeline base = tasks::load_for_chats(chat_model(), chats).get();
  const tasks::Job job = tasks::chat_job(chats, base, {.context = 40}, {.steps = 60, .lr = 0.02});
  EXPECT_NE(job.notes().at(1).find("left out 2 chats"), std::string::npos) << job.notes().at(1);
  const tasks::Pipeline merged = saved_and_loaded(job);
  const tasks::Answer answer = job.report().get().answers.at(0);
  EXPECT_TRUE(answer.after.starts_with("yes") && !answer.before.starts_with("yes")) << answer.after;
  const tasks::Pipeline adapted = base.with_adapter(folder_of(job.pipeline().save_adapter().get())).get();
  EXPECT_NEAR(adapted.evaluate(chats).get().at("loss"), merged.evaluate(chats).get().at("loss"), 1e-3);
  EXPECT_GT(base.evaluate(chats).get().at("loss"), merged.evaluate(chats).get().at("loss") + 0.5);
}

TEST_F(ChatJobs, PairsTrainByDpo) {
  const io::Chats pairs = chats_of(R"("chosen": "yes", "rejected": "never")");
  const tasks::Pipeline base = tasks::from_pretrained(chat_model()).get();
  const tasks::Job job = tasks::chat_job(pairs, base, {}, {.steps = 10, .lr = 0.01});
  const train::Summary summary = job.trainer()->fit().get();
  EXPECT_NEAR(summary.history.at(0).at("val_loss"), std::log(2), 1e-4);
  EXPECT_EQ(summary.metrics.at("val_preference_accuracy"), 1);

  // The loss of one pair, from the plain losses of its two answers.
  const auto gain = [&](const std::string& answer) {
    const io::Chats one = io::read_chats(io::bytes_of(concat(R"({"prompt": "q", "completion": ")", answer, "\"}")));
    const std::vector<int64_t> mask =
        pretrained::tokenizer(chat_model()).get().encode_chat({{"user", "q"}, {"assistant", answer}}).assistant_mask;
    return static_cast<double>(std::ranges::count(mask, 1)) *
           (base.evaluate(one).get().at("loss") - job.pipeline().evaluate(one).get().at("loss"));
  };
  const io::Chats pair = io::read_chats(io::bytes_of(R"({"prompt": "q", "chosen": "yes", "rejected": "never"})"));
  EXPECT_NEAR(job.pipeline().evaluate(pair).get().at("loss"),
              std::log1p(std::exp(-0.1 * (gain("yes") - gain("never")))), 1e-4);
  EXPECT_TRUE(throws(kInvalid, {"adapters"}, [&] { tasks::chat_job(pairs, base, {.lora_rank = 0}); }));
}

TEST_F(ChatJobs, TheBaseShrinksToFitOrIsRefusedBeforeItsWeightsAreRead) {
  const io::Chats chats = chats_of(R"("completion": "yes")");
  const auto load_with = [&](const io::Folder& folder, uint64_t bytes, const tasks::ChatJobOptions& options = {}) {
    const DefaultDevice small(Device::open({.kind = DeviceKind::cpu, .memory_budget = bytes}));
    return tasks::load_for_chats(folder, chats, options).get();
  };
  // It has 1.2 billion parameters, and no file of weights or tokenizer.
  const io::Folder large = folder_of({{"config.json", bytes_from(R"({"model_type": "llama", "hidden_size": 2048,
      "intermediate_size": 8192, "num_hidden_layers": 16, "num_attention_heads": 32, "vocab_size": 32000})")}});
  constexpr ErrorKind kMemory = ErrorKind::out_of_memory;
  EXPECT_TRUE(throws(kMemory, {"in 4 bits", "million parameters would fit"}, [&] { load_with(large, 800'000'000); }));
  EXPECT_TRUE(
      throws(kMemory, {"in 8 bits", "would fit in 4 bits"}, [&] { load_with(large, 1'400'000'000, {.bits = 8}); }));
  EXPECT_TRUE(throws(kMemory, {"adapters"}, [&] { load_with(large, 8'000'000'000, {.lora_rank = 0}); }));
  EXPECT_TRUE(throws(ErrorKind::io, {"tokenizer"}, [&] { load_with(large, 1'400'000'000); }));

  const tasks::Job job =
      tasks::chat_job(chats, load_with(chat_model(), 1 << 30, {.bits = 4, .dtype = DType::bfloat16}), {}, {.steps = 2});
  EXPECT_EQ(job.impl().settings.at("bits") + job.impl().settings.at("precision"), "4bfloat16");
}

TEST_F(Transfer, AReportHasTheBaselineTheConfusionsAndTheColumnsThatMatter) {
  std::string rows = "noise,size,<i>kind\n";
  for (int i = 0; i < 300; ++i) rows += concat(i * 37 % 11, ",", i % 30, ",", i % 30 < 20 ? "<b>small" : "large", "\n");
  const tasks::Pipeline model = saved_and_loaded(tasks::table_job(table(rows), "<i>kind", {}, {.steps = 300}));
  const tasks::Report report =
      model.report(table("noise,size,<i>kind\n1,2,<b>small\n2,28,large\n3,29,<b>small\n4,3,<b>small\n5,25,<b>small\n"))
          .get();
  EXPECT_EQ(report.metrics.at("accuracy"), 0.6);
  EXPECT_EQ(report.baseline.at("accuracy"), 0.8);
  EXPECT_NEAR(report.baseline.at("loss"), -0.8 * std::log(0.8) - 0.2 * std::log(0.2), 1e-5);
  EXPECT_EQ(concat(report.classes.at(0).name, report.classes[0].count, " ", report.classes[0].recall), "<b>small4 0.5");
  EXPECT_EQ(concat(report.confusions.at(0).predicted, report.confusions[0].count), "large2");
  EXPECT_EQ(report.mistakes.size(), 2U);
  EXPECT_EQ(report.mistakes.at(0).source + " " + report.mistakes[0].text, "row 4 noise: 3; size: 29");
  EXPECT_EQ(model.report(table(rows)).get().columns.at(0).column, "size");
  const std::string page = tasks::report_html(report);
  EXPECT_NE(page.find("&#60;b&#62;small"), page.npos);
  EXPECT_EQ(page.find("<b>small"), page.npos);
}

}  // namespace
}  // namespace everygrad::testing
