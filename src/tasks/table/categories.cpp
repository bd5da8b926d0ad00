#include "tasks/table/categories.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "io/text/spelling.h"
#include "io/text/written_number.h"

namespace everygrad::tasks {
namespace {

/// The number that a text is, unless it is so long that two different ones might round alike.
std::optional<double> number_in(std::string_view text) {
  constexpr size_t kExactDigits = 15;
  if (text.size() > kExactDigits) return std::nullopt;
  const std::optional<double> number = io::read_number(text, '.');
  return number ? number : io::read_number(text, ',');
}

/// The same for all spellings of a name.
std::string meaning_key(std::string_view text, Naming naming, bool is_boolean) {
  if (naming == Naming::categories && io::is_missing(text)) return "";
  if (const std::optional<bool> truth = is_boolean ? truth_of(text) : std::nullopt) return *truth ? "1" : "0";
  const std::optional<double> number = number_in(text);
  if (!number) return io::caseless_key(text);
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", *number + 0.0);
  return digits;
}

/// One way of writing a name, apart from its spacing and its Unicode form.
struct Spelling {
  std::string_view text;
  std::vector<int64_t> rows = {};
};

std::vector<Spelling> find_spellings(const io::Table::Cells& cells, size_t column, const std::vector<int64_t>& rows) {
  std::vector<Spelling> spellings;
  std::unordered_map<std::string_view, size_t> by_text;
  std::unordered_map<std::string, size_t> by_spacing;
  for (const int64_t row : rows) {
    const std::string_view text = cells.at(row, column);
    const auto [known, is_new] = by_text.try_emplace(text);
    if (is_new) known->second = by_spacing.try_emplace(io::spacing_key(text), spellings.size()).first->second;
    if (known->second == spellings.size()) spellings.push_back({text});
    spellings[known->second].rows.push_back(row);
  }
  return spellings;
}

bool rows_differ(const std::vector<const Spelling*>& spellings, const Signals& signals) {
  constexpr size_t kFewestRows = 5;
  std::vector<int64_t> rows;
  std::vector<double> groups;
  double count = 0;
  for (const Spelling* spelling : spellings) {
    if (spellings.size() < 2 || spelling->rows.size() < kFewestRows) continue;
    rows.insert(rows.end(), spelling->rows.begin(), spelling->rows.end());
    groups.resize(rows.size(), count++);
  }
  return count > 1 && compare_groups(rows, groups, signals).is_significant();
}

Category merged(std::vector<const Spelling*> spellings) {
  std::ranges::stable_sort(spellings, std::greater(), [](const Spelling* spelling) { return spelling->rows.size(); });
  Category category{std::string(spellings[0]->text)};
  for (const Spelling* spelling : spellings) {
    category.count += std::ssize(spelling->rows);
    if (spelling != spellings[0]) category.other_spellings.emplace_back(spelling->text);
  }
  return category;
}

}  // namespace

std::optional<bool> truth_of(std::string_view text) {
  // Spreadsheets write these in their user's language.
  constexpr std::string_view kTrue[] = {"true", "t",         "yes",        "y",    "on",   "wahr",
                                        "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина"};
  constexpr std::string_view kFalse[] = {"false", "f", "no", "n", "off", "falsch", "faux", "falso", "onwaar", "ложь"};
  if (const std::optional<double> number = number_in(text)) {
    return *number == 0 || *number == 1 ? std::optional(*number == 1) : std::nullopt;
  }
  const std::string key = io::caseless_key(text);
  if (std::ranges::count(kTrue, key) > 0) return true;
  if (std::ranges::count(kFalse, key) > 0) return false;
  return std::nullopt;
}

bool are_booleans(const std::vector<std::string>& texts) {
  bool seen[2] = {};
  for (const std::string& text : texts) {
    if (io::is_missing(text)) continue;
    const std::optional<bool> truth = truth_of(text);
    if (!truth) return false;
    seen[*truth ? 1 : 0] = true;
  }
  return seen[0] && seen[1];
}

NameIndex::NameIndex(const std::vector<std::string>& names, Naming naming, bool is_exact)
    : naming_(naming), is_exact_(is_exact), is_boolean_(are_booleans(names)) {
  for (int32_t place = 0; place < std::ssize(names); ++place) {
    const auto add = [&](std::unordered_map<std::string, int32_t>& index, std::string key) {
      const auto [entry, is_new] = index.try_emplace(std::move(key), place);
      if (!is_new) entry->second = -1;
    };
    by_text_.try_emplace(names[place], place);
    add(by_spacing_, io::spacing_key(names[place]));
    add(by_meaning_, meaning_key(names[place], naming, is_boolean_));
  }
}

int32_t NameIndex::find(std::string_view text) {
  constexpr size_t kMostRemembered = 1 << 16;
  std::string own(text);
  if (const auto found = by_text_.find(own); found != by_text_.end()) return found->second;
  if (is_exact_) return -1;
  int32_t place = -1;
  if (const auto spaced = by_spacing_.find(io::spacing_key(text)); spaced != by_spacing_.end()) {
    place = spaced->second;
  } else if (const auto meant = by_meaning_.find(meaning_key(text, naming_, is_boolean_)); meant != by_meaning_.end()) {
    place = meant->second;
  }
  if (by_text_.size() < kMostRemembered) by_text_.emplace(std::move(own), place);
  return place;
}

std::vector<Category> find_categories(const io::Table::Cells& cells, size_t column, const std::vector<int64_t>& rows,
                                      Naming naming, const Signals& signals) {
  const std::vector<Spelling> spellings = find_spellings(cells, column, rows);
  std::vector<std::string> texts;
  texts.reserve(spellings.size());
  for (const Spelling& spelling : spellings) texts.emplace_back(spelling.text);
  const bool is_boolean = are_booleans(texts);

  std::vector<std::vector<const Spelling*>> meanings;
  std::unordered_map<std::string, size_t> by_meaning;
  for (const Spelling& spelling : spellings) {
    // As names, of sections or of versions, 1.1 and 1.10 are two.
    const std::optional<double> number = number_in(spelling.text);
    const bool is_fraction = number && *number != std::floor(*number);
    const std::string key = is_fraction ? std::string(spelling.text) : meaning_key(spelling.text, naming, is_boolean);
    const size_t place = by_meaning.try_emplace(key, meanings.size()).first->second;
    if (place == meanings.size()) meanings.emplace_back();
    meanings[place].push_back(&spelling);
  }

  std::vector<Category> categories;
  for (const std::vector<const Spelling*>& alike : meanings) {
    if (rows_differ(alike, signals)) {
      for (const Spelling* spelling : alike) categories.push_back(merged({spelling}));
    } else {
      categories.push_back(merged(alike));
    }
  }
  return categories;
}

}  // namespace everygrad::tasks
