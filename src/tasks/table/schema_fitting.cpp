// Chooses each column's kind, its categories and its scale, from the training rows.
#include <algorithm>
#include <cmath>

#include "io/tensors/stored.h"
#include "tasks/table/date_columns.h"
#include "tasks/table/identifiers.h"
#include "tasks/table/number_reader.h"
#include "tasks/table/text_columns.h"

namespace everygrad::tasks {
namespace {

using io::in_quotes;

/// Sets a column's centre and scale from the median and the interquartile range, which outliers do not move. Returns
/// false if the numbers are all equal.
bool fit_scale(Column& column, std::vector<double> values) {
  // The interquartile range of a normal distribution is 1.349 standard deviations.
  constexpr double kQuartileRange = 1.349, kLargestScaled = 1e30;
  const auto [least, most] = std::ranges::minmax(values);
  column.centre = quantile(values, 0.5);
  // Below this, numbers differ only by rounding.
  const double resolution = 1e-13 * std::abs(column.centre);
  if (most - least <= resolution) return false;
  column.scale = (quantile(values, 0.75) - quantile(values, 0.25)) / kQuartileRange;
  if (column.scale <= resolution) {
    // Most of the numbers are equal, so the others set the scale.
    for (double& value : values) value = std::abs(value - column.centre);
    std::erase_if(values, [&](double distance) { return distance <= resolution / 2; });
    column.scale = quantile(values, 0.5);
  }
  // At prediction, numbers are clamped to the training range, extended by its own width on each side.
  column.low = std::max((least - (most - least) - column.centre) / column.scale, -kLargestScaled);
  column.high = std::min((most + (most - least) - column.centre) / column.scale, kLargestScaled);
  return true;
}

/// Gives a scaled column at most this many `bins`, which hold about equally many of its values.
void fit_knots(Column& column, std::vector<double> values, size_t bins) {
  std::ranges::sort(values);
  std::vector<double> distinct = values;
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  const std::vector<double>& sorted = distinct.size() <= bins + 1 ? distinct : values;
  for (uint64_t i = 0; i <= bins && bins > 1; ++i) {
    const double value = sorted[i * (sorted.size() - 1) / bins];
    const double knot = static_cast<float>(std::clamp((value - column.centre) / column.scale, column.low, column.high));
    if (column.knots.empty() || knot > column.knots.back() + 1e-5) column.knots.push_back(knot);
  }
}

Column plain_column(const io::Table::Cells& cells, size_t index) {
  const char decimal = cells.shown_decimal(index);
  return {.name = cells.names[index], .decimal = std::string(decimal != 0 ? 1 : 0, decimal)};
}

class SchemaFitter {
 public:
  SchemaFitter(const io::Table& table, const SchemaChoices& choices, const Targets& training,
               const std::vector<int64_t>& all)
      : cells_(table.cells()),
        choices_(choices),
        training_(training),
        all_(all),
        schema_(fit_target(table, choices, training)) {
    std::vector<double> by_row(table.size());
    for (size_t i = 0; i < training.rows.size(); ++i) by_row[training.rows[i]] = training.values[i];
    responses_ = [by_row = std::move(by_row), has_classes = choices.has_classes](const std::vector<int64_t>& rows) {
      std::vector<double> values;
      values.reserve(rows.size());
      for (const int64_t row : rows) values.push_back(by_row[row]);
      return responses_of(values, has_classes);
    };
  }

  Schema fit(Notes& notes) {
    for (size_t index = 0; index < cells_.names.size(); ++index) {
      if (!choices_.unseen.contains(cells_.names[index])) fit_column(index, choices_.kind_of(cells_.names[index]));
    }
    add_texts();
    // If a counter is the only feature, as x is in a table of x and y, it must be meant as a quantity.
    const bool keeps_count = is_empty() && identifiers_.size() == 1 && !choices_.has_classes;
    if (keeps_count) {
      fit_column(identifiers_[0], "number");
    } else {
      for (const size_t index : identifiers_)
        note(index, "is left out: it only numbers the rows; if it is a quantity, state its kind as number");
    }
    io::check_format(!is_empty(), "it has no column of numbers, categories, dates or text to learn from",
                     notes_.empty() ? "" : concat("; ", notes_.back()));
    constexpr size_t kMaxNotes = 50;
    notes.insert(notes.end(), notes_.begin(), notes_.begin() + std::min(notes_.size(), kMaxNotes));
    if (notes_.size() > kMaxNotes) notes.push_back(concat("and so on, for ", notes_.size() - kMaxNotes, " more"));
    return std::move(schema_);
  }

 private:
  void note(size_t index, std::string_view what) {
    notes_.push_back(concat(in_quotes(cells_.names[index]), " ", what));
  }

  bool is_empty() const { return schema_.columns.empty() && schema_.texts.empty(); }

  /// `kind` is empty unless the user has stated it.
  void fit_column(size_t index, std::string_view kind) {
    if (kind == "category") return add_categories(index, true);
    if (kind == "text") return texts_.push_back(index);
    if (kind.empty() ? holds_dates(cells_, index) : kind != "number") return add_dates(index, kind);
    int64_t numbers = 0, words = 0;
    bool has_zeros = false;
    for (const int64_t row : training_.rows) {
      const std::string_view cell = cells_.at(row, index);
      if (!io::is_missing(cell)) ++(io::is_number(cell) ? numbers : words);
      has_zeros = has_zeros || has_leading_zero(cell);
    }
    if (kind.empty() && (numbers <= words || (has_zeros && words > 0))) return add_categories(index, false);

    // Every row will be read, so these words are gathered from the held-out rows too.
    std::vector<int64_t> word_rows;
    std::ranges::copy_if(all_, std::back_inserter(word_rows), [&](int64_t row) {
      return !io::is_number(cells_.at(row, index)) && !io::is_missing(cells_.at(row, index));
    });
    const std::vector<Category> found = find_categories(cells_, index, word_rows, NameKind::categories,
                                                        [](const auto&) { return std::vector<Response>(); });
    std::vector<std::string> texts;
    texts.reserve(found.size());
    for (const Category& word : found) texts.push_back(word.name);
    // A word that repeats, such as "3+" or "unknown", means something. One that does not may be a mistyped number.
    const auto single = std::ranges::find(found, 1, &Category::count);
    if (kind.empty() && !texts.empty() && is_boolean(index)) return add_categories(index, false);
    if (kind.empty() && single != found.end()) {
      if (numbers < 4 * words) return add_categories(index, false);
      const auto row =
          std::ranges::find(word_rows, single->name, [&](int64_t other) { return cells_.at(other, index); });
      cells_.refuse(*row, index,
                    "is not a number; mend it, or state the column's kind, as category, or as number to count it as "
                    "missing, with --kind or the option `kinds`");
    }
    add_numbers(index, !kind.empty(), texts);
  }

  bool is_boolean(size_t index) const {
    std::set<std::string_view> seen;
    for (const int64_t row : all_) {
      const std::string_view cell = cells_.at(row, index);
      if (seen.insert(cell).second && !io::is_missing(cell) && !truth_of(cell)) return false;
    }
    return are_booleans({seen.begin(), seen.end()});
  }

  /// Adds a column that has these numbers in its training rows, unless they are all the same.
  bool add_scaled(Column column, const std::vector<double>& values) {
    // With fewer rows in a bin, the model would follow their noise. A wide table must also keep its encoding small.
    constexpr size_t kRowsPerBin = 100, kMostBins = 48, kMostInAll = 8192;
    column.has_gaps = values.size() < training_.rows.size();
    // A column that is either one constant or missing is kept for its missing flag. Its bounds of 0 zero the number.
    if (values.empty() || (!fit_scale(column, values) && !column.has_gaps)) return false;
    fit_knots(column, values, std::min({values.size() / kRowsPerBin, kMostBins, kMostInAll / cells_.names.size()}));
    schema_.columns.push_back(std::move(column));
    return true;
  }

  void add_dates(size_t index, std::string_view kind) {
    Column column = fit_dates(cells_, index, kind);
    const std::vector<double> days = read_dates(cells_, index, column);
    const bool has_days = std::ranges::any_of(days, [](double own) { return own < 0 || own > 1; });
    std::string parts;
    for (const std::string_view part : std::span(kDateParts).last(has_days ? kDateParts.size() : 1)) {
      std::vector<double> values;
      for (const int64_t row : training_.rows) {
        if (!std::isnan(days[row])) values.push_back(date_part(days[row], part));
      }
      // One flag for a missing date is enough.
      if (!parts.empty() && std::ranges::count(values, values[0]) == std::ssize(values)) continue;
      column.date_part = part;
      if (add_scaled(column, values)) parts += concat(parts.empty() ? "" : ", ", part);
    }
    if (parts.empty()) return note(index, "is left out: it has no two different dates");
    note(index, concat("holds ", has_days ? column.date_order.value_or("") : "",
                       has_days && column.date_order != "" ? " " : "", has_days ? "dates" : "times",
                       ", which give the ", parts));
    if (!column.words.empty())
      note(index, concat("has texts such as ", in_quotes(column.words[0]), ", which count as no date"));
  }

  /// Adds the columns of free text. One that shows no effect would only be learnt by heart, unless there is no other.
  void add_texts() {
    constexpr int64_t kMostTerms = 50'000, kMostEffects = 2'000'000;
    for (const size_t index : maybe_texts_) {
      if (terms_predict(cells_, index, training_.rows, responses_)) texts_.push_back(index);
    }
    for (const size_t index : maybe_texts_) {
      if (std::ranges::count(texts_, index) > 0) continue;
      if (texts_.empty() && schema_.columns.empty() && has_phrases(cells_, index, training_.rows)) {
        texts_.push_back(index);
      } else {
        note(index,
             "is left out: it is text that seldom repeats, and its words show no effect; to keep it, state its kind as "
             "text");
      }
    }
    for (const size_t index : texts_) {
      const int64_t most = std::min(kMostTerms, kMostEffects / choices_.outputs) / std::ssize(texts_);
      TextColumn column = fit_terms(cells_, index, training_.rows, most);
      note(index, column.terms.empty() ? "is left out: it has no words"
                                       : "is free text, which gives its words and their pieces");
      if (!column.terms.empty()) schema_.texts.push_back(std::move(column));
    }
    // These are the usual strengths for logistic and for ridge regression on TF-IDF.
    const double strength = choices_.has_classes ? 0.05 : 2;
    if (!schema_.texts.empty()) schema_.text_penalty = strength / static_cast<double>(training_.rows.size());
  }

  void add_numbers(size_t index, bool is_stated, const std::vector<std::string>& words) {
    constexpr size_t kMaxWordFlags = 100;
    Column column = plain_column(cells_, index);
    column.words = words;
    NumberColumn numbers{cells_, index};
    NumberReader read(cells_, index, schema_, column);
    for (const int64_t row : training_.rows) {
      const double value = read(row);
      if (std::isnan(value)) continue;
      numbers.rows.push_back(row);
      numbers.values.push_back(value);
    }
    if (numbers.rows.empty()) return note(index, "is left out: it holds no number");
    if (!is_stated && is_identifier(numbers, training_, choices_.has_classes, responses_))
      return identifiers_.push_back(index);
    if (!is_stated && is_code(numbers, responses_)) {
      note(index, "is taken for a code; if it is a quantity, state its kind as number");
      return add_categories(index, false);
    }
    column.is_boolean = std::ranges::all_of(numbers.values, [](double value) { return value == 0 || value == 1; });
    if (!add_scaled(std::move(column), numbers.values))
      return note(index, "is left out: it is the same in every training row");
    if (words.empty()) return;
    note(index, concat("holds numbers, and texts such as ", in_quotes(words[0]), ", which count as no number"));
    if (words.size() <= kMaxWordFlags) schema_.columns.push_back({cells_.names[index], words});
  }

  /// Whether a column's texts explain over a third of the target's variance.
  bool explains_much_of_target(size_t index) const {
    std::unordered_map<std::string_view, double> group_numbers;
    std::vector<double> groups;
    groups.reserve(training_.rows.size());
    for (const int64_t row : training_.rows)
      groups.push_back(group_numbers.try_emplace(cells_.at(row, index), group_numbers.size()).first->second);
    return 3 * compare_groups(training_.rows, groups, responses_).explained > 1;
  }

  void add_categories(size_t index, bool is_stated) {
    constexpr int64_t kAlwaysKept = 100, kManyKept = 1000, kMaxCategories = 10000, kPlentyOfRows = 50;
    std::vector<Category> found = find_categories(cells_, index, training_.rows, NameKind::categories, responses_);
    if (found.size() < 2) return note(index, "is left out: it is the same in every training row");
    const bool seldom_repeats = 2 * found.size() > training_.rows.size() && found.size() > 2;
    std::ranges::stable_sort(found, std::greater(), &Category::count);
    Column column{.name = cells_.names[index], .is_boolean = is_boolean(index)};
    // Each further category is a chance to overfit, unless it has plenty of rows. That chance is worth taking only for
    // a column that explains much of the target.
    const bool keeps_many =
        std::ssize(found) > kAlwaysKept && (is_stated || (!seldom_repeats && explains_much_of_target(index)));
    int64_t rows_beyond = 0;
    for (const Category& category : found) {
      if (category.count < 2 && !is_stated) break;
      const int64_t most = category.count >= kPlentyOfRows ? kMaxCategories : keeps_many ? kManyKept : kAlwaysKept;
      if (std::ssize(column.categories) < most) {
        column.categories.push_back(category.name);
      } else {
        rows_beyond += category.count;
      }
    }
    // Sentences may repeat, and still be too many to serve as categories.
    const bool are_sentences = !is_stated && std::ssize(found) > kAlwaysKept &&
                               (rows_beyond > 0 || found.back().count == 1) &&
                               has_phrases(cells_, index, training_.rows);
    const bool is_text = column.categories.empty() || (seldom_repeats && !is_stated);
    if (is_text || (are_sentences && terms_predict(cells_, index, training_.rows, responses_)))
      maybe_texts_.push_back(index);
    if (is_text) return;
    if (rows_beyond > 0) {
      note(index, concat("keeps its ", column.categories.size(), " commonest categories, and ", rows_beyond,
                         " training rows have another"));
    }
    schema_.columns.push_back(std::move(column));
  }

  const io::Table::Cells& cells_;
  const SchemaChoices& choices_;
  const Targets& training_;
  const std::vector<int64_t>& all_;
  Schema schema_;
  /// The target, as response variables.
  ResponseSource responses_;
  /// The columns that only number the rows, that are free text, and that are if their words have an effect.
  std::vector<size_t> identifiers_, texts_, maybe_texts_;
  Notes notes_;
};

}  // namespace

// The loss is a squared error, so a numeric target is standardized by its mean and its standard deviation.
Schema fit_target(const io::Table& table, const SchemaChoices& choices, const Targets& training) {
  const io::Table::Cells& cells = table.cells();
  Schema schema{.target = plain_column(cells, cells.find(choices.target)),
                .delimiter = std::string(1, cells.records.delimiter)};
  if (choices.has_classes) return schema;
  const std::vector<double>& values = training.values;
  const auto count = static_cast<double>(values.size());
  double sum = 0, squares = 0;
  for (const double value : values) sum += value - values[0];
  schema.target.centre = values[0] + sum / count;
  for (const double value : values) squares += std::pow(value - schema.target.centre, 2);
  if (squares > 0) schema.target.scale = std::sqrt(squares / count);
  return schema;
}

Schema fit_schema(const io::Table& table, const SchemaChoices& choices, const Targets& training,
                  const std::vector<int64_t>& all, Notes& notes) {
  return SchemaFitter(table, choices, training, all).fit(notes);
}

}  // namespace everygrad::tasks
