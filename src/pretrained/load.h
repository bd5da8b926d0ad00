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
/// The same for the `files` of an Architecture. With `is_headless`, it leaves out any head.
std::shared_ptr<Model> build_unsplit(const io::Files& files, bool is_headless);
/// Builds the model of a folder from its config.json alone, in order to learn its size.
Future<std::shared_ptr<Model>> build_unloaded(io::Folder folder);

}  // namespace everygrad::pretrained
