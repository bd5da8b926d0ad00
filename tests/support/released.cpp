#include "support/released.h"

#include "io/tensors/stored.h"
#include "support/fixtures.h"
#include "support/hub_fixtures.h"
#include "support/user_files.h"
#include "tasks/job.h"

namespace everygrad::testing {
namespace {

data::Batch points(uint32_t seed, int64_t count) {
  const Tensor inputs = seeded(seed, {count, 3});
  return {inputs, inputs.argmax(1)};
}

template <class Model>
train::StepFunction step_of(Model& model) {
  return [&model](const data::Batch& batch) -> train::StepOutput {
    const Tensor output = model.forward(batch[0]);
    return {cross_entropy(output, batch[1]), output, batch[1]};
  };
}

Future<distributed::Payload> echo(const std::string& /*name*/, const distributed::Payload& payload) {
  co_return payload;
}

}  // namespace

io::Table released_table() {
  std::string text = "size,colour,kind\n,red,small\n";
  for (int i = 0; i < 39; ++i) text += concat(i, i % 3 == 0 ? ",red," : ",blue,", i < 20 ? "small\n" : "large\n");
  return io::read_table(io::bytes_of(text));
}

io::LabelledImages released_images() {
  const Tensor labels = arange(12).remainder(2);
  return {(seeded(1, {12, 3, 4, 4}) * 20 + 50 + labels.view({12, 1, 1, 1}) * 100).to(DType::uint8),
          labels,
          {"dark", "light"}};
}

std::string released_text() {
  std::string text;
  for (int i = 0; i < 20; ++i) text += "añ€z\n";
  return text;
}

io::Table released_messages() {
  std::string text = "message,kind\n";
  for (int i = 0; i < 24; ++i) {
    const char letter = "az"[i % 2];
    text += concat(std::string(1 + i % 5, letter), " ñ ", std::string(1 + i % 3, letter), ",", letter, "\n");
  }
  return io::read_table(io::bytes_of(text));
}

io::LabelledAudio released_audio() {
  io::Files files;
  for (int i = 0; i < 12; ++i)
    files[concat(i % 2 ? "high/" : "low/", i, ".wav")] = bytes_from(tone((i % 2 ? 3000 : 300) + i));
  return io::read_audio(folder_of(files)).get();
}

tasks::Job released_table_job(const io::Storage& storage) {
  return tasks::table_job(released_table(), "kind", {}, {.epochs = 3, .batch_size = 8, .storage = storage});
}

Numbers evaluate_released(const tasks::Pipeline& pipeline) {
  if (pipeline.input() == "audio") return pipeline.evaluate(released_audio()).get();
  if (pipeline.input() == "table") {
    return pipeline.evaluate(pipeline.columns().at(0) == "message" ? released_messages() : released_table()).get();
  }
  return (pipeline.input() == "text" ? pipeline.evaluate(released_text()) : pipeline.evaluate(released_images())).get();
}

ReleasedRun::ReleasedRun(DType precision) {
  manual_seed(1);
  const int64_t width = precision == DType::float32 ? 8 : 1400;
  model.emplace<nn::Linear>(3, width, nn::LinearOptions{.bias = false});
  model.emplace<nn::BatchNorm1d>(width);
  model.emplace<nn::Tanh>();
  model.emplace<nn::Dropout>(0.25);
  model.emplace<nn::Linear>(width, 3);
  if (precision == DType::float32) {
    adam = std::make_unique<optim::Adam>(model.parameters(), optim::AdamOptions{.lr = 0.05});
  } else {
    adam = std::make_unique<optim::AdamW8bit>(model.parameters(), optim::AdamW8bitOptions{.lr = 2e-4});
  }
  schedule.emplace(*adam, 0.9);
  loader.emplace(points(1, 32), data::DataLoaderOptions{.batch_size = 8, .shuffle = true});
  validation.emplace(points(2, 16), data::DataLoaderOptions{.batch_size = 16});
  trainer.emplace(model, *adam, *loader, step_of(model),
                  train::TrainerOptions{.epochs = 3,
                                        .scheduler = &*schedule,
                                        .metrics = {"accuracy", "f1"},
                                        .validation = &*validation,
                                        .precision = precision});
}

ReleasedPair::ReleasedPair(const std::string& mode, const io::Storage& storage, bool is_first_recipe) {
  manual_seed(1);
  const auto clock = [] { return 0.0; };
  distributed::CoordinatorOptions run{.mode = mode, .rounds = 2, .storage = storage, .token = "secret", .clock = clock};
  distributed::WorkerOptions work{.name = "first", .token = "secret", .on_task = echo, .seed = 1, .clock = clock};
  if (mode == "sync") {
    run.job = released_table_job();
    if (is_first_recipe) run.job->impl().match_checkpoint({{"number of held-out samples", "8"}});
    run.encoding = "bfloat16";
  } else {
    run.model = served.emplace(3, 3);
    run.batch_size = 4;
    run.local_steps = 2;
    run.encoding = "int8";
    work.model = own.emplace(3, 3);
    work.step = step_of(*own);
    work.optimizer = &sgd.emplace(own->parameters(), optim::SGDOptions{.lr = 0.5});
    work.dataset = &samples.emplace(points(1, 32));
  }
  coordinator.emplace(run);
  worker.emplace(work);
  if (mode == "local") coordinator->submit("echo", {{{"mask", tensor({true, false})}}, {{"n", 2}}, {{"word", "año"}}});
}

distributed::CoordinatorOptions released_private_run(const io::Storage& storage) {
  const io::JsonObject description{R"({"data": "table", "target": "kind", "columns": {"size": {"min": 0, "max": 40},
    "kind": {"categories": ["small", "large"]}}})"};
  distributed::CoordinatorOptions run{.mode = "federated", .rounds = 2, .local_steps = 2, .min_workers = 2};
  run.job = tasks::described_job(description);
  run.storage = storage;
  run.secure = true;
  run.epsilon = 8;
  run.noise_multiplier = 4;
  return run;
}

}  // namespace everygrad::testing
