// What each release stored and sent still opens, and means the same.
#include "support/released.h"

#include "distributed/wire/link.h"
#include "io/tensors/checkpoint.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"
#include "support/transcript.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

/// The files of one release.
struct Release {
  std::string folder;

  std::filesystem::path path_of(const std::string& name) const { return source_path("tests/released") / folder / name; }
  io::Bytes file(const std::string& name) const { return io::read_file(path_of(name).string()); }
  tasks::Pipeline model(const std::string& name) const { return tasks::load_pipeline(file(name + ".safetensors")); }

  void expect_metrics(const Numbers& found, const std::string& name, double tolerance = 1e-3) const {
    const Json expected = Json::parse(io::as_text(file("expected.json"))).at(name);
    for (const auto& [key, value] : expected.get<std::map<std::string, double>>()) {
      EXPECT_NEAR(found.at(key), value, tolerance * value + 1e-6) << folder << " " << name << " " << key;
    }
  }
};
const Release kFirst{"1"}, kSecond{"2"};

void expect_tensors(const StateDict& found, const StateDict& expected, double tolerance = 0) {
  for (const auto& [name, tensor] : expected) {
    EXPECT_TRUE(matches(found.at(name), summarize(tensor), tolerance)) << name;
  }
}

/// The packets that one side sent, with their values decoded; and each other message as a packet of its type alone.
std::vector<std::pair<std::string, Payload>> packets_of(const Transcript& transcript, bool of_worker) {
  std::vector<std::pair<std::string, Payload>> packets;
  std::optional<Incoming> incoming;
  for (const auto& [is_from_worker, message] : transcript) {
    if (is_from_worker != of_worker) continue;
    io::Cursor cursor{message};
    const auto type = static_cast<Type>(cursor.number(1));
    if (type == Type::begin) incoming.emplace(cursor);
    if (type != Type::begin && type != Type::chunk) packets.push_back({concat(static_cast<int>(type)), {}});
    if (type != Type::chunk || !incoming->add(cursor)) continue;
    const Packet packet = incoming->take();
    Payload payload{{}, packet.numbers, packet.text};
    for (const Array& array : packet.arrays) {
      std::vector<float> values(array.count());
      const bool is_raw = array.encoding == Encoding::raw;
      if (!is_raw && array.encoding != Encoding::absent) add_decoded(array.encoding, array.bytes, 1, values);
      payload.tensors.set(array.name, is_raw ? array.to_tensor(default_device()) : tensor(values, array.shape));
    }
    packets.emplace_back(concat(static_cast<int>(incoming->kind), " ", incoming->task, " ", packet.name), payload);
  }
  return packets;
}

/// Further keys are allowed, as the protocol says, and values may round differently.
void expect_same_words(const Transcript& found, const Transcript& recorded, bool of_worker) {
  const auto now = packets_of(found, of_worker), then = packets_of(recorded, of_worker);
  ASSERT_EQ(now.size(), then.size());
  for (size_t i = 0; i < now.size(); ++i) {
    const auto& [name, payload] = then[i];
    ASSERT_EQ(now[i].first, name);
    expect_tensors(now[i].second.tensors, payload.tensors, 1e-2);
    for (const auto& [key, number] : payload.numbers) EXPECT_NEAR(now[i].second.numbers.at(key), number, 1e-3) << key;
    for (const auto& [key, text] : payload.text) EXPECT_EQ(now[i].second.text.at(key), text);
  }
}

void expect_to_open_whole(ReleasedRun& run, const io::Bytes& bytes) {
  run.trainer->load_checkpoint(bytes);
  const io::Checkpoint then = io::load_checkpoint(bytes);
  const io::Checkpoint now = io::load_checkpoint(run.trainer->save_checkpoint().get());
  expect_tensors(now.tensors, then.tensors);
  for (const auto& [name, number] : then.numbers) EXPECT_EQ(now.numbers.at(name), number) << name;
  EXPECT_EQ(now.history, then.history);
  EXPECT_EQ(run.trainer->summary().step, 6);
}

TEST(Released, ATrainersCheckpointOpensWholeAndGoesOn) {
  for (const Release& release : {kFirst, kSecond}) {
    ReleasedRun run;
    expect_to_open_whole(run, release.file("trainer.safetensors"));
    release.expect_metrics(run.trainer->fit().get().metrics, "trainer");
  }
}

TEST(Released, ACheckpointOfMixedPrecisionOpensWholeAndGoesOn) {
  ReleasedRun run(DType::float16);
  expect_to_open_whole(run, kSecond.file("half.safetensors"));
  kSecond.expect_metrics(run.trainer->fit().get().metrics, "half", 1e-2);
}

TEST(Released, AJobsCheckpointGoesOn) {
  for (const Release& release : {kFirst, kSecond}) {
    const tasks::Job job = released_table_job();
    job.trainer()->load_checkpoint(release.file("job.safetensors"));
    EXPECT_EQ(job.trainer()->summary().step, 6);
    release.expect_metrics(job.trainer()->fit().get().metrics, "job");
  }
}

TEST(Released, ModelFilesGiveTheSameAnswers) {
  for (const std::string input : {"table", "images", "text"}) {
    ASSERT_EQ(kFirst.model(input).input(), input);
    kFirst.expect_metrics(evaluate_released(kFirst.model(input)), input);
  }
  for (const char* name : {"table", "images", "text", "audio", "encoder", "vision", "onnx", "quantized", "llama"}) {
    kSecond.expect_metrics(evaluate_released(kSecond.model(name)), name);
  }
}

TEST(Released, AdaptersGiveTheSameAnswers) {
  const io::Folder adapter = io::open_folder(kSecond.path_of("adapter").string());
  kSecond.expect_metrics(evaluate_released(kSecond.model("llama").with_adapter(adapter).get()), "adapter");
}

TEST(Released, APrivateRunKeepsItsAccount) {
  const Scratch folder;
  std::filesystem::copy(kSecond.path_of("private"), folder.path("run"));
  Coordinator coordinator(released_private_run(io::open_storage(folder.path("run"))));
  coordinator.advance();
  EXPECT_EQ(coordinator.summary().round, 2);
  EXPECT_EQ(coordinator.summary().epsilon, privacy::epsilon(4, 1, 2));
}

/// The parameters are a release's folder, and a mode.
class ReleasedRuns : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  Release release_{std::get<0>(GetParam())};
  std::string mode_ = std::get<1>(GetParam());
  Transcript transcript_ = load_transcript(release_.file(mode_ + "/transcript.bin"));
  StateDict weights_ = io::part_of(io::load_checkpoint(release_.file(mode_ + "/last.safetensors")).tensors, "model.");
};
INSTANTIATE_TEST_SUITE_P(, ReleasedRuns,
                         ::testing::Combine(::testing::Values("1", "2"), ::testing::Values("sync", "local")));

TEST_P(ReleasedRuns, ACoordinatorServesThatWorker) {
  ReleasedPair pair(mode_, {}, release_.folder == kFirst.folder);
  expect_same_words(answers_to(transcript_, *pair.coordinator), transcript_, false);
  EXPECT_EQ(pair.coordinator->summary().status, "finished");
  expect_tensors(pair.coordinator->state_dict(), weights_, 1e-4);
}

TEST_P(ReleasedRuns, AWorkerServesThatCoordinator) {
  ReleasedPair pair(mode_);
  expect_same_words(answers_to(transcript_, *pair.worker), transcript_, true);
  EXPECT_EQ(pair.worker->summary().status, "finished");
  if (pair.own) expect_tensors(pair.own->state_dict(), weights_);
}

TEST_P(ReleasedRuns, ACoordinatorsCheckpointOpens) {
  const Scratch folder;
  std::filesystem::copy(release_.path_of(mode_), folder.path("run"));
  ReleasedPair pair(mode_, io::open_storage(folder.path("run")));
  pair.coordinator->advance();
  EXPECT_EQ(pair.coordinator->summary().round, 2);
  expect_tensors(pair.coordinator->state_dict(), weights_);
}

/// The command of the first release saved this run, on pictures that it cropped and laid over white.
class ReleasedPictures : public ::testing::Test {
 protected:
  static tasks::Job job_on(const io::LabelledImages& images, const io::Storage& storage = {}) {
    return tasks::image_job(images, {}, {.epochs = 40, .batch_size = 4, .storage = storage});
  }

  static void expect_to_go_on(const tasks::Job& job) {
    const Json then = Json::parse(io::as_text(kFirst.file("command/expected.json"))).at("pictures");
    for (const Numbers& evaluation : job.trainer()->fit().get().history) {
      if (evaluation.at("step") != then.at("step").get<double>()) continue;
      for (const char* metric : {"loss", "val_loss"}) EXPECT_NEAR(evaluation.at(metric), then.at(metric), 1e-4);
      return;
    }
    ADD_FAILURE() << "there was no evaluation at that step";
  }

  io::LabelledImages images_ = io::read_images(io::open_folder(kFirst.path_of("command/pictures").string())).get();
  io::Bytes checkpoint_ = kFirst.file("command/pictures-checkpoint.safetensors");
};

TEST_F(ReleasedPictures, AProgramResumesFromItsStorageWithThePixelsOfThen) {
  ASSERT_FALSE(images_.source->is_plain);
  const Scratch scratch;
  io::write_file(scratch.path("last.safetensors"), checkpoint_);
  expect_to_go_on(job_on(images_, io::open_storage(scratch.path())));
}

TEST_F(ReleasedPictures, AProgramLoadsTheCheckpointByHand) {
  const tasks::Job job = job_on(images_);
  job.trainer()->load_checkpoint(checkpoint_);
  expect_to_go_on(job);
}

TEST_F(ReleasedPictures, ImagesThatAProgramHasChangedAreNotReplaced) {
  images_.images = images_.images.flip(3);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"cropped"},
                     [&] { job_on(images_).trainer()->load_checkpoint(checkpoint_); }));
}

}  // namespace
}  // namespace everygrad::testing
