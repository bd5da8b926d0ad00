// Columns of free text, without a pretrained model. A text is the set of its terms: its words, its pairs of words, and
// the runs of three to five characters in each word. A term is known by its hash, and counts for more if it is rare.
#pragma once

#include <unordered_map>

#include "io/text/table_cells.h"
#include "tasks/table/schema.h"

namespace everygrad::tasks {

/// Whether the cells of those rows have two words or more, on average.
bool has_phrases(const io::Table::Cells& cells, size_t index, const std::vector<int64_t>& rows);

/// Whether the terms of half of the rows predict a response of the other half.
bool terms_predict(const io::Table::Cells& cells, size_t index, const std::vector<int64_t>& rows,
                   const ResponseSource& responses);

/// Keeps the commonest terms of those rows, at most `most_terms` of them.
TextColumn fit_terms(const io::Table::Cells& cells, size_t index, const std::vector<int64_t>& rows, size_t most_terms);

/// Finds the known terms in a table's rows. They are numbered from 0, through all of a schema's `texts`.
class TermReader {
 public:
  TermReader(io::Table table, const Schema& schema);

  /// The numbers are floats, as a row's other cells are.
  std::vector<float> operator()(int64_t row) const;

 private:
  io::Table table_;
  /// For each column: its index in the table, and the number of each term.
  std::vector<std::pair<size_t, std::unordered_map<int64_t, int32_t>>> columns_;
};

}  // namespace everygrad::tasks
