#include "tasks/table/categories.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "io/text/spelling.h"
#include "io/text/written_number.h"

namespace everygrad::tasks {
namespace {

/// Parses a text as a number, unless it has so many digits that two different texts might round to the same double.
std::optional<double> number_in(std::string_view text) {
  constexpr size_t kExactDigits = 15;
  if (text.size() > kExactDigits) return std::nullopt;
  const std::optional<double> number = io::read_number(text, '.');
  return number ? number : io::read_number(text, ',');
}

/// A key that is equal for all spellings of a name.
std::string meaning_key(std::string_view text, NameKind kind, bool is_boolean) {
  if (kind == NameKind::categories && io::is_missing(text)) return "";
  if (const std::optional<bool> truth = is_boolean ? truth_of(text) : std::nullopt) return *truth ? "1" : "0";
  const std::optional<double> number = number_in(text);
  if (!number) return io::caseless_key(text);
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", *number + 0.0);
  return digits;
}

/// One way of writing a name, with the rows that use it. Texts that differ only in spacing or Unicode form count as
/// one.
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
    if (is_new) {
      const auto same_but_for_spacing = by_spacing.try_emplace(io::spacing_key(text), spellings.size()).first;
      known->second = same_but_for_spacing->second;
    }
    if (known->second == spellings.size()) spellings.push_back({text});
    spellings[known->second].rows.push_back(row);
  }
  return spellings;
}

/// Whether the rows of these spellings differ significantly, which shows that the spellings name different things.
bool rows_differ(const std::vector<const Spelling*>& spellings, const ResponseSource& responses) {
  constexpr size_t kMinRows = 5;
  std::vector<int64_t> rows;
  std::vector<double> groups;
  double count = 0;
  for (const Spelling* spelling : spellings) {
    if (spellings.size() < 2 || spelling->rows.size() < kMinRows) continue;
    rows.insert(rows.end(), spelling->rows.begin(), spelling->rows.end());
    groups.resize(rows.size(), count);
    ++count;
  }
  return count > 1 && compare_groups(rows, groups, responses).is_significant();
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

NameIndex::NameIndex(const std::vector<std::string>& names, NameKind kind, bool is_exact)
    : kind_(kind), is_exact_(is_exact), is_boolean_(are_booleans(names)) {
  for (int32_t index = 0; index < std::ssize(names); ++index) {
    const auto add = [&](std::unordered_map<std::string, int32_t>& map, std::string key) {
      const auto [entry, is_new] = map.try_emplace(std::move(key), index);
      if (!is_new) entry->second = -1;
    };
    by_text_.try_emplace(names[index], index);
    add(by_spacing_, io::spacing_key(names[index]));
    add(by_meaning_, meaning_key(names[index], kind, is_boolean_));
  }
}

int32_t NameIndex::find(std::string_view text) {
  constexpr size_t kMaxCached = 1 << 16;
  std::string key(text);
  if (const auto found = by_text_.find(key); found != by_text_.end()) return found->second;
  if (is_exact_) return -1;
  int32_t index = -1;
  if (const auto spaced = by_spacing_.find(io::spacing_key(text)); spaced != by_spacing_.end()) {
    index = spaced->second;
  } else if (const auto meant = by_meaning_.find(meaning_key(text, kind_, is_boolean_)); meant != by_meaning_.end()) {
    index = meant->second;
  }
  if (by_text_.size() < kMaxCached) by_text_.emplace(std::move(key), index);
  return index;
}

std::vector<Category> find_categories(const io::Table::Cells& cells, size_t column, const std::vector<int64_t>& rows,
                                      NameKind kind, const ResponseSource& responses) {
  const std::vector<Spelling> spellings = find_spellings(cells, column, rows);
  std::vector<std::string> texts;
  texts.reserve(spellings.size());
  for (const Spelling& spelling : spellings) texts.emplace_back(spelling.text);
  const bool is_boolean = are_booleans(texts);

  std::vector<std::vector<const Spelling*>> meanings;
  std::unordered_map<std::string, size_t> by_meaning;
  for (const Spelling& spelling : spellings) {
    // 1.1 and 1.10 are different names, as they are for sections or versions.
    const std::optional<double> number = number_in(spelling.text);
    const bool is_fraction = number && *number != std::floor(*number);
    const std::string key = is_fraction ? std::string(spelling.text) : meaning_key(spelling.text, kind, is_boolean);
    const size_t index = by_meaning.try_emplace(key, meanings.size()).first->second;
    if (index == meanings.size()) meanings.emplace_back();
    meanings[index].push_back(&spelling);
  }

  std::vector<Category> categories;
  for (const std::vector<const Spelling*>& alike : meanings) {
    if (rows_differ(alike, responses)) {
      for (const Spelling* spelling : alike) categories.push_back(merged({spelling}));
    } else {
      categories.push_back(merged(alike));
    }
  }
  return categories;
}

}  // namespace everygrad::tasks
