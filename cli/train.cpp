// `train`: a job, with its checkpoints beside the model file, and Ctrl-C to stop it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "destination.h"
#include "fashion_mnist.h"
#include "inputs.h"
#include "interrupts.h"
#include "io/image/images.h"
#include "io/tensors/checkpoint.h"
#include "outputs.h"
#include "progress.h"
#include "tasks/described/description.h"
#include "tasks/images/image_task.h"
#include "tasks/text/text_task.h"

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
  if (!flags.description.empty()) {
    const io::JsonObject description{read_text(flags.description)};
    of_base = io::named(flags.description, [&] {
                return tasks::read_description(description, base, "images");
              }).task->processor.image;
  }
  if (flags.image_size) of_base.size = *flags.image_size;
  if (is_first_recipe) return of_base;
  // The base's crop is not used, since it could cut off the subject of these pictures.
  io::ImageOptions own{.size = of_base.size, .channels = of_base.channels, .interpolation = of_base.interpolation};
  if (flags.job.epsilon) own.levels = tasks::kAllLevels;
  return own;
}

/// A base for chats is read in the form that the device can train, unless nothing may depend on the chats.
tasks::Pipeline open_base(const TrainFlags& flags, const tasks::JobRequest& request, const Data& data) {
  const std::optional<io::Folder> folder =
      data.chats && !flags.job.epsilon ? pretrained_folder(flags.from) : std::nullopt;
  tasks::Pipeline base = folder       ? tasks::load_for_chats(*folder, *data.chats, request.chat, request.options).get()
                         : data.chats ? open_model(flags.from, request.options.precision, request.chat.bits)
                                      : open_model(flags.from);
  // The new model will take this file's name, so its adapters cannot name it as their base.
  if (is_same_file(flags.from, flags.out.empty() ? kDefaultModel : flags.out)) base.impl().source.clear();
  return base;
}

tasks::Job make_described_job(const TrainFlags& flags) {
  const io::JsonObject description{read_text(flags.description)};
  io::named(flags.description, [&] { return tasks::described_kind(description); });
  tasks::DescribedJobOptions options{{}, flags.freeze, flags.text.lora_rank, flags.text.bits, flags.context};
  if (!flags.from.empty()) options.base = open_model(flags.from, DType::float32, flags.text.bits);
  return io::named(flags.description, [&] { return tasks::described_job(description, options, flags.job); });
}

tasks::Job make_job(const TrainFlags& flags, const io::Metadata& saved) {
  if (flags.is_only_described()) return make_described_job(flags);
  tasks::JobRequest request{.target = flags.target,
                            .options = flags.job,
                            .table = flags.table,
                            .images = flags.images,
                            .text = flags.text,
                            .chat = {.bits = flags.text.bits, .dtype = flags.precision},
                            .freeze = flags.freeze};
  request.options.precision = flags.precision.value_or(DType::float32);
  if (!flags.description.empty()) request.options.description = {read_text(flags.description)};
  request.chat.lora_rank = flags.text.lora_rank.value_or(request.chat.lora_rank);
  if (flags.context) request.text.context = request.chat.context = *flags.context;

  // Bad data is refused before a base is downloaded. Only images come after it, since it decides their size.
  Data data;
  if (flags.data.kind() != "images") data = Data(flags.data, {});
  if (!flags.data.is_named() && !has_default_images()) data.text = read_own_text();
  io::named(flags.data.text, [&] { tasks::check_not_chats(data.text); });
  if (!flags.from.empty()) request.base = open_base(flags, request, data);
  if (flags.data.kind() == "images" && data.text.empty()) {
    if (request.base) request.base->impl().expect_input("images");
    data = Data(flags.data, choose_image_options(flags, request.base, saved));
  }
  request.data = data.for_task();
  const tasks::TaskType& task = choose_task(flags, request.data.kind());
  check(task.input == request.data.kind(), "--task ", task.name, " needs --", task.input);
  return data.named([&] { return task.make_job(request); });
}

}  // namespace

const tasks::TaskType& choose_task(const TrainFlags& flags, std::string_view data_kind) {
  const std::optional<std::string>& word = flags.table.task;
  for (const tasks::TaskType& type : tasks::task_types()) {
    const bool fits =
        word ? type.name == *word || std::ranges::count(type.aliases, *word) > 0 : type.input == data_kind;
    if (fits && type.make_job != nullptr) return type;
  }
  fail(ErrorKind::invalid_argument, "no task is registered for ", word ? std::string_view(*word) : data_kind);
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

int train_model(TrainFlags flags, const Ranks& ranks) {
  Destination destination = ranks.is_first() ? Destination(flags) : Destination();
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
  if (!ranks.is_first()) return 0;
  show_report({{"type", "result"},
               {"status", summary.status},
               {"step", summary.step},
               {"metrics", summary.metrics},
               {"model", destination.model},
               {"classes", model.classes()},
               {"notes", job.notes()}},
              job.report().get(), flags.report);
  if (task.generates_text && flags.data.chat.empty() && flags.sample > 0 && !wants_json && !is_quiet) {
    print({}, "sample:\n");
    generate(model, "", {.max_new_tokens = flags.sample});
  }
  return 0;
}

}  // namespace everygrad::cli
