// Tokenizers, adapters and model files. tests/integration/hub holds the real models against PyTorch.
#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using Tokens = std::vector<int64_t>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;
const models::GPTOptions kTiny{.block_size = 12, .vocab_size = 11, .n_layer = 2, .n_head = 2, .n_embd = 8};

TEST(Tokenizer, MergesWithinWordsInTheOrderThatItLearnt) {
  const Scratch folder;
  folder.write("vocab.json", R"({"a":0,"b":1,"Ġ":2,"'":3,"s":4,"1":5,"Ã":6,"©":7,"ab":8,"aa":9,"Ġab":10,"'s":11,"Ã©":12,
                                 "a1":13,"ĠĠ":14,"aÃ©":15,"<|endoftext|>":16})");
  folder.write("merges.txt", "#version: 0.2\r\na b\r\na a\r\nĠ ab\r\n' s\r\nÃ ©\r\na 1\r\nĠ Ġ\r\na Ã©\r\n");
  const io::Tokenizer tokenizer =
      io::load_tokenizer(io::bytes_of(pretrained::tokenizer(io::open_folder(folder.path())).get().to_json()));
  const std::pair<std::string, Tokens> cases[] = {
      {"aab ab", {0, 8, 10}},
      {"aaaaa", {9, 9, 0}},
      {"a1", {0, 5}},
      {"a's", {0, 11}},
      {"a   ab  ", {0, 14, 10, 14}},
      {"aé<|endoftext|>b", {15, 16, 1}},
      {"", {}},
  };
  for (const auto& [text, tokens] : cases) {
    EXPECT_EQ(tokenizer.encode(text), tokens) << text;
    EXPECT_EQ(tokenizer.decode(tokens), text);
  }
  EXPECT_EQ(tokenizer.encode(std::string(200000, 'a')).size(), 100000U);
  EXPECT_EQ(tokenizer.decode({6, 0}), "\ufffda");
  EXPECT_EQ(tokenizer.eos_token_id(), 16);
  EXPECT_TRUE(throws(ErrorKind::out_of_range, {"17"}, [&] { tokenizer.decode({17}); }));
  for (const std::string_view wrong :
       {"{", R"({"model":{"type":"WordPiece"}})", R"({"model":{"merges":[],"vocab":{"a":2000000000}}})"}) {
    EXPECT_TRUE(throws(ErrorKind::format, {"tokenizer"}, [&] { io::load_tokenizer(io::bytes_of(wrong)); }));
  }
}

using Generation = BackendTest;

TEST_P(Generation, KeepingKeysAndValuesChangesNoToken) {
  manual_seed(3);
  models::GPT model(kTiny);
  const NoGradGuard no_grad;
  for (const Tensor& parameter : model.parameters()) parameter.normal_();
  Tensor tokens = randint(11, {2, 3});
  const Tensor written = model.generate(tokens, 14, {.temperature = 0}).get();
  while (tokens.size(1) < written.size(1)) {
    tokens = cat({tokens, model.forward(tokens.index({":", "-12:"})).select(1, -1).argmax(1, true)}, 1);
  }
  EXPECT_EQ(written.to_vector<int32_t>(), tokens.to_vector<int32_t>());
  EXPECT_TRUE(equal(model.generate(tokens.narrow(1, 0, 3), 14, {.top_p = 1e-6}).get(), written).get());
  const Tensor ended =
      model.generate(tokens.index({":1", ":3"}), 14, {.temperature = 0, .eos_token_id = tokens[0][3].item<int64_t>()})
          .get();
  EXPECT_EQ(ended.size(1), 4);
}

INSTANTIATE_TEST_SUITE_P(, Generation, ::testing::ValuesIn(fast_backends()), ::testing::PrintToStringParamName());

TEST(LoRA, TrainsOnlyItsAdaptersWhichAreSavedLoadedAndMerged) {
  manual_seed(0);
  models::GPT model(kTiny), twin(kTiny);
  twin.load_state_dict(model.state_dict());
  const Tensor tokens = randint(11, {4, 6}), plain = model.forward(tokens).detach();
  nn::LoRA lora(model, {.r = 2, .lora_alpha = 4});
  EXPECT_TRUE(equal(model.forward(tokens), plain).get());
  optim::Adam adam(lora.parameters(), {.lr = 0.05});
  for (int step = 0; step < 5; ++step) {
    adam.zero_grad();
    cross_entropy(model.forward(tokens).flatten(0, 1), zeros(24, {DType::int32})).backward();
    adam.step();
  }
  const Tensor adapted = model.forward(tokens).detach();
  EXPECT_FALSE(allclose(adapted, plain, 1e-3, 1e-3).get());
  EXPECT_TRUE(io::save_safetensors(model.state_dict()).get() == io::save_safetensors(twin.state_dict()).get());

  const Scratch folder;
  for (const auto& [name, bytes] : io::save_adapter(lora).get()) io::write_file(folder.path(name), bytes);
  EXPECT_EQ(io::load_file(folder.path("adapter_model.safetensors"))
                .tensors.at("base_model.model.transformer.h.1.attn.c_attn.lora_B.weight")
                .shape(),
            (Shape{24, 2}));
  const io::Adapter saved = io::load_adapter(io::open_folder(folder.path())).get();
  nn::LoRA again(twin, saved.options);
  again.load_adapter_state_dict(saved.state_dict);
  EXPECT_TRUE(equal(twin.forward(tokens), adapted).get());
  EXPECT_TRUE(throws(kInvalid, {"already has an adapter"}, [&] { nn::LoRA{twin}; }));
  again.unload();
  EXPECT_TRUE(equal(twin.forward(tokens), plain).get());
  lora.merge();
  lora.merge();
  EXPECT_TRUE(allclose(model.forward(tokens), adapted, 1e-4, 1e-5).get());
  EXPECT_TRUE(throws(kInvalid, {"\"q_proj\"", "c_attn"}, [&] { nn::LoRA(model, {.target_modules = {"q_proj"}}); }));
}

TEST(LoRA, AnUpdateOfATiedWeightIsMergedOnlyOnceThatIsUntied) {
  nn::Sequential model;
  const nn::Embedding& embedding = model.emplace<nn::Embedding>(5, 4);
  nn::Linear& head = model.emplace<nn::Linear>(4, 5);
  head.weight = embedding.weight;
  nn::LoRA lora(model);
  for (const Tensor& weight : lora.adapter_state_dict().values()) weight.fill_(0.5);
  const Tensor tokens = arange(5), adapted = model.forward(tokens);
  EXPECT_TRUE(throws(kInvalid, {"0.weight", "1.weight", "tied"}, [&] { lora.merge(); }));
  EXPECT_TRUE(throws(kInvalid, {"tied"}, [&] { lora.merged_weights(); }));
  EXPECT_TRUE(equal(model.forward(tokens), adapted).get());
  head.weight = head.weight.clone();
  lora.merge();
  EXPECT_TRUE(allclose(model.forward(tokens), adapted, 1e-4, 1e-4).get());
}

/// Ten red images and ten blue, in turn.
io::LabelledImages colours(const std::vector<std::string>& classes) {
  const Tensor labels = arange(20).remainder(2);
  const Tensor images =
      (one_hot(labels * 2, 3).view({20, 3, 1, 1}) * 200 + randint(50, {20, 3, 8, 8})).to(DType::uint8);
  return {images, labels, classes};
}

TEST(Jobs, AFrozenBaseGetsANewLastLayerAndStaysAsItWas) {
  const tasks::Job first =
      tasks::image_job(colours({"red", "blue"}), {.architecture = "resnet18"}, {.steps = 1, .lr = 0});
  first.trainer()->fit().get();
  const io::Bytes file = first.pipeline().save().get();
  const tasks::Pipeline base = tasks::load_pipeline(file);
  const io::LabelledImages data = colours({"warm", "cold", "other"});
  const tasks::Job job = tasks::image_job(data, {.base = base, .freeze = true}, {.steps = 20});
  EXPECT_EQ(job.trainer()->fit().get().metrics.at("val_accuracy"), 1);
  EXPECT_TRUE(base.save().get() == file);
  const StateDict tuned = job.pipeline().model()->state_dict();
  for (const auto& [name, tensor] : base.model()->state_dict()) {
    EXPECT_EQ(equal(tensor, tuned.at(name)).get(), !name.starts_with("fc.")) << name;
  }
  // Images of another size are fitted.
  const Tensor large = data.images.repeat_interleave(2, 2).repeat_interleave(3, 3);
  EXPECT_EQ(tasks::load_pipeline(job.pipeline().save().get()).predict(large).get().at(1).label, "cold");
}

TEST(Jobs, ATablesGapsCategoriesAndUnitsGoIntoItsModelFile) {
  std::string text = "id,name,size,colour,price\n";
  for (int i = 0; i < 200; ++i) {
    const int size = i * 7 % 50;
    text += concat(i, ",n", i, ",", i % 10 == 3 ? "" : concat(size), i % 3 == 0 ? ",red," : ",blue,",
                   i == 5 ? "" : concat(1e6 + 1000 * (i % 10 == 3 ? 100 : size) + (i % 3 == 0 ? 20000 : 0)), "\n");
  }
  const tasks::Job job = tasks::table_job(io::read_table(io::bytes_of(text)), "price");
  EXPECT_EQ(job.notes().size(), 4U);
  EXPECT_LT(job.trainer()->fit().get().metrics.at("val_mae"), 500);
  const io::Bytes file = job.pipeline().save().get();
  const tasks::Pipeline model = tasks::load_pipeline(file);
  EXPECT_EQ(model.columns(), (std::vector<std::string>{"size", "colour"}));
  const auto answers = model.predict(io::read_table(io::bytes_of("colour;size\nred;10,0\nblue;N/A\n"))).get();
  EXPECT_NEAR(answers.at(0).value, 1030000, 1500);
  EXPECT_NEAR(answers.at(1).value, 1100000, 1500);

  const auto refuses = [&](const std::string& key, const std::string& from, const std::string& to,
                           std::string_view cause) {
    io::TensorFile changed = io::load_safetensors(file);
    changed.metadata[key].replace(changed.metadata[key].find(from), from.size(), to);
    return throws(ErrorKind::format, {cause},
                  [&] { tasks::load_pipeline(io::save_safetensors(changed.tensors, changed.metadata).get()); });
  };
  EXPECT_TRUE(refuses("version", "2", "7", "version 7"));
  EXPECT_TRUE(refuses("format", "model", "checkpoint", "not a model file"));
  EXPECT_TRUE(refuses("model", "tabm", "svm", "svm"));
  EXPECT_TRUE(refuses("model", "\"columns\"", "\"pillars\"", "columns"));
  EXPECT_TRUE(refuses("model", "\"classes\":[]", R"("classes":["a","b"])", "2 classes"));
}

}  // namespace
}  // namespace everygrad::testing
