#include "tasks/spec.h"

#include <algorithm>

#include "io/image/images.h"
#include "io/json_fields.h"
#include "io/onnx/import/import.h"
#include "pretrained/architecture.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::tasks {
namespace {

using io::check_format;
using io::Json;

constexpr const char* kFormat = "everygrad-model";
/// A file of this version names its task. A reader of the earlier versions must refuse it, since that reader would
/// infer the task from the network.
constexpr int kVersionWithTask = 3;
constexpr int kNewestVersion = kVersionWithTask;

NetworkKind kind_of(const Spec& spec) { return spec.config->family().kind; }

void visit_image_fields(const FieldVisitor& field, Processor& processor, int version) {
  io::ImageOptions& image = processor.image;
  field("image_size", image.size);
  field("channels", image.channels);
  field("crop_fraction", image.crop_fraction);
  field("mean", processor.mean);
  field("std", processor.std);
  if (version == 1) {
    if (field.is_reading()) image = io::as_version_1(image);
    return;
  }
  field("fit", image.fit);
  field("interpolation", image.interpolation);
  field("background", image.background);
  field("levels", image.levels);
}

/// Reads or writes the fields that do not depend on the task's subclass.
void visit_common_fields(const FieldVisitor& field, Spec& spec, int version) {
  spec.config->visit_fields(field.object("options"));
  field("classes", spec.task->classes);
  field("class_weights", spec.task->class_weights);
  field("base_model", spec.base_model);
  field("normalization", spec.task->processor.normalization);
  if (kind_of(spec) == NetworkKind::image_classifier) visit_image_fields(field, spec.task->processor, version);
}

/// The description, without the fields of the task's subclass.
Json common_description(Spec spec, int version) {
  Json json{{"architecture", spec.config->family().name}};
  if (version >= kVersionWithTask) json["task"] = spec.task->type().name;
  visit_common_fields(FieldVisitor::writer(json), spec, version);
  return json;
}

Spec to_spec(const Json& json, int version) {
  const auto architecture = json.at("architecture").get<std::string>();
  const pretrained::Family* family = pretrained::find_family(architecture);
  check_format(family != nullptr, "it is of the unknown architecture \"", architecture, "\"");
  const bool names_task = version >= kVersionWithTask;
  check_format(!names_task || json.contains("task"), "it is of version ", version, ", but names no task");
  const TaskType& type =
      names_task ? find_task_type(json.at("task").get<std::string>()) : default_task_type(family->kind);
  check_format(std::ranges::count(type.networks, family->kind) > 0, "its task, ", type.name, ", cannot use ",
               family->title);

  Spec spec{ModelConfig::create(*family), Task::create(type)};
  const FieldVisitor field = FieldVisitor::reader(json);
  visit_common_fields(field, spec, version);
  spec.task->visit_fields(field, version);
  return spec;
}

/// Loading the weights checks the network's sizes. This checks what the weights cannot show, or would show too late.
void validate(const Spec& spec, int64_t max_layers) {
  const Processor& processor = spec.task->processor;
  spec.config->check_tensor_count(max_layers);
  if (kind_of(spec) == NetworkKind::decoder) {
    check_format(processor.tokenizer->vocab_size() <= spec.config->num_outputs(),
                 "its tokenizer does not fit its model");
  }
  // An encoder that has no head predicts nothing.
  const Task& task = *spec.task;
  if (spec.config->num_outputs() > 0 || !spec.config->family().is_pretrained_only) task.validate(*spec.config);
  check_format(!task.class_weights || task.class_weights->size() == task.classes.size(),
               "its class_weights do not fit its classes");
  if (kind_of(spec) == NetworkKind::image_classifier) {
    io::check_image_options(processor.image);
    check_format(!processor.image.size.empty() && processor.image.channels, "it has no image_size, or no channels");
  }
}

}  // namespace

int version_for(const Spec& spec) {
  const Task& task = *spec.task;
  if (!task.type().is_implied) return kVersionWithTask;
  const bool needs_version_2 =
      kind_of(spec) == NetworkKind::image_classifier && !io::are_version_1(task.processor.image);
  return std::max(task.file_version(), needs_version_2 ? 2 : 1);
}

io::Metadata describe(const Spec& spec) {
  const int version = version_for(spec);
  Json json = common_description(spec, version);
  spec.task->visit_fields(FieldVisitor::writer(json), version);
  io::Metadata metadata{{"format", kFormat}, {"version", concat(version)}, {"model", io::dump(json)}};
  const std::optional<io::Tokenizer>& tokenizer = spec.task->processor.tokenizer;
  if (tokenizer) metadata["tokenizer"] = tokenizer->to_json();
  return metadata;
}

std::string describe_for_checkpoint(const Spec& spec) {
  const int version = version_for(spec);
  Json json = common_description(spec, version);
  spec.task->write_checkpoint_fields(FieldVisitor::writer(json), version);
  return io::dump(json);
}

Future<> load_code_for(const io::Metadata& metadata) {
  if (!metadata.contains("model")) co_return;
  const Json description = io::read_json("its description", metadata.at("model"), [](Json json) { return json; });
  if (io::field_of(description, "architecture") == "onnx") co_await io::onnx::load_importer();
  const Json& text = io::field_of(io::field_of(description, "options"), "config");
  const Json config = text.is_string()
                          ? io::read_json("its configuration", text.get<std::string>(), [](Json own) { return own; })
                          : Json();
  if (config.is_object()) co_await pretrained::load_architecture_code(pretrained::HubConfig(config));
}

Spec read_spec(io::Metadata metadata, int64_t max_layers) {
  io::check_version(metadata, kFormat, "a model file", kNewestVersion);
  const int version = std::stoi(metadata["version"]);
  Spec spec =
      io::read_json("its description", metadata["model"], [&](const Json& json) { return to_spec(json, version); });
  // A named task may have a tokenizer of its own, for a network that needs none.
  if (pretrained::has_tokenizer(kind_of(spec)) || (version >= kVersionWithTask && metadata.contains("tokenizer"))) {
    spec.task->processor.tokenizer = io::load_saved_tokenizer(metadata["tokenizer"]);
  }
  validate(spec, max_layers);
  return spec;
}

}  // namespace everygrad::tasks
