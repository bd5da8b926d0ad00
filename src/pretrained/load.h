// What pipelines need of `pretrained::load`.
#pragma once

#include "base/fingerprint.h"
#include "everygrad/pretrained.h"

namespace everygrad::pretrained {

/// As `load`, with every tensor whole, so that the model has the same keys on every device. It adds the bytes of the
/// weights to `fingerprint`, which must outlive the future.
Future<std::shared_ptr<Model>> load_unsplit(io::Folder folder, LoadModelOptions options, Fingerprint& fingerprint);
/// Builds the model that the text of a config.json describes, with every tensor whole, and zeros for its weights.
std::shared_ptr<Model> build_unsplit(std::string_view config);

}  // namespace everygrad::pretrained
