// `train`: a job, with its checkpoints beside the model file, and Ctrl-C to stop it.
#include <algorithm>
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
#include "tasks/images/image_task.h"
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
io::ImageOptions choose_image_options(const TrainFlags& flags, const std::optional<tasks::Pipeline>& base,
                                      const io::Metadata& saved) {
  io::ImageOptions of_base = base ? base->image_options() : io::ImageOptions();
  const bool is_first_recipe = tasks::is_of_first_recipe(saved);
  if (is_first_recipe) of_base = tasks::first_recipe_image_options(saved, of_base);
  if (flags.image_size) of_base.size = *flags.image_size;
  if (is_first_recipe) return of_base;
  // The base's crop is not used, since it could cut off the subject of these pictures.
  return {.size = of_base.size, .channels = of_base.channels, .interpolation = of_base.interpolation};
}

tasks::Job make_job(const TrainFlags& flags, const io::Metadata& saved) {
  const DataFlags& data = flags.data;
  std::optional<io::Table> table;
  std::string text;
  if (!data.table.empty()) {
    table = read_table(data.table, data.reading);
  } else if (!data.text.empty()) {
    text = read_text(data.text, data.reading.encoding);
  } else if (data.images.empty() && !has_default_images()) {
    text = read_own_text();
  }
  tasks::JobRequest request{.data = {.table = table ? &*table : nullptr, .text = text},
                            .target = flags.target,
                            .options = flags.job,
                            .table = flags.table,
                            .images = flags.images,
                            .text = flags.text};
  if (!flags.from.empty()) request.base = open_model(flags.from);
  // Images are read after the base, which decides their size.
  io::LabelledImages images;
  if (!table && text.empty()) {
    images = read_images(data.images, choose_image_options(flags, request.base, saved));
    request.data.images = &images;
  }
  const tasks::TaskType& task = choose_task(flags, request.data.kind());
  check(task.input == request.data.kind(), "--task ", task.name, " needs --", task.input);
  return table ? io::named(data.table, [&] { return task.make_job(request); }) : task.make_job(request);
}

}  // namespace

const tasks::TaskType& choose_task(const TrainFlags& flags, std::string_view data_kind) {
  const std::optional<std::string>& word = flags.table.task;
  const tasks::TaskType* fallback = nullptr;
  for (const tasks::TaskType& type : tasks::task_types()) {
    if (word) {
      if (type.name == *word || std::ranges::count(type.aliases, *word) > 0) return type;
    } else if (type.input == data_kind) {
      if (flags.from.empty() || std::ranges::count(type.extra_flags, "--from") > 0) return type;
      if (fallback == nullptr) fallback = &type;
    }
  }
  check(fallback != nullptr, "no task is registered for ", word ? std::string_view(*word) : data_kind);
  return *fallback;
}

tasks::Job prepare_job(const TrainFlags& flags, const io::Storage& storage) {
  // A checkpoint of an earlier recipe decides how the pictures are read, and what the notes say.
  const std::optional<io::Bytes> checkpoint = flags.resume && storage.load ? storage.load("last").get() : std::nullopt;
  const io::Metadata saved = checkpoint ? io::load_checkpoint_settings(*checkpoint) : io::Metadata();
  tasks::Job job = make_job(flags, saved);
  job.impl().match_checkpoint(saved);
  // A model with no adapters for --save-lora is refused now, and not after training.
  if (!flags.save_lora.empty()) job.pipeline().save_adapter().get();
  for (const std::string& line : job.notes()) note(line);
  return job;
}

std::string describe_result(const tasks::Job& job, const Numbers& metrics) {
  const bool is_test = job.impl().has_test_set;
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
  const tasks::TaskType& task = model.impl().task().type();
  train::Summary summary;
  {
    const Interrupts interrupts(trainer);
    Progress progress(*trainer.summary().total_steps, task.sample_name);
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
  if (task.generates_text && flags.sample > 0 && !wants_json && !is_quiet) {
    print({}, "sample:\n");
    generate(model, "", {.max_new_tokens = flags.sample});
  }
  return 0;
}

}  // namespace everygrad::cli
