// The stages of a sentence-transformers model that follow its transformer, and turn a text's tokens into one vector.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "everygrad/io/files.h"
#include "pretrained/block.h"

namespace everygrad::pretrained {

/// Returns the mean [N, width] of the `tokens` [N, T, width] whose `mask` [N, T] is not 0, or of all if there is none.
Tensor mean_of_tokens(const Tensor& tokens, const Tensor& mask);

/// Reads modules.json and the configurations of its stages. Returns no files unless one of them pools tokens.
Future<io::Files> read_pooling_files(const io::Folder& folder);

/// By default it takes the mean of the tokens.
class SentencePooling {
 public:
  SentencePooling() = default;
  /// `files` include those of `read_pooling_files`. Each Dense stage is added to `model`, named after its folder.
  SentencePooling(const io::Files& files, Block& model);

  /// From `tokens` [N, T, width] to [N, size]. `mask` is as for `mean_of_tokens`.
  Tensor apply(const Tensor& tokens, const Tensor& mask) const;

  /// The folders that hold the weights of a Dense stage.
  std::vector<std::string> dense_folders;

 private:
  /// The results of these are joined.
  std::vector<std::string> modes_ = {"mean"};
  std::vector<std::function<Tensor(const Tensor&)>> later_stages_;
};

}  // namespace everygrad::pretrained
