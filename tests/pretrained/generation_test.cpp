// Sampling, texts and chats. architectures_test.cpp compares each family's greedy tokens with those of transformers.
#include "everygrad/everygrad.h"
#include "models/sampling.h"
#include "pretrained/load.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/hub_fixtures.h"

namespace everygrad::testing {
namespace {

constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;

void expect_frequencies(const models::Sampling& sampling, const std::vector<double>& expected) {
  constexpr int kDraws = 4000;
  manual_seed(0);
  const Tensor logits = tensor({0.05F, 0.4F, 0.0F, 0.3F, 0.15F, 0.1F}).log().expand({kDraws, -1});
  const std::vector<int32_t> tokens = models::sample(logits, {}, sampling).to_vector<int32_t>();
  for (size_t token = 0; token < expected.size(); ++token) {
    EXPECT_NEAR(static_cast<double>(std::ranges::count(tokens, token)) / kDraws, expected[token],
                expected[token] > 0 ? 0.03 : 0)
        << token;
  }
}

void expect_every_filter() {
  expect_frequencies({}, {0.05, 0.4, 0, 0.3, 0.15, 0.1});
  expect_frequencies({.top_k = 2}, {0, 4 / 7.0, 0, 3 / 7.0, 0, 0});
  expect_frequencies({.top_p = 0.75}, {0, 40 / 85.0, 0, 30 / 85.0, 15 / 85.0, 0});
  // The nucleus is taken of what top_k leaves.
  expect_frequencies({.top_k = 3, .top_p = 0.8}, {0, 4 / 7.0, 0, 3 / 7.0, 0, 0});
  expect_frequencies({.temperature = 0.5, .top_k = 2}, {0, 16 / 25.0, 0, 9 / 25.0, 0, 0});
  expect_frequencies({.temperature = 1e-20, .top_p = 1e-9}, {0, 1, 0, 0, 0, 0});
}

class LanguageModel : public ::testing::Test {
 protected:
  DefaultDevice use_{shared_device("cpu")};
  io::Files files_ = language_model_files();
  std::shared_ptr<pretrained::Model> model_ = pretrained::load(folder_of(files_)).get();
  io::Tokenizer tokenizer_ = pretrained::tokenizer(folder_of(files_)).get();
  const pretrained::SamplingOptions short_{.max_new_tokens = 12};
};

TEST_F(LanguageModel, SamplesWithEachFilter) { expect_every_filter(); }

#ifdef EVERYGRAD_TEST_WEBGPU
TEST_F(LanguageModel, SamplesAndContinuesTextsOnWebGpu) {
  const std::vector<std::string> expected = model_->generate_text(tokenizer_, {"a", "the tea"}, short_).get();
  const DefaultDevice use(shared_device("webgpu"));
  expect_frequencies({.top_k = 3, .top_p = 0.8}, {0, 4 / 7.0, 0, 3 / 7.0, 0, 0});
  EXPECT_EQ(pretrained::load(folder_of(files_)).get()->generate_text(tokenizer_, {"a", "the tea"}, short_).get(),
            expected);
}
#endif

TEST_F(LanguageModel, ABatchGivesWhatEachPromptGivesAlone) {
  const std::vector<std::string> prompts{"the kettle is on", "", "tea"};
  std::vector<std::string> streamed(3);
  const auto on_text = [&](const std::string& piece, int64_t row) { return !streamed[row].append(piece).empty(); };
  const std::vector<std::string> texts = model_->generate_text(tokenizer_, prompts, short_, {.on_text = on_text}).get();
  EXPECT_EQ(streamed, texts);
  for (size_t i = 0; i < prompts.size(); ++i) {
    EXPECT_FALSE(texts[i].empty());
    EXPECT_EQ(model_->generate_text(tokenizer_, {prompts[i]}, short_).get()[0], texts[i]);
  }
}

TEST_F(LanguageModel, EndsAtAStopStringAnEndTokenOrTheContext) {
  const std::string whole = model_->generate_text(tokenizer_, {"tea"}, short_).get()[0], stop = whole.substr(5, 3);
  std::string streamed;
  const auto on_text = [&](const std::string& piece, int64_t /*row*/) { return !streamed.append(piece).empty(); };
  EXPECT_EQ(model_->generate_text(tokenizer_, {"tea"}, short_, {{"never", stop}, on_text}).get()[0],
            whole.substr(0, whole.find(stop)));
  EXPECT_EQ(streamed, whole.substr(0, whole.find(stop)));

  const Tensor prompt = tensor({5, 6}).unsqueeze(0);
  const auto first = model_->generate(prompt, short_).get()[0][2].item<int64_t>();
  EXPECT_EQ(model_->generate(prompt, {.eos_token_ids = std::vector<int64_t>{0, first}}).get().size(1), 3);
  EXPECT_EQ(model_->generate(prompt, {.max_new_tokens = 1000, .eos_token_ids = std::vector<int64_t>()}).get().size(1),
            160);
  EXPECT_TRUE(throws(kInvalid, {"160", "no room"}, [&] { model_->generate(randint(9, {1, 160})).get(); }));
}

TEST_F(LanguageModel, APromptThatFillsTheContextLeavesTheOthersTheirRoom) {
  const std::vector<std::string> texts =
      model_->generate_text(tokenizer_, {std::string(158, 'a'), "tea"}, short_).get();
  EXPECT_EQ(texts[0].size(), 2);
  EXPECT_EQ(texts[1], model_->generate_text(tokenizer_, {"tea"}, short_).get()[0]);
}

TEST_F(LanguageModel, AChatTakesVariablesAndAPipelineKeepsItsGenerationConfig) {
  files_["chat_template.jinja"] = bytes_from("{{ topic }}");
  files_["generation_config.json"] = bytes_from(R"({"top_k": 7})");
  const tasks::Pipeline pipeline = tasks::load_pipeline(tasks::from_pretrained(folder_of(files_)).get().save().get());
  EXPECT_EQ(pipeline.chat({{"user", "a"}}, {.temperature = 0}, {R"({"topic": "tea"})"}).get(),
            pipeline.generate("tea", {.temperature = 0}).get());
  io::Files saved;
  pipeline.save_pretrained(writer_to(saved)).get();
  EXPECT_EQ(Json::parse(saved.at("generation_config.json")).at("top_k"), 7);
}

TEST_F(LanguageModel, FollowsGenerationConfigOrRefusesIt) {
  const auto text_with = [&](const char* config, const pretrained::SamplingOptions& options) {
    files_["generation_config.json"] = bytes_from(config);
    manual_seed(1);
    return pretrained::load(folder_of(files_)).get()->generate_text(tokenizer_, {"tea"}, options).get()[0];
  };
  const std::string sampled = text_with(R"({"do_sample": true, "temperature": 3})", {});
  EXPECT_EQ(sampled, text_with("{}", {.temperature = 3, .top_k = 50}));
  EXPECT_NE(sampled, text_with(R"({"temperature": 3})", {}));
  EXPECT_TRUE(throws(ErrorKind::format, {"generation_config.json", "num_beams"},
                     [&] { text_with(R"({"num_beams": 4})", {}); }));
}

TEST_F(LanguageModel, APipelineChatsTrainsAndKeepsItsTemplate) {
  const std::vector<io::ChatMessage> messages{{"user", "tea"}};
  const tasks::GenerateOptions greedy{.max_new_tokens = 12, .temperature = 0};
  const tasks::Pipeline base = tasks::from_pretrained(folder_of(files_)).get();
  EXPECT_EQ(base.chat(messages, greedy).get(), model_->chat(tokenizer_, messages, short_).get());

  std::string text;
  for (int i = 0; i < 100; ++i) text += "the tea is hot ";
  const tasks::Job job = tasks::text_job(text, {.base = base, .context = 16, .bits = 8}, {.steps = 20, .lr = 0.02});
  job.trainer()->fit().get();
  const tasks::Pipeline tuned = job.pipeline();
  EXPECT_LT(tuned.evaluate(text).get().at("loss"), base.evaluate(text).get().at("loss"));
  const std::string reply = tuned.chat(messages, greedy).get();
  EXPECT_EQ(tasks::load_pipeline(tuned.save().get()).chat(messages, greedy).get(), reply);
  io::Files saved;
  tuned.save_pretrained(writer_to(saved)).get();
  EXPECT_EQ(tasks::from_pretrained(folder_of(saved)).get().chat(messages, greedy).get(), reply);
}

TEST_F(LanguageModel, AGptThatWasTrainedHereSavesAsAGpt2) {
  const tasks::Pipeline model =
      tasks::text_job(std::string(500, 'a') + "bcd", {.context = 8, .layers = 1, .width = 16}).pipeline();
  io::Files saved;
  model.save_pretrained(writer_to(saved)).get();
  const Tensor tokens = tensor({0, 3, 1}).unsqueeze(0);
  const Tensor logits = pretrained::load(folder_of(saved)).get()->forward(tokens);
  EXPECT_TRUE(allclose(logits, static_cast<models::GPT&>(*model.model()).forward(tokens), 1e-4, 1e-5).get());
  EXPECT_TRUE(throws(kInvalid, {"llama.cpp", "tokenizer"}, [&] { model.save_gguf(writer_to(saved)).get(); }));
}

TEST_F(LanguageModel, AGgufFileHasTheSizeThatItsTypeImplies) {
  Json config = Json::parse(model_->config());
  config.update({{"vocab_size", 400}, {"hidden_size", 32}, {"intermediate_size", 64}, {"head_dim", 8}});
  const auto model = pretrained::build_unsplit(config.dump());
  const io::Tokenizer tokenizer = pretrained::tokenizer(folder_of(tokenizer_files_of(tokenizer_records().at(3)))).get();
  const auto size_as = [&](const char* type) {
    io::Files saved;
    pretrained::save_gguf(*model, tokenizer, writer_to(saved), {type}).get();
    return saved.at("model.gguf").size();
  };
  // Each of two layers has 288 blocks of 32, and the table 400. That keeps 8 bits.
  EXPECT_EQ(size_as("F16") - size_as("Q8_0"), (2 * 288 + 400) * (64 - 34));
  EXPECT_EQ(size_as("Q8_0") - size_as("Q4_0"), 2 * 288 * (34 - 18));
  model->state_dict().at("model.norm.weight").fill_(NAN);
  EXPECT_TRUE(throws(kInvalid, {"output_norm.weight", "NaN"}, [&] { size_as("F16"); }));
}

TEST_F(LanguageModel, WhisperTranscribesAsItsLogitsSay) {
  const Json record = architecture_records("whisper")[0];
  io::Files files = files_of(record);
  files["generation_config.json"] = bytes_from(R"({"is_multilingual": true, "lang_to_id": {"<|en|>": 30, "<|de|>": 31},
    "task_to_id": {"transcribe": 32}, "no_timestamps_token_id": 33, "suppress_tokens": [2]})");
  const auto whisper = pretrained::load(folder_of(files)).get();
  const Tensor features = input_of(record, "input"), text = whisper->generate(features, {}, {.language = "de"}).get();
  ASSERT_EQ(text.shape(), (Shape{2, 20}));
  EXPECT_EQ(text[1].narrow(0, 0, 4).to_vector<int32_t>(), (std::vector{3, 31, 32, 33}));
  const Tensor logits =
      whisper->forward(features, {.decoder_input_ids = text}).masked_fill(arange(37).eq(2), -INFINITY);
  EXPECT_TRUE(equal(logits.argmax(2).narrow(1, 3, 16), text.narrow(1, 4, 16)).get());
  EXPECT_TRUE(whisper->generate(features).get().select(1, 1).sub(30.5).abs().eq(0.5).all().item<bool>());
  EXPECT_TRUE(throws(kInvalid, {"language", "fr"}, [&] { whisper->generate(features, {}, {.language = "fr"}).get(); }));
  Json settings = Json::parse(files.at("generation_config.json"));
  settings["language"] = "German";
  files["generation_config.json"] = bytes_from(settings.dump());
  EXPECT_TRUE(equal(pretrained::load(folder_of(files)).get()->generate(features).get(), text).get());
  EXPECT_TRUE(throws(kInvalid, {"16001", "cut it"}, [&] { whisper->preprocess(zeros(16001)); }));
}

}  // namespace
}  // namespace everygrad::testing
