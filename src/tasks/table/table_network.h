// The network of a table. Each column becomes a short vector, an ensemble maps those vectors to the outputs, and the
// terms of any text add to the outputs directly, as in a linear model.
#pragma once

#include "pretrained/family.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// The number of features that the ensemble takes.
int64_t embedded_width(const Schema& schema);

class TableNetwork : public nn::Module {
 public:
  TableNetwork(const Schema& schema, const pretrained::ModelConfig& config);

  /// Each member's outputs, [members, N, outputs]. A row of `cells` has one number for each of the schema's columns, as
  /// `read_cells` gives them, and then the numbers of its terms, padded with -1.
  Tensor forward(const Tensor& cells) const;
  /// The L2 penalty on the terms' effects. It is undefined if there is no text.
  Tensor penalty() const;

 private:
  Tensor embed_numbers(const Tensor& cells) const;
  Tensor embed_categories(const Tensor& cells) const;
  Tensor add_terms(const Tensor& terms) const;

  int64_t columns_;
  double text_penalty_;
  std::optional<pretrained::Network> ensemble_;
  /// The places of the columns of numbers, and for each [columns, 1, bins] the start and the inverse width of its bins.
  Tensor number_places_, bin_starts_, bin_factors_, has_gaps_;
  /// The places of the columns of categories, and the first row and the number of rows of each in `categories_`.
  Tensor category_places_, category_starts_, category_counts_;
  Tensor term_weights_;
  /// The parameters.
  Tensor numbers_, categories_, terms_, bias_;
};

/// The mean of the members' numbers, or the logarithm of the mean of their probabilities.
Tensor combine_members(const Tensor& outputs, bool are_classes);

}  // namespace everygrad::tasks
