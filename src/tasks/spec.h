// A Spec is everything about a model except its weights. A model file holds it as metadata, which docs/formats.md
// describes, and a coordinator sends the same metadata to its workers.
#pragma once

#include <memory>
#include <string>

#include "tasks/task.h"

namespace everygrad::tasks {

struct Spec {
  /// The network's family and hyperparameters.
  std::shared_ptr<ModelConfig> config;
  std::shared_ptr<Task> task;
  /// The name of the pretrained model that it comes from, if any.
  std::string base_model = {};
};

/// The earliest version that can describe a Spec, so that as many releases as possible can read the file.
int version_for(const Spec& spec);
/// The Spec as the metadata of a model file.
io::Metadata describe(const Spec& spec);
/// The part of that metadata that a checkpoint must agree with.
std::string describe_for_checkpoint(const Spec& spec);
/// Fetches any code that `read_spec` and the network will need. Only the npm package has to.
Future<> load_code_for(const io::Metadata& metadata);
/// Reads such metadata. It throws, before anything is built, if the network has more than `max_layers` layers.
Spec read_spec(io::Metadata metadata, int64_t max_layers);

}  // namespace everygrad::tasks
