// 16-bit tensors in each file format, and the conversion of weights between dtypes.
#include <cmath>

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using Floats = std::vector<float>;
constexpr ErrorKind kInvalid = ErrorKind::invalid_argument;
/// Both 16-bit dtypes hold these exactly. Their odd number would misalign a float32 tensor that followed them.
const Floats kValues{1.5, -0x1p-24, INFINITY, 0, 49152};

StateDict one_of_each() {
  return {{"bytes", ones(3, {DType::uint8})},
          {"half", tensor(kValues, 5, {DType::float16})},
          {"whole", tensor(kValues, 5)},
          {"brain", tensor(kValues, 5, {DType::bfloat16})}};
}

/// Checks the values of a file made from `one_of_each`, and returns the dtypes of its floats.
std::string dtypes_in(const io::Bytes& file, const io::LoadOptions& options) {
  const StateDict loaded = io::load(file, options).get().tensors;
  for (const char* name : {"half", "brain", "whole"}) EXPECT_EQ(loaded.at(name).to_vector<float>(), kValues) << name;
  EXPECT_EQ(loaded.at("bytes").dtype(), DType::uint8);
  return concat(loaded.at("half").dtype(), " ", loaded.at("brain").dtype(), " ", loaded.at("whole").dtype());
}

TEST(HalfFiles, SafetensorsKeepsBothDtypesAndLoadsAsFloat32ByDefault) {
  const io::Bytes file = io::save_safetensors(one_of_each()).get();
  EXPECT_EQ(dtypes_in(file, {}), "float32 float32 float32");
  EXPECT_EQ(dtypes_in(file, {.keep_half = true}), "float16 bfloat16 float32");
  EXPECT_EQ(dtypes_in(file, {.dtype = DType::float16}), "float16 float16 float16");
  EXPECT_EQ(dtypes_in(file, {.dtype = DType::bfloat16}), "bfloat16 bfloat16 bfloat16");
  for (const auto& [name, stored] : io::parse_safetensors(file).tensors) {
    EXPECT_EQ((stored.bytes.data() - file.data()) % stored.type.size, 0U) << name;
  }
  EXPECT_TRUE(
      throws(kInvalid, {"floating-point", "int32"}, [&] { io::load_safetensors(file, {.dtype = DType::int32}); }));
}

TEST(HalfFiles, AFormatWidensTheDtypesThatItLacks) {
  EXPECT_EQ(dtypes_in(io::save_npz(one_of_each()).get(), {.keep_half = true}), "float16 float32 float32");
  EXPECT_EQ(dtypes_in(io::save_distml(one_of_each()).get(), {.keep_half = true}), "float32 float32 float32");
  EXPECT_NE(io::as_text(io::save_npy(one_of_each().at("half")).get()).find("'<f2'"), std::string_view::npos);
  EXPECT_EQ(io::load_npy(io::save_npy(one_of_each().at("brain")).get()).to_vector<float>(), kValues);
}

TEST(HalfFiles, ANumberBeyondFloat16IsRefusedByName) {
  const io::Bytes file = io::save_safetensors({{"gain", tensor({1.0F, 0x1p17F}, {DType::bfloat16})}}).get();
  EXPECT_TRUE(throws(kInvalid, {"\"gain\" holds 131072", "bfloat16 or float32"},
                     [&] { io::load_safetensors(file, {.dtype = DType::float16}); }));
}

TEST(HalfFiles, AdaptersKeepTheirValues) {
  nn::Sequential model;
  model.emplace<nn::Linear>(4, 4);
  nn::LoRA lora(model, {.r = 2});
  lora.to(DType::bfloat16);
  const Scratch folder;
  for (const auto& [name, bytes] : io::save_adapter(lora).get()) folder.write(name, std::string(io::as_text(bytes)));
  const io::Bytes saved = io::save_safetensors(lora.adapter_state_dict()).get();
  for (const Tensor& weight : lora.adapter_state_dict().values()) weight.fill_(1);
  lora.load_adapter_state_dict(io::load_adapter(io::open_folder(folder.path())).get().state_dict);
  EXPECT_TRUE(io::save_safetensors(lora.adapter_state_dict()).get() == saved);
}

TEST(HalfFiles, APretrainedModelLoadsInTheGivenDtype) {
  const Scratch folder;
  folder.write("config.json",
               R"({"model_type":"gpt2","n_positions":4,"vocab_size":5,"n_layer":1,"n_head":1,"n_embd":4})");
  const models::GPT original({.block_size = 4, .vocab_size = 5, .n_layer = 1, .n_head = 1, .n_embd = 4});
  StateDict stored;
  for (const auto& [name, weight] : original.named_parameters()) {
    stored.set(name, name.starts_with("transformer.h.") ? weight.t() : weight);
  }
  io::save_file(stored, folder.path("model.safetensors"));
  const StateDict loaded = pretrained::gpt2(io::open_folder(folder.path()), {}, DType::bfloat16).get()->state_dict();
  for (const auto& [name, weight] : original.state_dict()) {
    EXPECT_TRUE(loaded.at(name).read_bytes().get() == weight.to(DType::bfloat16).read_bytes().get()) << name;
  }
}

using Conversion = BackendTest;

TEST_P(Conversion, LoadingConvertsToTheModulesDtype) {
  nn::Linear layer(3, 1, {.bias = false});
  layer.to(DType::float16);
  layer.load_state_dict({{"weight", tensor(Floats{1.0001F, 65519, -INFINITY}, {1, 3})}});
  EXPECT_EQ(layer.weight.dtype(), DType::float16);
  EXPECT_EQ(layer.weight.to_vector<float>(), (Floats{1, 65504, -INFINITY}));
}

TEST_P(Conversion, AWeightBeyondFloat16FailsEveryReadAndIsNamed) {
  const StateDict large{{"0.weight", tensor(Floats{1, -70000}, {1, 2}, {DType::bfloat16})}};
  for (const bool converts_first : {true, false}) {
    nn::Sequential model;
    model.emplace<nn::Linear>(2, 1, nn::LinearOptions{.bias = false});
    if (converts_first) model.to(DType::float16);
    model.load_state_dict(large);
    model.to(DType::float16);
    EXPECT_TRUE(throws(kInvalid, {"\"0.weight\" overflows in 1 element;", "bfloat16 or float32"},
                       [&] { model.forward(ones({1, 2}, {DType::float16})).item<float>(); }));
  }
}

INSTANTIATE_TEST_SUITE_P(, Conversion, ::testing::ValuesIn(all_backends()), ::testing::PrintToStringParamName());

TEST(LazyConversion, ANewWeightIsNeverHeldInFloat32) {
  const DefaultDevice use(fast_backends()[0].open());
  nn::Sequential model;
  model.emplace<nn::Embedding>(512, 256);
  model.emplace<nn::Linear>(256, 512);
  model.to(DType::float16);
  synchronize().get();
  EXPECT_LT(default_device().memory().peak_bytes, 1.1 * 2 * 2 * 512 * 256);
}

}  // namespace
}  // namespace everygrad::testing
