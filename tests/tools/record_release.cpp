// Writes what this version stores and sends into a new folder, for tests/released.
#include <iostream>

#include "io/tensors/stored.h"
#include "support/fixtures.h"
#include "support/hub_fixtures.h"
#include "support/released.h"
#include "support/simulation.h"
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

tasks::Pipeline tiny(const std::string& architecture) {
  io::Files files = files_of(architecture_records(architecture)[0]);
  files["tokenizer.json"] = bytes_from(io::character_tokenizer(released_text() + " ").to_json());
  return tasks::from_pretrained(folder_of(files)).get();
}

void record(const std::filesystem::path& folder) {
  check(std::filesystem::create_directories(folder), folder.string(), " is there already, and must stay as it is");
  Json expected;
  const auto keep = [&](const std::string& name, const tasks::Pipeline& pipeline) {
    const io::Bytes bytes = pipeline.save().get();
    io::write_file(folder / (name + ".safetensors"), bytes);
    expected[name] = evaluate_released(tasks::load_pipeline(bytes));
  };
  const auto keep_model = [&](const std::string& name, const tasks::Job& job) {
    const Numbers metrics = job.trainer()->fit().get().metrics;
    keep(name, job.pipeline());
    return metrics;
  };

  for (const auto& [name, precision] : {std::pair("trainer", DType::float32), {"half", DType::float16}}) {
    ReleasedRun run(precision);
    advance_to(*run.trainer, 6);
    io::write_file(folder / concat(name, ".safetensors"), run.trainer->save_checkpoint().get());
    expected[name] = run.trainer->fit().get().metrics;
  }

  const tasks::Job table = released_table_job();
  advance_to(*table.trainer(), 6);
  io::write_file(folder / "job.safetensors", table.trainer()->save_checkpoint().get());
  expected["job"] = keep_model("table", table);
  keep_model("images", tasks::image_job(released_images(), {}, {.steps = 4}));
  keep_model("text",
             tasks::text_job(released_text(), {.context = 4, .layers = 1, .heads = 2, .width = 8}, {.steps = 40}));
  keep_model("audio", tasks::audio_job(released_audio(), {}, {.steps = 4}));
  keep_model("encoder", tasks::table_job(released_messages(), "kind", {.base = tiny("bert")}, {.steps = 4}));
  io::LabelledImages large = released_images();
  large.images = large.images.repeat({1, 1, 2, 2});
  keep_model("vision", tasks::image_job(large, {.base = tiny("vit")}, {.steps = 4}));
  const io::Bytes onnx = io::read_file(source_path("tests/fixtures/onnx_files/layers.onnx").string());
  keep_model("onnx", tasks::image_job(large, {.base = tasks::load_pipeline(onnx)}, {.steps = 4}));
  keep_model("quantized",
             tasks::text_job(released_text(), {.base = tiny("llama"), .context = 4, .bits = 4}, {.steps = 4}));

  keep("llama", tiny("llama"));
  const tasks::Job adapted = tasks::text_job(released_text(), {.base = tiny("llama"), .context = 4}, {.steps = 20});
  adapted.trainer()->fit().get();
  expected["adapter"] = evaluate_released(adapted.pipeline());
  std::filesystem::create_directory(folder / "adapter");
  for (const auto& [name, bytes] : adapted.pipeline().save_adapter().get())
    io::write_file(folder / "adapter" / name, bytes);

  Simulation network;
  network.start(released_private_run(io::open_storage(folder / "private")));
  for (int site = 0; site < 2; ++site) network.add({.table = released_table()});
  check(network.run(), "the private run did not finish");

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
