// `train`: a job, with its checkpoints beside the model file, and Ctrl-C to stop it.
#include <nlohmann/json.hpp>

#include "commands.h"
#include "destination.h"
#include "fashion_mnist.h"
#include "inputs.h"
#include "interrupts.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/tensors/checkpoint.h"
#include "progress.h"
#include "tasks/job.h"

namespace everygrad::cli {
namespace {

/// Whether Fashion-MNIST is there, or has just been fetched.
bool has_default_images() {
  try {
    obtain_fashion_mnist();
    return true;
  } catch (const std::exception& error) {
    note(concat("Fashion-MNIST cannot be had: ", error.what(), "\ntraining the GPT on everygrad's own text instead"));
    return false;
  }
}

/// `saved` has the settings of the checkpoint that the run resumes from, if any.
io::ImageOptions choose_image_options(const TrainFlags& flags, const io::Metadata& saved) {
  io::ImageOptions of_base = flags.images.base ? flags.images.base->image_options() : io::ImageOptions();
  const bool is_first_recipe = tasks::is_of_first_recipe(saved);
  if (is_first_recipe) of_base = tasks::first_recipe_image_options(saved, of_base);
  if (flags.image_size) of_base.size = *flags.image_size;
  if (is_first_recipe) return of_base;
  // A base may crop, which could cut off what these pictures are about.
  return {.size = of_base.size, .channels = of_base.channels, .interpolation = of_base.interpolation};
}

tasks::Job make_job(TrainFlags& flags, const io::Metadata& saved) {
  const DataFlags& data = flags.data;
  if (!data.table.empty()) {
    const io::Table table = read_table(data.table, data.reading);
    return io::named(data.table, [&] { return tasks::table_job(table, flags.target, flags.table, flags.job); });
  }
  const std::string text = !data.text.empty()                             ? read_text(data.text, data.reading.encoding)
                           : data.images.empty() && !has_default_images() ? read_own_text()
                                                                          : "";
  if (!flags.from.empty()) flags.text.base = flags.images.base = open_model(flags.from);
  if (!text.empty()) return tasks::text_job(text, flags.text, flags.job);
  return tasks::image_job(read_images(data.images, choose_image_options(flags, saved)), flags.images, flags.job);
}

}  // namespace

tasks::Job prepare_job(TrainFlags& flags, const io::Storage& storage) {
  // A checkpoint of an earlier recipe decides how the pictures are read, and what the notes say.
  const std::optional<io::Bytes> checkpoint = flags.resume && storage.load ? storage.load("last").get() : std::nullopt;
  const io::Metadata saved = checkpoint ? io::load_checkpoint_settings(*checkpoint) : io::Metadata();
  tasks::Job job = make_job(flags, saved);
  job.parts().match_checkpoint(saved);
  flags.text.base = flags.images.base = std::nullopt;
  if (!flags.save_lora.empty()) job.pipeline().save_adapter().get();
  for (const std::string& line : job.notes()) note(line);
  return job;
}

std::string describe_result(const tasks::Job& job, const Numbers& metrics) {
  const bool is_test = job.pipeline().input() == "images" && job.validation_indices().empty();
  return metrics.contains("val_loss") ? describe_metrics(metrics, "val_", is_test ? "test " : "validation ")
                                      : describe_metrics(metrics, "", "training ");
}

int train_model(TrainFlags flags, const Ranks& ranks) {
  const Destination destination = ranks.is_first() ? Destination(flags) : Destination();
  flags.job.storage = ranks.share(destination.storage());
  flags.job.group = ranks.group();
  const tasks::Job job = prepare_job(flags, flags.job.storage);
  const tasks::Pipeline model = job.pipeline();
  note_device();
  if (ranks.group().size > 1) note(concat("each of ", ranks.group().size, " processes takes its part of every batch"));

  train::Trainer& trainer = *job.trainer();
  const std::string input = model.input();
  train::Summary summary;
  {
    const Interrupts interrupts(trainer);
    Progress progress(*trainer.summary().total_steps, input == "table"  ? "rows"
                                                      : input == "text" ? "windows"
                                                                        : "images");
    summary = trainer.fit([&](const train::Event& event) { progress.show(event); }).get();
  }
  if (summary.status == "cancelled") {
    destination.report_cancel(summary.step);
    return Interrupts<train::Trainer>::signal();
  }

  if (summary.status == "stopped_early") note(concat("stopped early, at step ", summary.step));
  if (const auto kept = static_cast<int64_t>(summary.metrics["step"]); kept != summary.step) {
    note(concat("kept the weights of step ", kept, ", which did best on what was held out"));
  }
  destination.save(model);
  print({{"type", "result"},
         {"status", summary.status},
         {"step", summary.step},
         {"metrics", summary.metrics},
         {"model", destination.model},
         {"classes", model.classes()},
         {"notes", job.notes()}},
        describe_result(job, summary.metrics));
  if (input == "text" && flags.sample > 0 && !wants_json && !is_quiet) {
    print({}, "sample:\n");
    generate(model, "", {.max_new_tokens = flags.sample});
  }
  return 0;
}

}  // namespace everygrad::cli
