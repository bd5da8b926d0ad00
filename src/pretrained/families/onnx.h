// The family of image classifiers that come from ONNX files.
#pragma once

#include "everygrad/io/onnx.h"
#include "pretrained/families/encoders.h"

namespace everygrad::pretrained {

/// Wraps an imported model, and throws unless it takes pictures. A file does not say how they are normalized, so floats
/// get ImageNet's means and deviations.
LoadedEncoder classifier_of(const std::shared_ptr<io::OnnxModule>& model);

}  // namespace everygrad::pretrained
