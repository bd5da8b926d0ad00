// Jobs whose model comes from a description: federated ones for every task, and DP-SGD on one device.
#include "support/backends.h"
#include "support/distributed.h"
#include "support/errors.h"
#include "support/hub_fixtures.h"
#include "support/png.h"
#include "support/scratch.h"
#include "support/user_files.h"
#include "tasks/job.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

const io::JsonObject kPoints{R"({"data": "table", "target": "side", "columns": {"x": {"min": -1, "max": 1},
  "day": {"min": "2024-01-01", "max": "2024-12-31"}, "colour": {"categories": ["red", "blue"]},
  "side": {"categories": ["left", "right"]}}})"};
const io::JsonObject kMessages{
    R"({"data": "table", "target": "kind", "columns": {"message": "text", "kind": {"categories": ["a", "b", "c"]}}})"};

io::Table points(int first, int count = 200) {
  std::string text = "x,day,colour,side\n";
  for (int i = first; i < first + count; ++i) {
    const double x = std::sin(i * 12.9898);
    text += concat(x, ",2024-03-1", i % 10, ",", i % 3 == 0 ? "red" : "blue", ",", x < 0 ? "left" : "right", "\n");
  }
  return io::read_table(io::bytes_of(text));
}

/// Each site lacks one class.
io::Table messages(int site) {
  std::string text = "message,kind\n";
  for (int i = 0; i < 90; ++i) {
    if (i % 3 != site)
      text += concat(std::string(1 + i % 7, "abc"[i % 3]), " ", std::string(1 + i % 5, "xyz"[i % 3]), ",",
                     std::string(1, "abc"[i % 3]), "\n");
  }
  return io::read_table(io::bytes_of(text));
}

tasks::Pipeline tiny(const std::string& architecture) {
  io::Files files = files_of(architecture_records(architecture)[0]);
  files["tokenizer.json"] = bytes_from(io::character_tokenizer("abcdefghijklmnopqrstuvwxyz0123456 :?\n").to_json());
  return tasks::from_pretrained(folder_of(files)).get();
}

class Described : public ::testing::Test {
 protected:
  /// Runs the job securely on two sites. Returns the metrics after the first round and the last.
  std::pair<Numbers, Numbers> federate(const tasks::Job& job, const std::function<WorkerOptions(int)>& site,
                                       CoordinatorOptions options = {.rounds = 4, .local_steps = 10, .secure = true}) {
    net_ = Simulation();
    options.mode = "federated";
    options.job = job;
    options.min_workers = 2;
    net_.start(options);
    nodes_ = {&net_.add(site(0)), &net_.add(site(1))};
    EXPECT_TRUE(net_.run(30)) << nodes_[0]->failure;
    const std::vector<Event> evaluations = net_.events("evaluation");
    if (evaluations.empty()) return {};
    return {evaluations.front().metrics, evaluations.back().metrics};
  }

  static void expect_to_learn(const std::pair<Numbers, Numbers>& metrics) {
    EXPECT_LT(metrics.second.at("val_loss"), metrics.first.at("val_loss"));
  }

  DefaultDevice use_{shared_device("cpu")};
  Simulation net_;
  std::vector<Simulation::Node*> nodes_;
};

TEST_F(Described, ATableNeedsNoRowAtTheCoordinator) {
  const tasks::Job job = tasks::described_job(kPoints);
  const auto [first, last] = federate(job, [](int site) { return WorkerOptions{.table = points(1000 * site)}; });
  EXPECT_GT(last.at("val_accuracy"), 0.85);
  EXPECT_GT(tasks::load_pipeline(job.pipeline().save().get()).evaluate(points(5000)).get().at("accuracy"), 0.85);
  EXPECT_EQ(net_.coordinator().terms().value().data,
            R"(Bring a table with the columns "colour" (category), "day" (date), "x" (number) and "side", )"
            R"(which is one of "left", "right".)");
}

TEST_F(Described, ANumberIsPredictedInItsOwnUnits) {
  const io::JsonObject description{
      R"({"data": "table", "target": "x", "columns": {"x": {"min": -2, "max": 6}, "side": {"categories": ["left", "right"]}}})"};
  const auto [first, last] = federate(tasks::described_job(description, {}, {.lr = 0.01}),
                                      [](int site) { return WorkerOptions{.table = points(1000 * site)}; });
  EXPECT_LT(last.at("val_mae"), 0.45);
}

TEST_F(Described, AnEncoderLearnsFrozenWithAdaptersOrWhole) {
  const tasks::Pipeline base = tiny("bert");
  const tasks::DescribedJobOptions ways[] = {{base, true}, {base}, {base, false, 4, 8}, {base, false, 0}};
  for (const tasks::DescribedJobOptions& way : ways) {
    const tasks::Job job = tasks::described_job(kMessages, way, {.batch_size = 16});
    const auto site = [](int number) { return WorkerOptions{.table = messages(number)}; };
    expect_to_learn(federate(job, site, {.rounds = 25, .local_steps = 5, .secure = true}));
    EXPECT_GT(tasks::load_pipeline(job.pipeline().save().get()).evaluate(messages(3)).get().at("accuracy"), 0.45);
  }
}

TEST_F(Described, TheBaseTravelsOnceAndOnlyIfItsHashIsMissing) {
  const tasks::Pipeline base = tiny("bert");
  io::Files cache;
  const auto received_by = [&](WorkerOptions options) {
    options.table = messages(0);
    federate(tasks::described_job(kMessages, {base}),
             [&](int site) { return site == 0 ? options : WorkerOptions{.table = messages(1)}; },
             {.rounds = 1, .local_steps = 1});
    return nodes_[0]->worker->summary().bytes_received;
  };
  const int64_t whole = received_by({.cache = in_memory(cache)});
  ASSERT_EQ(cache.size(), 1);
  const int64_t size = std::ssize(cache.begin()->second);
  EXPECT_LT(received_by({.cache = in_memory(cache)}), whole - size + 100);
  EXPECT_LT(received_by({.base = base}), whole - size + 100);
  EXPECT_GT(received_by({.base = tiny("distilbert")}), whole - 100);
  const io::Files sound = cache;
  cache.begin()->second.back() ^= std::byte{1};
  EXPECT_GT(received_by({.cache = in_memory(cache)}), whole - 100);
  EXPECT_TRUE(cache == sound);
}

TEST_F(Described, PicturesAndRecordingsAreLearnt) {
  const Scratch folder;
  for (int i = 0; i < 24; ++i) {
    const auto pixel = [&](int y, int x) { return std::vector{i % 2 * 150 + (i * x) % 90, y * 9, (1 - i % 2) * 200}; };
    folder.write(concat("pictures/", i % 2 ? "red/" : "blue/", i, ".png"), png(9, 10, pixel));
    folder.write(concat("sounds/", i % 2 ? "high/" : "low/", i, ".wav"), tone((i % 2 ? 3000 : 300) + i));
  }
  const auto pictures = [&](int) { return WorkerOptions{.images = io::open_folder(folder.path("pictures"))}; };
  expect_to_learn(
      federate(tasks::described_job({R"({"data": "images", "classes": ["red", "blue"], "size": 8})"}), pictures));
  for (const char* architecture : {"vit", "resnet"}) {
    const tasks::Job job = tasks::described_job({R"({"data": "images", "classes": ["red", "blue"]})"},
                                                {tiny(architecture), architecture == std::string("resnet")});
    EXPECT_EQ(federate(job, pictures).second.at("val_accuracy"), 1) << architecture;
  }
  const tasks::Job job = tasks::described_job({R"({"data": "audio", "classes": ["low", "high"], "seconds": 0.3})"});
  expect_to_learn(federate(job, [&](int) { return WorkerOptions{.audio = io::open_folder(folder.path("sounds"))}; }));
}

TEST_F(Described, TextsAndChatsAreLearnt) {
  std::string text, chats;
  for (int i = 0; i < 40; ++i) {
    text += "abc cba ";
    chats += concat(R"({"prompt": "q)", i % 7, R"(", "completion": "aaa"})", "\n");
  }
  const CoordinatorOptions brief{.rounds = 2, .local_steps = 3, .secure = true};
  const tasks::Job job =
      tasks::described_job({R"({"data": "text", "characters": "abc "})"}, {.context = 8}, {.batch_size = 4});
  const auto metrics = federate(job, [&](int) { return WorkerOptions{.text = text}; }, brief);
  expect_to_learn(metrics);
  EXPECT_DOUBLE_EQ(metrics.second.at("val_perplexity"), std::exp(metrics.second.at("val_loss")));
  const tasks::Pipeline base = tasks::from_pretrained(folder_of(language_model_files())).get();
  expect_to_learn(federate(
      tasks::described_job({R"({"data": "chat"})"}, {base}),
      [&](int) { return WorkerOptions{.chats = io::read_chats(io::bytes_of(chats))}; }, brief));
  EXPECT_EQ(net_.coordinator().terms().value().input, "chat");
}

TEST_F(Described, AWorkerOfTheFirstReleaseGetsThatReleasesModelIfItCan) {
  const io::Table table = io::read_table(io::bytes_of("x,y\n1.5,a\n2,a\n3,b\n4,b\n0,a\n6,b\n"));
  for (const bool is_described : {false, true}) {
    net_ = Simulation();
    std::string heard;
    net_.on_message = [&](Simulation::Node& node, bool /*is_from_worker*/, const io::Bytes& message) {
      if (node.fake) heard += io::as_text(message);
    };
    net_.start({.mode = "federated",
                .job = is_described ? tasks::described_job(kPoints) : tasks::table_job(table, "y"),
                .min_workers = 3,
                .validation_split = 0});
    const Simulation::Node& current = net_.add({.table = is_described ? points(0) : table});
    net_.run_until([] { return false; }, 1);
    net_.add(Layout());
    net_.run_until([] { return false; }, 2);
    EXPECT_NE(heard.find(is_described ? "kind of model needs version 2" : "\"mlp\""), heard.npos) << heard;
    EXPECT_EQ(current.worker->summary().status, "working");
  }
}

TEST_F(Described, AWorkerLeavesARunThatComesBackForAnotherColumn) {
  net_.start({.mode = "federated", .job = tasks::described_job({R"({"data": "table", "target": "side", "columns":
      {"x": {"min": -1, "max": 1}, "side": {"categories": ["left", "right"]}}})"})});
  const Simulation::Node& node = net_.add({.table = points(0)});
  ASSERT_TRUE(net_.run_until([&] { return node.worker->summary().status == "working"; }));
  net_.start({.mode = "federated", .job = tasks::described_job(kPoints)});
  ASSERT_TRUE(net_.run_until([&] { return node.is_gone; }, 10));
  EXPECT_EQ(node.failure, "the run has changed, and would now also read the column \"colour\"");
}

TEST_F(Described, AWorkerThatConnectsEarlyChangesNoModel) {
  Coordinator coordinator({.job = tasks::table_job(points(0), "side"), .min_workers = 2});
  Worker worker;
  worker.connect();
  coordinator.receive(coordinator.connect(), worker.next_message().value());
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(coordinator.advance().empty());
}

TEST_F(Described, AWrongDescriptionIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"data": "films"})", "must be \"table\""},
      {R"({"data": "images", "classes": ["a", "a"], "size": 8})", "different names"},
      {R"({"data": "images", "clases": ["a", "b"], "size": 8})", "unknown key \"clases\""},
      {R"({"data": "table", "target": "y", "columns": {"x": {"min": 1, "max": 1}, "y": {"min": 0, "max": 1}}})",
       "min below"},
      {R"({"data": "table", "target": "y", "columns": {"x": "text", "y": {"min": 0, "max": 1}}})",
       "pretrained encoder"}};
  for (const auto& [text, words] : cases)
    EXPECT_TRUE(throws(ErrorKind::format, {words}, [text = text] { tasks::described_job({text}); }));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"federated"}, [] { Coordinator({.job = tasks::described_job(kPoints)}); }));
}

TEST_F(Described, DpSgdLearnsAndTakesNothingElseFromTheData) {
  const tasks::JobOptions options{.steps = 40, .batch_size = 50, .lr = 0.01, .epsilon = 8, .description = kPoints};
  const tasks::Job job = tasks::table_job(points(0, 1000), "side", {}, options);
  EXPECT_TRUE(job.pipeline().save().get() ==
              tasks::table_job(points(7777, 1000), "side", {}, options).pipeline().save().get());
  job.trainer()->fit().get();
  EXPECT_GT(job.pipeline().evaluate(points(5000)).get().at("accuracy"), 0.8);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"description"},
                     [] { tasks::table_job(points(0), "side", {}, {.epsilon = 1}); }));
}

TEST_F(Described, DpSgdClipsEachSampleAndAddsNoiseOfItsScale) {
  const tasks::Job job =
      tasks::table_job(points(0, 400), "side", {},
                       {.steps = 10, .batch_size = 20, .epsilon = 1, .max_sample_norm = 0.01, .description = kPoints});
  const auto gradient = [&] {
    job.impl().optimizer->zero_grad();
    job.impl().pipeline->trainable().set_mode(true);
    data::Batch batch = job.impl().loader->next().get();
    if (batch.empty()) batch = job.impl().loader->next().get();
    job.impl().step(batch).loss.backward();
    std::vector<Tensor> parts;
    for (const Tensor& parameter : job.pipeline().model()->parameters()) parts.push_back(parameter.grad().flatten());
    return cat(parts);
  };
  const Tensor noisy = gradient();
  const double expected = privacy::noise_multiplier(1, 0.05, 10) * 0.01 / 20;
  EXPECT_NEAR(noisy.std().item<double>() / expected, 1, 0.05);
  EXPECT_FALSE(allclose(noisy, gradient()).get());
}

}  // namespace
}  // namespace everygrad::testing
