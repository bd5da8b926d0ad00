// The configuration files of transformers, timm and PEFT.
#include <gtest/gtest.h>

#include "everygrad/io/adapters.h"
#include "everygrad/io/tensors.h"
#include "everygrad/ops.h"
#include "io/json.h"
#include "pretrained/hub_model.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

pretrained::HubModel config_of(const std::string& text) {
  const Scratch folder;
  folder.write("config.json", text);
  const io::Folder opened = io::open_folder(folder.path());
  return pretrained::read_hub_model(opened).get();
}

/// The hyperparameters, as a model file has them.
io::Json options_of(const pretrained::HubModel& model) {
  io::Json options;
  model.config->visit_fields(pretrained::FieldVisitor::writer(options));
  return options;
}

TEST(Pretrained, EachOfGpt2sDropoutRatesActsInItsOwnPlace) {
  const io::Json read = options_of(config_of(R"({"model_type":"gpt2","resid_pdrop":0,"attn_pdrop":0.3})"));
  EXPECT_EQ(read.at("dropout").get<double>(), 0);
  EXPECT_EQ(read.at("attn_pdrop").get<double>(), 0.3);
  EXPECT_EQ(read.at("embd_pdrop").get<double>(), 0.1);

  // A rate of 1 removes all that passes through, so the logits show where it acts.
  const auto follows = [](double attn_pdrop, double embd_pdrop, int64_t changed_place) {
    models::GPT model({.block_size = 2,
                       .vocab_size = 2,
                       .n_layer = 1,
                       .n_head = 1,
                       .n_embd = 8,
                       .attn_pdrop = attn_pdrop,
                       .embd_pdrop = embd_pdrop});
    const Tensor changed = arange(2).eq(changed_place).to(DType::int32).view({1, 2});
    return !equal(model.forward(zeros({1, 2}, {DType::int32})).select(1, 1), model.forward(changed).select(1, 1)).get();
  };
  EXPECT_TRUE(follows(0, 0, 0));
  EXPECT_FALSE(follows(1, 0, 0));
  EXPECT_TRUE(follows(1, 0, 1));
  EXPECT_FALSE(follows(0, 1, 1));
}

TEST(Pretrained, ATiedHeadThatDiffersFromTheEmbeddingIsRefused) {
  const Scratch folder;
  const pretrained::HubModel config = config_of(R"({"model_type":"gpt2","n_layer":1})");
  const auto read_with_head = [&](const Tensor& head) {
    io::save_file({{"wte.weight", ones({2, 2})}, {"lm_head.weight", head}}, folder.path("model.safetensors"));
    const io::Folder opened = io::open_folder(folder.path());
    return pretrained::read_hub_weights(opened, *config.config).get();
  };
  EXPECT_TRUE(read_with_head(ones({2, 2})).contains("transformer.wte.weight"));
  EXPECT_TRUE(throws(ErrorKind::format, {"tie_word_embeddings"}, [&] { read_with_head(zeros({2, 2})); }));
}

TEST(Pretrained, ReadsTimmsPresentAndOlderConfigurations) {
  const pretrained::HubModel defaults = config_of(R"({"architecture":"resnet18","pretrained_cfg":{"crop_mode":null}})");
  EXPECT_EQ(defaults.details.processor.image.interpolation, "bicubic");
  EXPECT_EQ(defaults.details.processor.image.fit, "crop");
  EXPECT_EQ(defaults.config->num_outputs(), 1000);
  EXPECT_EQ(defaults.details.processor.mean, (std::vector<double>{0.485, 0.456, 0.406}));

  const pretrained::HubModel flat = config_of(R"({"architecture":"resnet18","num_classes":2,"input_size":[1,32,48],
      "mean":[0.5],"std":[0.25],"interpolation":"bilinear","crop_mode":"squash","labels":["cat","dog"]})");
  EXPECT_EQ(flat.details.processor.image.interpolation, "bilinear");
  EXPECT_EQ(flat.details.processor.image.fit, "stretch");
  EXPECT_EQ(options_of(flat).at("in_channels").get<int64_t>(), 1);
  EXPECT_EQ(flat.details.processor.std, std::vector<double>{0.25});
  EXPECT_EQ(flat.details.classes, (std::vector<std::string>{"cat", "dog"}));

  const pretrained::HubModel keyed = config_of(
      R"({"architecture":"resnet18","num_classes":11,"pretrained_cfg":{},"label_names":{"10":"ten","2":"two"}})");
  EXPECT_EQ(keyed.details.classes,
            (std::vector<std::string>{"0", "1", "two", "3", "4", "5", "6", "7", "8", "9", "ten"}));
}

TEST(Pretrained, RefusesTimmsOtherSettingsByName) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("pretrained_cfg":{"interpolation":"lanczos"})", "lanczos"},
      {R"("pretrained_cfg":{"crop_mode":"border"})", "border"},
      {R"("model_args":{"act_layer":"silu"})", "act_layer"},
      {R"("global_pool":"max")", "global_pool"},
      {R"("label_names":{"cat":"dog"})", "label_names"},
  };
  for (const auto& refused : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {"config.json", refused.second},
                       [&] { config_of(concat(R"({"architecture":"resnet18",)", refused.first, "}")); }));
  }
}

TEST(Adapters, OnlyAPlainLoraLoads) {
  const Scratch folder;
  io::save_file({{"base_model.model.0.lora_A.weight", ones({1, 2})}}, folder.path("adapter_model.safetensors"));
  const auto load_with = [&](const std::string& fields) {
    folder.write("adapter_config.json", concat(R"({"peft_type":"LORA","r":1,"lora_alpha":3,)", fields, "}"));
    return io::load_adapter(io::open_folder(folder.path())).get();
  };
  for (const char* fields :
       {R"("init_lora_weights":true)", R"("init_lora_weights":false)", R"("init_lora_weights":"gaussian")",
        R"("bias":"none","megatron_core":"megatron.core","qalora_group_size":16,"layers_to_transform":0)",
        R"("alora_invocation_tokens":null,"use_dora":false,"rank_pattern":{},"a_later_field":[])"}) {
    EXPECT_EQ(load_with(fields).options.lora_alpha, 3) << fields;
  }
  const nn::LoRAOptions stabilized = load_with(R"("use_rslora":true)").options;
  EXPECT_DOUBLE_EQ(stabilized.lora_alpha, 3 * std::sqrt(stabilized.r));
  for (const char* method : {"pissa", "pissa_niter_4", "OLoRA", "corda", "astra", "loftq", "lora_ga", "later"}) {
    EXPECT_TRUE(throws(ErrorKind::format, {"init_lora_weights", method},
                       [&] { load_with(concat(R"("init_lora_weights":")", method, "\"")); }));
  }
  const std::pair<const char*, const char*> set[] = {{"alora_invocation_tokens", "[7]"},
                                                     {"use_dora", "true"},
                                                     {"bias", "\"all\""},
                                                     {"layer_replication", "[[0,1]]"},
                                                     {"a_later_field", "2"}};
  for (const auto& field : set) {
    EXPECT_TRUE(
        throws(ErrorKind::format, {field.first}, [&] { load_with(concat("\"", field.first, "\":", field.second)); }));
  }
}

}  // namespace
}  // namespace everygrad::testing
