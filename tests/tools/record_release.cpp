// Writes what this version stores and sends into a new folder, for tests/released.
#include <iostream>

#include "io/tensors/stored.h"
#include "support/fixtures.h"
#include "support/released.h"
#include "support/transcript.h"

namespace everygrad::testing {
namespace {

void advance_to(train::Trainer& trainer, int64_t step) {
  while (trainer.summary().step < step) trainer.advance().get();
}

Transcript converse(ReleasedPair& pair) {
  Transcript transcript;
  const int64_t connection = pair.coordinator->connect();
  pair.worker->connect();
  tell(*pair.worker, nullptr, transcript);
  for (size_t next = 0; next < transcript.size(); ++next) {
    const Said said = transcript[next];
    if (said.is_from_worker) tell(*pair.coordinator, connection, &said.message, transcript);
    if (!said.is_from_worker) tell(*pair.worker, &said.message, transcript);
  }
  check(pair.worker->summary().status == "finished", "the run did not finish");
  return transcript;
}

void record(const std::filesystem::path& folder) {
  check(std::filesystem::create_directories(folder), folder.string(), " is there already, and must stay as it is");
  Json expected;
  const auto keep_model = [&](const tasks::Job& job) {
    const Numbers metrics = job.trainer()->fit().get().metrics;
    const tasks::Pipeline pipeline = job.pipeline();
    io::write_file(folder / (pipeline.input() + ".safetensors"), pipeline.save().get());
    expected[pipeline.input()] = evaluate_released(pipeline);
    return metrics;
  };

  ReleasedRun run;
  advance_to(*run.trainer, 6);
  io::write_file(folder / "trainer.safetensors", run.trainer->save_checkpoint().get());
  expected["trainer"] = run.trainer->fit().get().metrics;

  const tasks::Job table = released_table_job();
  advance_to(*table.trainer(), 6);
  io::write_file(folder / "job.safetensors", table.trainer()->save_checkpoint().get());
  expected["job"] = keep_model(table);
  keep_model(tasks::image_job(released_images(), {}, {.steps = 4}));
  keep_model(tasks::text_job(released_text(), {.context = 4, .layers = 1, .heads = 2, .width = 8}, {.steps = 40}));

  for (const std::string mode : {"sync", "local"}) {
    ReleasedPair pair(mode, io::open_storage(folder / mode));
    io::write_file(folder / mode / "transcript.bin", save_transcript(converse(pair)));
  }
  io::write_file(folder / "expected.json", io::bytes_of(expected.dump(1) + "\n"));
}

}  // namespace
}  // namespace everygrad::testing

int main(int argc, char** argv) try {
  everygrad::check(argc == 2, "usage: everygrad-record-release NEW-FOLDER");
  everygrad::testing::record(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
