// Checkpoints as people have them: in shards, under older keys, with other heads, quantized, and damaged.
#include "everygrad/everygrad.h"
#include "graph/debug_device.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/hub_fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

constexpr ErrorKind kFormat = ErrorKind::format, kInvalid = ErrorKind::invalid_argument;
constexpr const char* kUp = "model.layers.1.mlp.up_proj.weight";

/// A fixture's files, for a test to change.
struct Checkpoint {
  explicit Checkpoint(const std::string& name, size_t index = 0) : record(architecture_records(name).at(index)) {}

  io::Files files() const {
    io::Files all = others;
    all["config.json"] = bytes_from(config.dump());
    if (!tensors.empty()) all["model.safetensors"] = io::save_safetensors(tensors).get();
    return all;
  }

  std::shared_ptr<pretrained::Model> load(const pretrained::LoadModelOptions& options = {}) const {
    return pretrained::load(folder_of(files()), options).get();
  }

  /// Gives each tensor a new key, or with "" drops it.
  void rename(const std::function<std::string(std::string)>& new_key) {
    for (const auto& [key, tensor] : std::exchange(tensors, {})) {
      if (const std::string own = new_key(key); !own.empty()) tensors.set(own, tensor);
    }
  }

  void split_into_shards() {
    StateDict shards[2];
    Json index;
    for (const auto& [key, tensor] : std::exchange(tensors, {})) {
      const bool is_second = key.find("layers.1") != key.npos;
      shards[is_second ? 1 : 0].set(key, tensor);
      index["weight_map"][key] = is_second ? "second.safetensors" : "first.safetensors";
    }
    others["first.safetensors"] = io::save_safetensors(shards[0]).get();
    others["second.safetensors"] = io::save_safetensors(shards[1]).get();
    others["model.safetensors.index.json"] = bytes_from(index.dump());
  }

  ::testing::AssertionResult gives_its_output() const {
    return matches(output_for(*load(), record), record.at("output"), 1e-3);
  }

  Json record, config = record.at("config");
  StateDict tensors = weights_of(record);
  io::Files others;
};

class Loading : public ::testing::Test {
 protected:
  DefaultDevice use_{shared_device("cpu")};
};

TEST_F(Loading, ReadsShardsAndNamesADamagedOne) {
  Checkpoint llama("llama");
  llama.split_into_shards();
  EXPECT_TRUE(llama.gives_its_output());
  llama.others.at("second.safetensors").pop_back();
  EXPECT_TRUE(throws(kFormat, {"tiny/second.safetensors", "cut short", "\"model.layers.1."}, [&] { llama.load(); }));
  llama.others.at("second.safetensors") = llama.others.at("first.safetensors");
  EXPECT_TRUE(throws(kFormat, {"tiny/second.safetensors", "lacks \"model.layers.1."}, [&] { llama.load(); }));
  llama.others.at("second.safetensors") = bytes_from("version https://git-lfs.github.com/spec/v1");
  EXPECT_TRUE(throws(kFormat, {"tiny/second.safetensors", "Git LFS"}, [&] { llama.load(); }));
  llama.others.erase("second.safetensors");
  EXPECT_TRUE(throws(ErrorKind::io, {"no file second.safetensors"}, [&] { llama.load(); }));
  llama.others.at("model.safetensors.index.json") = bytes_from(R"({"weight_map": {"a": "../other"}})");
  EXPECT_TRUE(throws(kFormat, {"index.json", "own folder"}, [&] { llama.load(); }));
}

TEST_F(Loading, NamesTheFileAndTheTensorThatDoNotFit) {
  const auto refuses = [](std::initializer_list<std::string_view> words,
                          const std::function<void(Checkpoint&)>& change) {
    Checkpoint llama("llama");
    change(llama);
    return throws(kFormat, words, [&] { llama.load(); });
  };
  EXPECT_TRUE(refuses({"model.safetensors", "lacks", kUp},
                      [](Checkpoint& c) { c.rename([](const std::string& key) { return key == kUp ? "" : key; }); }));
  EXPECT_TRUE(refuses({"model.safetensors", kUp, "[3, 3]", "[24, 16]"},
                      [](Checkpoint& c) { c.tensors.set(kUp, ones({3, 3})); }));
  EXPECT_TRUE(refuses({kUp, "int32"}, [](Checkpoint& c) { c.tensors.set(kUp, ones({24, 16}, {DType::int32})); }));
  EXPECT_TRUE(
      refuses({"model.safetensors", "model.layers.1."}, [](Checkpoint& c) { c.config["num_hidden_layers"] = 1; }));
  EXPECT_TRUE(
      refuses({"up_proj.bias"}, [](Checkpoint& c) { c.tensors.set("model.layers.0.mlp.up_proj.bias", ones(24)); }));
  EXPECT_TRUE(refuses({"config.json", "rope_type", "yarn"},
                      [](Checkpoint& c) { c.config["rope_parameters"]["rope_type"] = "yarn"; }));
  EXPECT_TRUE(refuses({"config.json", "hidden_act", "mish"}, [](Checkpoint& c) { c.config["hidden_act"] = "mish"; }));
  EXPECT_TRUE(refuses({"config.json", "quantization_config"},
                      [](Checkpoint& c) { c.config["quantization_config"]["quant_method"] = "gptq"; }));
  EXPECT_TRUE(refuses({"config.json", "mamba", "llama"}, [](Checkpoint& c) { c.config["model_type"] = "mamba"; }));
  EXPECT_TRUE(refuses({"config.json", "hidden_size"}, [](Checkpoint& c) { c.config["hidden_size"] = "wide"; }));
}

TEST_F(Loading, RefusesAWeightThatOverflowsFloat16) {
  Checkpoint llama("llama");
  llama.tensors.set(kUp, full({24, 16}, 1e6));
  EXPECT_TRUE(throws(kInvalid, {"model.safetensors", kUp, "65504"}, [&] { llama.load({.dtype = DType::float16}); }));
}

TEST_F(Loading, TakesOlderKeysAndSkipsOtherHeads) {
  Checkpoint bert("bert", 1);
  bert.rename([](std::string key) {
    if (key.ends_with("LayerNorm.weight")) key.replace(key.rfind('.'), key.npos, ".gamma");
    if (key.ends_with("LayerNorm.bias")) key.replace(key.rfind('.'), key.npos, ".beta");
    return key.starts_with("pooler") ? "" : "bert." + key;
  });
  bert.tensors.set("bert.embeddings.position_ids", arange(40));
  bert.tensors.set("cls.predictions.bias", ones(37));
  bert.config["architectures"] = {"BertForMaskedLM"};
  EXPECT_TRUE(bert.gives_its_output());
}

TEST_F(Loading, TakesOlderFieldsForRope) {
  Checkpoint llama("llama", 1);
  llama.config["rope_scaling"] = llama.config.at("rope_parameters");
  llama.config["rope_theta"] = llama.config.at("rope_parameters").at("rope_theta");
  llama.config.at("rope_scaling").erase("rope_theta");
  llama.config.erase("rope_parameters");
  EXPECT_TRUE(llama.gives_its_output());
}

TEST_F(Loading, TakesTheTextModelOfAMultimodalGemma) {
  Checkpoint gemma("gemma3");
  gemma.config = {
      {"model_type", "gemma3"}, {"architectures", {"Gemma3ForConditionalGeneration"}}, {"text_config", gemma.config}};
  gemma.rename([](const std::string& key) { return "language_model." + key; });
  gemma.tensors.set("vision_tower.head.weight", ones(2));
  EXPECT_TRUE(gemma.gives_its_output());
}

TEST_F(Loading, TiesTheHeadOnlyIfItsTensorIsTheSame) {
  Checkpoint llama("llama");
  const Tensor table = llama.tensors.at("model.embed_tokens.weight");
  llama.tensors.set("lm_head.weight", table.clone());
  EXPECT_FALSE(llama.load()->named_parameters().contains("lm_head.weight"));
  const Tensor tied = output_for(*llama.load(), llama.record);
  llama.tensors.set("lm_head.weight", table * 2);
  const auto untied = llama.load();
  EXPECT_TRUE(allclose(output_for(*untied, llama.record), tied * 2).get());
  EXPECT_EQ(Json::parse(untied->config()).at("tie_word_embeddings"), false);
}

TEST_F(Loading, GivesAnEncoderANewHeadThatLoRATrainsAndSaves) {
  const Checkpoint bert("bert");
  EXPECT_EQ(bert.load()->labels(), (std::vector<std::string>{"LABEL_0", "LABEL_1", "LABEL_2"}));
  EXPECT_EQ(output_for(*bert.load({.num_labels = 0}), bert.record).shape(), (Shape{2, 11, 16}));
  EXPECT_EQ(output_for(*bert.load({.num_labels = 5, .token_classification = true}), bert.record).shape(),
            (Shape{2, 11, 5}));
  const auto model = bert.load({.bits = 4, .num_labels = 7});
  const nn::LoRA lora(*model, {.target_modules = {"query"}});
  EXPECT_TRUE(model->named_parameters().at("classifier.weight").requires_grad());
  EXPECT_TRUE(lora.adapter_state_dict().contains("classifier.bias"));
  io::Files saved;
  pretrained::save(*model, writer_to(saved)).get();
  EXPECT_EQ(pretrained::load(folder_of(saved)).get()->labels().size(), 7);
}

TEST_F(Loading, AVisionTransformersAdapterHasTheNamesOfPeft) {
  const auto model = Checkpoint("vit").load();
  nn::LoRA lora(*model, {.target_modules = {"layer.1.attention.attention.query"}});
  EXPECT_EQ(lora.options().target_modules, std::vector<std::string>{"vit.layers.1.attention.q_proj"});
  const std::string older = "vit.encoder.layer.1.attention.attention.query";
  lora.load_adapter_state_dict({{older + ".lora_A.weight", ones({8, 16})}, {older + ".lora_B.weight", ones({16, 8})}});
  EXPECT_EQ(lora.adapter_state_dict().at("vit.layers.1.attention.q_proj.lora_B.weight").sum().item<double>(), 128);
  EXPECT_TRUE(lora.merged_weights().contains(older + ".weight"));
}

TEST_F(Loading, ReadsWeightsThatAreStoredInFourBits) {
  Checkpoint llama("llama");
  const auto quantized = llama.load({.bits = 4});
  llama.tensors = quantized->named_parameters();
  llama.config["quantization_config"] = {
      {"quant_method", "bitsandbytes"}, {"load_in_4bit", true}, {"bnb_4bit_quant_type", "nf4"}};
  const auto model = llama.load();
  EXPECT_EQ(nn::quantized_bits(model->named_parameters().at(kUp)), 4);
  EXPECT_TRUE(equal(output_for(*model, llama.record), output_for(*quantized, llama.record)).get());
}

TEST_F(Loading, ReadsAndSavesALargeTensorInPieces) {
  Checkpoint llama("llama");
  constexpr const char* kTable = "model.embed_tokens.weight";
  llama.config["vocab_size"] = 270'001;
  llama.tensors.set(kTable, randn({270'001, 16}).to(DType::bfloat16));
  const Scratch scratch;
  pretrained::save(*llama.load({.dtype = DType::bfloat16}), io::create_folder(scratch.path())).get();
  const auto whole = pretrained::load(io::open_folder(scratch.path())).get();
  EXPECT_TRUE(equal(whole->named_parameters().at(kTable), llama.tensors.at(kTable).to(DType::float32)).get());
  const auto packed = pretrained::load(io::open_folder(scratch.path()), {.bits = 4}).get();
  nn::quantize(*whole, {.bits = 4});
  EXPECT_TRUE(equal(packed->named_parameters().at(kTable), whole->named_parameters().at(kTable)).get());
}

TEST_F(Loading, SplitsATableThatIsLargerThanABuffer) {
  Checkpoint llama("llama");
  llama.config["vocab_size"] = 5000;
  llama.tensors.set("model.embed_tokens.weight", seeded(1, {5000, 16}));
  const auto results = [&] {
    const auto model = llama.load();
    const Tensor tokens = tensor({4999, 3, 2600, 1700}).unsqueeze(0), loss = model->loss(tokens, tokens);
    loss.backward();
    io::Files saved;
    pretrained::save(*model, writer_to(saved)).get();
    const StateDict parameters = model->named_parameters();
    return std::tuple(parameters.size(), saved,
                      cat({loss.view(1), model->forward(tokens).flatten(), parameters.at(kUp).grad().flatten()}));
  };
  const auto [count, saved, numbers] = results();
  const DefaultDevice use(
      graph::open_restricted_device({.kind = DeviceKind::cpu, .threads = 1}, {.max_buffer_bytes = 128 << 10}));
  const auto [split_count, split_saved, split_numbers] = results();
  EXPECT_EQ(split_count, count + 2);
  EXPECT_TRUE(split_saved == saved);
  EXPECT_TRUE(matches(split_numbers, summarize(numbers), 1e-4));
}

TEST_F(Loading, PoolsAsSentenceTransformersFilesSay) {
  Checkpoint bert("bert", 1);
  const Tensor tokens = input_of(bert.record, "input"), mask = input_of(bert.record, "attention_mask");
  const Tensor real = bert.load()->forward(tokens, {mask})[1].narrow(0, 0, 7);
  EXPECT_TRUE(allclose(bert.load()->embed(tokens, {mask})[1], real.mean(0), 1e-4, 1e-5).get());

  bert.others["modules.json"] = bytes_from(R"([{"path": "", "type": "sentence_transformers.models.Transformer"},
    {"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
    {"path": "2_Dense", "type": "sentence_transformers.models.Dense"},
    {"path": "3_Normalize", "type": "sentence_transformers.models.Normalize"}])");
  bert.others["1_Pooling/config.json"] = bytes_from(
      R"({"pooling_mode_cls_token": true, "pooling_mode_max_tokens": true, "pooling_mode_lasttoken": true})");
  bert.others["2_Dense/config.json"] = bytes_from(R"({"in_features": 48, "out_features": 5, "bias": false})");
  const Tensor dense = seeded(1, {5, 48}) / 10;
  bert.others["2_Dense/model.safetensors"] = io::save_safetensors({{"linear.weight", dense}}).get();
  const Tensor expected = mv(dense, cat({real[0], real.amax(0), real[6]})).tanh();
  io::Files saved;
  pretrained::save(*bert.load(), writer_to(saved)).get();
  EXPECT_TRUE(allclose(pretrained::load(folder_of(saved)).get()->embed(tokens, {mask})[1], expected / expected.norm(),
                       1e-4, 1e-5)
                  .get());
  bert.others["1_Pooling/config.json"] = bytes_from(R"({"pooling_mode": "median"})");
  EXPECT_TRUE(throws(kFormat, {"1_Pooling/config.json", "median"}, [&] { bert.load(); }));
}

TEST_F(Loading, ReadsTimmsResNet) {
  models::ResNet18 original({.num_classes = 3});
  original.eval();
  const io::Files files{
      {"config.json", bytes_from(R"({"architecture": "resnet18", "num_classes": 3, "label_names": ["a", "b", "c"],
                                                       "pretrained_cfg": {"input_size": [3, 32, 32]}})")},
      {"model.safetensors", io::save_safetensors(original.state_dict()).get()}};
  const auto model = pretrained::load(folder_of(files)).get();
  const Tensor images = model->preprocess(randint(256, {1, 50, 70}).to(DType::uint8));
  EXPECT_EQ(images.shape(), (Shape{1, 3, 32, 32}));
  EXPECT_TRUE(allclose(model->forward(images), original.forward(images), 1e-4, 1e-5).get());
  EXPECT_EQ(model->labels(), (std::vector<std::string>{"a", "b", "c"}));
}

TEST_F(Loading, APoolerThatIsNewIsSavedWithTheAdapter) {
  Checkpoint bert("bert", 1);
  bert.rename([](const std::string& key) { return key.starts_with("pooler") ? "" : key; });
  const auto first = bert.load({.num_labels = 2}), second = bert.load({.num_labels = 2});
  nn::LoRA(*second).load_adapter_state_dict(nn::LoRA(*first).adapter_state_dict());
  EXPECT_TRUE(equal(output_for(*first, bert.record), output_for(*second, bert.record)).get());
}

TEST_F(Loading, ASaveRemovesWhatWouldOverruleIt) {
  const Scratch scratch;
  for (const char* name :
       {"modules.json", "model.safetensors.index.json", "chat_template.jinja", "generation_config.json", "notes.txt"})
    scratch.write(name, "earlier");
  const io::Folder source = folder_of(language_model_files());
  pretrained::save(*pretrained::load(source).get(), io::create_folder(scratch.path()),
                   {pretrained::tokenizer(source).get()})
      .get();
  EXPECT_EQ(io::open_folder(scratch.path()).files,
            (std::vector<std::string>{"config.json", "model.safetensors", "notes.txt", "tokenizer.json",
                                      "tokenizer_config.json"}));
}

TEST_F(Loading, ASaveThatFailsLeavesTheFolderAsItWas) {
  const auto model = Checkpoint("llama").load();
  const Scratch scratch;
  scratch.write("config.json", "earlier");
  model->state_dict().at(kUp).fill_(1e6);
  EXPECT_TRUE(throws(kInvalid, {kUp}, [&] {
    pretrained::save(*model, io::create_folder(scratch.path()), {.dtype = DType::float16}).get();
  }));
  EXPECT_EQ(scratch.read("config.json"), "earlier");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

}  // namespace
}  // namespace everygrad::testing
