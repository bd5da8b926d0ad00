// Lists a model's tensors as its checkpoint has them, for loading and saving.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pretrained/architecture.h"

namespace everygrad::pretrained {

/// Tensors are read and written in pieces of about this many elements, which bounds the memory that it takes.
inline constexpr int64_t kPieceSize = int64_t{1} << 22;

struct Weight {
  /// Its key, and then those of the weights that are tied to it.
  std::vector<std::string> keys;
  /// The module that holds its first part.
  nn::Module* module;
  /// One tensor, or the consecutive rows of a `TokenTable`.
  std::vector<Tensor> parts;

  Shape shape() const;
  /// Whether it belongs to a classifier.
  bool is_task_head() const;
  /// Whether `LoadModelOptions::bits` applies to it.
  bool is_quantizable() const;
  /// Returns its parts as the model computes with them: with the update of any adapter added.
  std::vector<Tensor> merged_parts() const;
};

/// Returns the parameters and the buffers of a model.
std::vector<Weight> list_weights(Architecture& model);

/// Splits tensors between their rows, into pieces of about `kPieceSize` elements.
std::vector<Tensor> split_into_pieces(const std::vector<Tensor>& parts);

/// Finishes the files of a `folder` if `writing` succeeds, and otherwise discards them.
Future<> finish_or_discard(io::FolderWriter folder, Future<> writing);

}  // namespace everygrad::pretrained
