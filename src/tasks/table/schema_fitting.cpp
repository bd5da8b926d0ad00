// Chooses each column's kind, its categories and its scale, from the training rows.
#include <algorithm>
#include <cmath>

#include "io/tensors/stored.h"
#include "tasks/table/identifiers.h"
#include "tasks/table/number_reader.h"

namespace everygrad::tasks {
namespace {

using io::in_quotes;

/// Sets a column's centre and scale by the middle half of its numbers, which wild ones do not move. It gives false if
/// the numbers are all alike.
bool fit_scale(Column& column, std::vector<double> values) {
  // The middle half of a normal distribution spans this many standard deviations.
  constexpr double kQuartileRange = 1.349, kLargestScaled = 1e30;
  const auto [least, most] = std::ranges::minmax(values);
  column.centre = quantile(values, 0.5);
  // Below this, numbers differ only by rounding.
  const double resolution = 1e-13 * std::abs(column.centre);
  if (most - least <= resolution) return false;
  column.scale = (quantile(values, 0.75) - quantile(values, 0.25)) / kQuartileRange;
  if (column.scale <= resolution) {
    // Most of the numbers are one and the same, so the others set the scale.
    for (double& value : values) value = std::abs(value - column.centre);
    std::erase_if(values, [&](double distance) { return distance <= resolution / 2; });
    column.scale = quantile(values, 0.5);
  }
  // A later number may lie as far outside the range as that is wide.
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
    signals_ = [by_row = std::move(by_row), has_classes = choices.has_classes](const std::vector<int64_t>& rows) {
      std::vector<double> values;
      values.reserve(rows.size());
      for (const int64_t row : rows) values.push_back(by_row[row]);
      return signals_of(values, has_classes);
    };
    schema_.delimiter = std::string(1, cells_.records.delimiter);
  }

  Schema fit(Notes& notes) {
    fit_target();
    for (size_t place = 0; place < cells_.names.size(); ++place) {
      const auto stated = choices_.kinds.find(cells_.names[place]);
      if (!choices_.unseen.contains(cells_.names[place]))
        fit_column(place, stated != choices_.kinds.end() ? stated->second : "");
    }
    // A count that is all that there is to learn from, as x is in a table of x and y, must be meant as a quantity.
    const bool keeps_count = schema_.columns.empty() && identifiers_.size() == 1 && !choices_.has_classes;
    if (keeps_count) fit_column(identifiers_[0], "number");
    for (const size_t place : keeps_count ? std::vector<size_t>() : identifiers_)
      note(place, "is left out: it only numbers the rows; if it is a quantity, state its kind as number");
    io::check_format(!schema_.columns.empty(), "it has no column of numbers or categories to learn from",
                     notes_.empty() ? "" : concat("; ", notes_.back()));
    constexpr size_t kMostNotes = 50;
    notes.insert(notes.end(), notes_.begin(), notes_.begin() + std::min(notes_.size(), kMostNotes));
    if (notes_.size() > kMostNotes) notes.push_back(concat("and so on, for ", notes_.size() - kMostNotes, " more"));
    return std::move(schema_);
  }

 private:
  void note(size_t place, std::string_view what) {
    notes_.push_back(concat(in_quotes(cells_.names[place]), " ", what));
  }

  Column plain_column(size_t place) const {
    const char decimal = cells_.shown_decimal(place);
    return {.name = cells_.names[place], .decimal = std::string(decimal != 0 ? 1 : 0, decimal)};
  }

  /// The loss is a squared error, so the target has the mean and the deviation.
  void fit_target() {
    Column& target = schema_.target = plain_column(cells_.find(choices_.target));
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
  void fit_column(size_t place, std::string_view kind) {
    if (kind == "category") return add_categories(place, true);
    int64_t numbers = 0, words = 0;
    bool has_zeros = false;
    for (const int64_t row : training_.rows) {
      const std::string_view cell = cells_.at(row, place);
      if (!io::is_missing(cell)) ++(io::is_number(cell) ? numbers : words);
      has_zeros = has_zeros || has_leading_zero(cell);
    }
    if (kind.empty() && (numbers <= words || (has_zeros && words > 0))) return add_categories(place, false);

    // Every row will be read, so these words are gathered from the held-out rows too.
    std::vector<int64_t> word_rows;
    std::ranges::copy_if(all_, std::back_inserter(word_rows), [&](int64_t row) {
      return !io::is_number(cells_.at(row, place)) && !io::is_missing(cells_.at(row, place));
    });
    const std::vector<Category> found = find_categories(cells_, place, word_rows, Naming::categories,
                                                        [](const auto&) { return std::vector<Signal>(); });
    std::vector<std::string> texts;
    texts.reserve(found.size());
    for (const Category& word : found) texts.push_back(word.name);
    // A word that repeats, such as "3+" or "unknown", means something. One that does not may be a mistyped number.
    const auto lone = std::ranges::find(found, 1, &Category::count);
    if (kind.empty() && !texts.empty() && is_boolean(place)) return add_categories(place, false);
    if (kind.empty() && lone != found.end()) {
      if (numbers < 4 * words) return add_categories(place, false);
      const auto row = std::ranges::find(word_rows, lone->name, [&](int64_t own) { return cells_.at(own, place); });
      cells_.refuse(*row, place,
                    "is not a number; mend it, or state the column's kind, as category, or as number to count it as "
                    "missing, with --kind or the option `kinds`");
    }
    add_numbers(place, !kind.empty(), texts);
  }

  bool is_boolean(size_t place) const {
    std::set<std::string_view> seen;
    for (const int64_t row : all_) {
      const std::string_view cell = cells_.at(row, place);
      if (seen.insert(cell).second && !io::is_missing(cell) && !truth_of(cell)) return false;
    }
    return are_booleans({seen.begin(), seen.end()});
  }

  void add_numbers(size_t place, bool is_stated, const std::vector<std::string>& words) {
    constexpr size_t kMostWordFlags = 100;
    Column column = plain_column(place);
    column.words = words;
    NumberColumn numbers{cells_, place};
    NumberReader read(cells_, place, schema_, column);
    for (const int64_t row : training_.rows) {
      const double value = read(row);
      if (std::isnan(value)) continue;
      numbers.rows.push_back(row);
      numbers.values.push_back(value);
    }
    if (numbers.rows.empty()) return note(place, "is left out: it holds no number");
    if (!is_stated && is_identifier(numbers, training_, choices_.has_classes, signals_))
      return identifiers_.push_back(place);
    if (!is_stated && is_code(numbers, signals_)) {
      note(place, "is taken for a code; if it is a quantity, state its kind as number");
      return add_categories(place, false);
    }
    column.has_gaps = numbers.rows.size() < training_.rows.size();
    column.is_boolean = std::ranges::all_of(numbers.values, [](double value) { return value == 0 || value == 1; });
    // A column that is either one number or missing keeps its flag, and its bounds of 0 silence the number.
    if (!fit_scale(column, std::move(numbers.values)) && !column.has_gaps)
      return note(place, "is left out: it is the same in every training row");
    schema_.columns.push_back(std::move(column));
    if (words.empty()) return;
    note(place, concat("holds numbers, and texts such as ", in_quotes(words[0]), ", which count as no number"));
    if (words.size() <= kMostWordFlags) schema_.columns.push_back({cells_.names[place], words});
  }

  /// Whether a column's texts explain a third of the target.
  bool tells_much(size_t place) const {
    std::unordered_map<std::string_view, double> places;
    std::vector<double> groups;
    groups.reserve(training_.rows.size());
    for (const int64_t row : training_.rows)
      groups.push_back(places.try_emplace(cells_.at(row, place), places.size()).first->second);
    return 3 * compare_groups(training_.rows, groups, signals_).explained > 1;
  }

  void add_categories(size_t place, bool is_stated) {
    constexpr int64_t kAlwaysKept = 100, kMostCategories = 1000;
    std::vector<Category> found = find_categories(cells_, place, training_.rows, Naming::categories, signals_);
    if (found.size() < 2) return note(place, "is left out: it is the same in every training row");
    const bool seldom_repeats = 2 * found.size() > training_.rows.size() && found.size() > 2;
    std::ranges::stable_sort(found, std::greater(), &Category::count);
    Column column{.name = cells_.names[place], .is_boolean = is_boolean(place)};
    // Each further category is a chance to overfit, which is worth taking only for a column that tells much.
    const bool keeps_many = std::ssize(found) > kAlwaysKept && (is_stated || (!seldom_repeats && tells_much(place)));
    int64_t rows_beyond = 0;
    for (const Category& category : found) {
      if (category.count < 2 && !is_stated) break;
      if (std::ssize(column.categories) < (keeps_many ? kMostCategories : kAlwaysKept)) {
        column.categories.push_back(category.name);
      } else {
        rows_beyond += category.count;
      }
    }
    if (column.categories.empty() || (seldom_repeats && !is_stated))
      return note(place, "is left out: it is text that seldom repeats");
    if (rows_beyond > 0) {
      note(place, concat("keeps its ", column.categories.size(), " commonest categories, and ", rows_beyond,
                         " training rows have another"));
    }
    schema_.columns.push_back(std::move(column));
  }

  const io::Table::Cells& cells_;
  const SchemaChoices& choices_;
  const Targets& training_;
  const std::vector<int64_t>& all_;
  /// Those of the target.
  Signals signals_;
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
