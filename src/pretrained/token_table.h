// The matrix with a row for each token, as a model's first layer or as a decoder's last.
#pragma once

#include <optional>
#include <vector>

#include "pretrained/block.h"
#include "pretrained/hub_config.h"

namespace everygrad::pretrained {

/// It is by far a model's largest tensor, and may not fit in one of a GPU's buffers. Its rows are then split between
/// the modules PATH.part0, PATH.part1 and so on, which loading and saving treat as one.
class TokenTable {
 public:
  TokenTable(Block& parent, std::string_view path, int64_t rows, int64_t width, const HubConfig& config);

  /// Uses the weights of `other`, which has the same size.
  void tie_to(const TokenTable& other);
  /// Returns the row of each token. The row of `padding` gets no gradient from this.
  Tensor look_up(const Tensor& tokens, std::optional<int64_t> padding = {}) const;
  /// Returns the product of `hidden` [..., width] with every row.
  Tensor logits(const Tensor& hidden) const;
  /// Returns the mean cross-entropy of those logits, without holding them all. A label of -100 is ignored.
  Tensor cross_entropy(const Tensor& hidden, const Tensor& labels) const;

  int64_t rows() const { return rows_; }

 private:
  int64_t rows_, rows_per_part_;
  std::vector<nn::Embedding*> parts_;
};

/// Returns a key without the name of a table's part.
std::string without_part(const std::string& key);

}  // namespace everygrad::pretrained
