// Makes a program's constants the members of a module. A file does not say which of them train, so their uses decide.
// The weight and the bias of a matrix product or a 2-D convolution become a Linear or a Conv2d, which LoRA,
// quantization and hooks know.
#pragma once

#include "io/onnx/import/program.h"
#include "nn/module_tree.h"

namespace everygrad::io::onnx {

/// Whether a constant is so large that a model file keeps it only among its tensors, and not in its graph.
inline bool is_large(const TensorProto& tensor) { return tensor.shape.product() > kLargestKnown; }

/// With `allows_empty`, a large initializer that has no values becomes zeros.
void add_weights(Program& program, nn::ModuleTree& tree, bool allows_empty);

}  // namespace everygrad::io::onnx
