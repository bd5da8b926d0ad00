// Every decoder, and every classifier of images that trains from scratch, against its fixture,
// tests/fixtures/families/NAME.json. That file has:
//   "options": the hyperparameters of a small model, as a model file has them;
//   "input_shape": the shape of a batch for that model;
//   "hub_files": for a family that has a model_type, each of the hub's files but the weights, as JSON or as text. They
//       describe the same model;
//   "hub_weights": the shape of each tensor in the hub's model.safetensors. Without it, those are the model's own.
#include "everygrad/everygrad.h"
#include "io/json.h"
#include "pretrained/family.h"
#include "support/fixtures.h"
#include "support/scratch.h"
#include "tasks/pipeline.h"

namespace everygrad::testing {
namespace {

using pretrained::Family;
using pretrained::FieldVisitor;
using pretrained::ModelConfig;
using pretrained::NetworkKind;

/// table_job_test.cpp and jobs_test.cpp train, save and load the other families, with their own tasks.
std::vector<Family> families_with_fixtures() {
  std::vector<Family> found;
  std::ranges::copy_if(pretrained::families(), std::back_inserter(found), [](const Family& family) {
    return family.kind == NetworkKind::decoder ||
           (family.kind == NetworkKind::image_classifier && !family.is_pretrained_only);
  });
  return found;
}

io::Json fixture_of(const Family& family) {
  const std::string path = source_path(concat("tests/fixtures/families/", family.name, ".json")).string();
  return io::Json::parse(io::as_text(io::read_file(path)));
}

Shape shape_of(const io::Json& sizes) { return sizes.get<std::vector<int64_t>>(); }

io::Json options_of(ModelConfig& config) {
  io::Json options;
  config.visit_fields(FieldVisitor::writer(options));
  return options;
}

std::shared_ptr<ModelConfig> config_of(const Family& family, const io::Json& fixture) {
  std::shared_ptr<ModelConfig> config = ModelConfig::create(family);
  config->visit_fields(FieldVisitor::reader(fixture.at("options")));
  return config;
}

/// Checks that generating with the cache gives the tokens that `forward` finds likeliest.
void expect_generation_like_forward(const pretrained::Network& network, const Tensor& prompt) {
  ASSERT_TRUE(network.decoder);
  const Tensor generated = generate_tokens(network.decoder.value(), prompt, {2, {.temperature = 0}}).get();
  Tensor expected = prompt;
  for (int i = 0; i < 2; ++i) expected = cat({expected, network.forward(expected).select(1, -1).argmax(1, true)}, 1);
  EXPECT_EQ(generated.to_vector<int32_t>(), expected.to_vector<int32_t>());
}

TEST(Families, EachBuildsTheModelThatItDescribes) {
  for (const Family& family : families_with_fixtures()) {
    SCOPED_TRACE(family.name);
    manual_seed(0);
    const io::Json fixture = fixture_of(family);
    const std::shared_ptr<ModelConfig> config = config_of(family, fixture);
    EXPECT_EQ(io::dump(options_of(*config)), io::dump(fixture.at("options")));

    config->set_num_outputs(7);
    const pretrained::Network network = config->build();
    network.module->eval();
    const bool is_decoder = family.kind == NetworkKind::decoder;
    const Shape shape = shape_of(fixture.at("input_shape"));
    const Tensor input = is_decoder ? randint(7, shape) : seeded(1, shape);
    EXPECT_EQ(network.forward(input).size(-1), 7);
    EXPECT_EQ(network.module->state_dict().at(concat(family.head, ".weight")).size(0), 7);
    if (is_decoder) expect_generation_like_forward(network, input);
    const nn::LoRA lora(*network.module, {.target_modules = family.lora_targets});
    EXPECT_FALSE(lora.adapter_state_dict().empty());
  }
}

tasks::Pipeline load_from_hub_files(const Family& family, const io::Json& fixture) {
  const Scratch folder;
  for (const auto& file : fixture.at("hub_files").items()) {
    folder.write(file.key(), file.value().is_string() ? file.value().get<std::string>() : io::dump(file.value()));
  }
  StateDict stored;
  if (fixture.contains("hub_weights")) {
    for (const auto& weight : fixture.at("hub_weights").items())
      stored.set(weight.key(), randn(shape_of(weight.value())));
  } else {
    stored = config_of(family, fixture)->build().module->state_dict();
  }
  io::save_file(stored, folder.path("model.safetensors"));
  return tasks::from_pretrained(io::open_folder(folder.path())).get();
}

/// A job of one step, on a text of the letters a and b, or on images of the fixture's shape.
tasks::Job one_step_job(const Family& family, const io::Json& fixture, const std::optional<tasks::Pipeline>& base) {
  if (family.kind == NetworkKind::decoder) {
    return tasks::text_job("abbabaabbaababbabaababbaabbabaab", {.base = base, .context = 4}, {.steps = 1});
  }
  const Shape shape = shape_of(fixture.at("input_shape"));
  const io::LabelledImages images{
      randint(256, {6, shape[1], shape[2], shape[3]}).to(DType::uint8), arange(6).remainder(2), {"even", "odd"}};
  return tasks::image_job(images, {.base = base, .architecture = std::string(family.name)}, {.steps = 1});
}

TEST(Families, EachIsLoadedFineTunedSavedAndLoadedAgain) {
  for (const Family& family : families_with_fixtures()) {
    SCOPED_TRACE(family.name);
    manual_seed(0);
    const io::Json fixture = fixture_of(family);
    const bool is_on_hub = !family.model_type.empty() || fixture.contains("hub_files");
    const tasks::Pipeline base =
        is_on_hub ? load_from_hub_files(family, fixture) : one_step_job(family, fixture, {}).pipeline();
    // `--architecture` offers every image classifier, so each must also train from scratch.
    if (family.kind == NetworkKind::image_classifier) {
      EXPECT_EQ(one_step_job(family, fixture, {}).trainer()->fit().get().step, 1);
    }
    if (is_on_hub) {
      EXPECT_EQ(io::dump(options_of(*base.impl().spec.config)), io::dump(fixture.at("options")));
    }

    const tasks::Job job = one_step_job(family, fixture, base);
    EXPECT_EQ(job.trainer()->fit().get().step, 1);
    const io::Bytes file = job.pipeline().save().get();
    const tasks::Pipeline loaded = tasks::load_pipeline(file);
    EXPECT_EQ(loaded.impl().spec.config->family().name, family.name);
    EXPECT_TRUE(loaded.save().get() == file);
  }
}

}  // namespace
}  // namespace everygrad::testing
