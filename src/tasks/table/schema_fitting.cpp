// Chooses each column's kind, its categories and its scale, from the training rows.
#include <algorithm>
#include <cmath>

#include "io/tensors/stored.h"
#include "tasks/table/identifiers.h"
#include "tasks/table/number_reader.h"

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

class SchemaFitter {
 public:
  SchemaFitter(const io::Table& table, const SchemaChoices& choices, const Targets& training,
               const std::vector<int64_t>& all)
      : cells_(table.cells()), choices_(choices), training_(training), all_(all) {
    std::vector<double> by_row(table.size());
    for (size_t i = 0; i < training.rows.size(); ++i) by_row[training.rows[i]] = training.values[i];
    responses_ = [by_row = std::move(by_row), has_classes = choices.has_classes](const std::vector<int64_t>& rows) {
      std::vector<double> values;
      values.reserve(rows.size());
      for (const int64_t row : rows) values.push_back(by_row[row]);
      return responses_of(values, has_classes);
    };
    schema_.delimiter = std::string(1, cells_.records.delimiter);
  }

  Schema fit(Notes& notes) {
    fit_target();
    for (size_t index = 0; index < cells_.names.size(); ++index) {
      const auto stated = choices_.kinds.find(cells_.names[index]);
      if (!choices_.unseen.contains(cells_.names[index]))
        fit_column(index, stated != choices_.kinds.end() ? stated->second : "");
    }
    // If a counter is the only feature, as x is in a table of x and y, it must be meant as a quantity.
    const bool keeps_count = schema_.columns.empty() && identifiers_.size() == 1 && !choices_.has_classes;
    if (keeps_count) {
      fit_column(identifiers_[0], "number");
    } else {
      for (const size_t index : identifiers_)
        note(index, "is left out: it only numbers the rows; if it is a quantity, state its kind as number");
    }
    io::check_format(!schema_.columns.empty(), "it has no column of numbers or categories to learn from",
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

  Column plain_column(size_t index) const {
    const char decimal = cells_.shown_decimal(index);
    return {.name = cells_.names[index], .decimal = std::string(decimal != 0 ? 1 : 0, decimal)};
  }

  /// The loss is a squared error, so a numeric target is standardized by its mean and its standard deviation.
  void fit_target() {
    Column& target = schema_.target;
    target = plain_column(cells_.find(choices_.target));
    if (choices_.has_classes) return;
    const std::vector<double>& values = training_.values;
    const auto count = static_cast<double>(values.size());
    double sum = 0, squares = 0;
    for (const double value : values) sum += value - values[0];
    target.centre = values[0] + sum / count;
    for (const double value : values) squares += std::pow(value - target.centre, 2);
    if (squares > 0) target.scale = std::sqrt(squares / count);
  }

  /// `kind` is empty unless the user has stated it.
  void fit_column(size_t index, std::string_view kind) {
    if (kind == "category") return add_categories(index, true);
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

  void add_numbers(size_t index, bool is_stated, const std::vector<std::string>& words) {
    constexpr size_t kMaxWordFlags = 100;
    Column column = plain_column(index);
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
    column.has_gaps = numbers.rows.size() < training_.rows.size();
    column.is_boolean = std::ranges::all_of(numbers.values, [](double value) { return value == 0 || value == 1; });
    // A column that is either one constant or missing is kept for its missing flag. Its bounds of 0 zero the number.
    if (!fit_scale(column, std::move(numbers.values)) && !column.has_gaps)
      return note(index, "is left out: it is the same in every training row");
    schema_.columns.push_back(std::move(column));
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
    constexpr int64_t kAlwaysKept = 100, kMaxCategories = 1000;
    std::vector<Category> found = find_categories(cells_, index, training_.rows, NameKind::categories, responses_);
    if (found.size() < 2) return note(index, "is left out: it is the same in every training row");
    const bool seldom_repeats = 2 * found.size() > training_.rows.size() && found.size() > 2;
    std::ranges::stable_sort(found, std::greater(), &Category::count);
    Column column{.name = cells_.names[index], .is_boolean = is_boolean(index)};
    // Each further category is a chance to overfit, which is worth taking only for a column that explains much of the
    // target.
    const bool keeps_many =
        std::ssize(found) > kAlwaysKept && (is_stated || (!seldom_repeats && explains_much_of_target(index)));
    int64_t rows_beyond = 0;
    for (const Category& category : found) {
      if (category.count < 2 && !is_stated) break;
      if (std::ssize(column.categories) < (keeps_many ? kMaxCategories : kAlwaysKept)) {
        column.categories.push_back(category.name);
      } else {
        rows_beyond += category.count;
      }
    }
    if (column.categories.empty() || (seldom_repeats && !is_stated))
      return note(index, "is left out: it is text that seldom repeats");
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
  /// The target, as response variables.
  ResponseSource responses_;
  Schema schema_;
  std::vector<size_t> identifiers_;
  Notes notes_;
};

}  // namespace

Schema fit_schema(const io::Table& table, const SchemaChoices& choices, const Targets& training,
                  const std::vector<int64_t>& all, Notes& notes) {
  return SchemaFitter(table, choices, training, all).fit(notes);
}

}  // namespace everygrad::tasks
