// What the first release stored and sent still opens, and means the same.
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

std::filesystem::path path_of(const std::string& name) { return source_path("tests/released/1") / name; }
io::Bytes file(const std::string& name) { return io::read_file(path_of(name).string()); }

void expect_metrics(const Numbers& found, const std::string& name) {
  const Json expected = Json::parse(io::as_text(file("expected.json"))).at(name);
  for (const auto& [key, value] : expected.get<std::map<std::string, double>>()) {
    EXPECT_NEAR(found.at(key), value, 1e-3 * value) << name << " " << key;
  }
}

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

TEST(Released, ATrainersCheckpointOpensWholeAndGoesOn) {
  ReleasedRun run;
  run.trainer->load_checkpoint(file("trainer.safetensors"));
  const io::Checkpoint then = io::load_checkpoint(file("trainer.safetensors"));
  const io::Checkpoint now = io::load_checkpoint(run.trainer->save_checkpoint().get());
  expect_tensors(now.tensors, then.tensors);
  for (const auto& [name, number] : then.numbers) EXPECT_EQ(now.numbers.at(name), number) << name;
  EXPECT_EQ(now.history, then.history);
  EXPECT_EQ(run.trainer->summary().step, 6);
  expect_metrics(run.trainer->fit().get().metrics, "trainer");
}

TEST(Released, AJobsCheckpointGoesOn) {
  const tasks::Job job = released_table_job();
  job.trainer()->load_checkpoint(file("job.safetensors"));
  EXPECT_EQ(job.trainer()->summary().step, 6);
  expect_metrics(job.trainer()->fit().get().metrics, "job");
}

TEST(Released, ModelFilesGiveTheSameAnswers) {
  for (const std::string input : {"table", "images", "text"}) {
    const tasks::Pipeline pipeline = tasks::load_pipeline(file(input + ".safetensors"));
    ASSERT_EQ(pipeline.input(), input);
    expect_metrics(evaluate_released(pipeline), input);
  }
}

class ReleasedRuns : public ::testing::TestWithParam<std::string> {
 protected:
  Transcript transcript_ = load_transcript(file(GetParam() + "/transcript.bin"));
  StateDict weights_ = io::part_of(io::load_checkpoint(file(GetParam() + "/last.safetensors")).tensors, "model.");
};
INSTANTIATE_TEST_SUITE_P(, ReleasedRuns, ::testing::Values("sync", "local"), [](const auto& of) { return of.param; });

TEST_P(ReleasedRuns, ACoordinatorServesThatWorker) {
  ReleasedPair pair(GetParam(), {}, true);
  expect_same_words(answers_to(transcript_, *pair.coordinator), transcript_, false);
  EXPECT_EQ(pair.coordinator->summary().status, "finished");
  expect_tensors(pair.coordinator->state_dict(), weights_, 1e-4);
}

TEST_P(ReleasedRuns, AWorkerServesThatCoordinator) {
  ReleasedPair pair(GetParam());
  expect_same_words(answers_to(transcript_, *pair.worker), transcript_, true);
  EXPECT_EQ(pair.worker->summary().status, "finished");
  if (pair.own) expect_tensors(pair.own->state_dict(), weights_);
}

TEST_P(ReleasedRuns, ACoordinatorsCheckpointOpens) {
  const Scratch folder;
  std::filesystem::copy(path_of(GetParam()), folder.path("run"));
  ReleasedPair pair(GetParam(), io::open_storage(folder.path("run")));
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
    const Json then = Json::parse(io::as_text(file("command/expected.json"))).at("pictures");
    for (const Numbers& evaluation : job.trainer()->fit().get().history) {
      if (evaluation.at("step") != then.at("step").get<double>()) continue;
      for (const char* metric : {"loss", "val_loss"}) EXPECT_NEAR(evaluation.at(metric), then.at(metric), 1e-4);
      return;
    }
    ADD_FAILURE() << "there was no evaluation at that step";
  }

  io::LabelledImages images_ = io::read_images(io::open_folder(path_of("command/pictures").string())).get();
  io::Bytes checkpoint_ = file("command/pictures-checkpoint.safetensors");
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
