// Matches the names of categories and classes, whose spelling may vary from cell to cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/text/table_cells.h"
#include "tasks/table/group_comparison.h"

namespace everygrad::tasks {

/// The boolean that a cell such as "True", "no" or "1" stands for, or nothing for any other text.
std::optional<bool> truth_of(std::string_view text);

/// Whether names are a feature's categories or the target's classes. As categories, "NA", "None" and an empty cell are
/// the same. As classes they differ, since a class may be called "None".
enum class NameKind : uint8_t { categories, classes };

/// Looks a text up among known names. It tries the exact spelling first. Then it ignores spacing and Unicode form, and
/// at last also case, and how a number or a boolean is written.
class NameIndex {
 public:
  /// With `is_exact`, only the same spelling is found.
  NameIndex(const std::vector<std::string>& names, NameKind kind, bool is_exact = false);

  /// The index of the name, or -1 if the text matches no name, or more than one.
  int32_t find(std::string_view text);

 private:
  std::unordered_map<std::string, int32_t> by_text_, by_spacing_, by_meaning_;
  NameKind kind_;
  bool is_exact_, is_boolean_;
};

struct Category {
  /// Its commonest spelling.
  std::string name;
  int64_t count = 0;
  /// The other spellings that were merged into it.
  std::vector<std::string> other_spellings = {};
};

/// The categories in some rows of a column, in the order of their first rows. Spellings such as "Aa" and "AA" are one
/// category, unless their rows differ significantly in one of the `responses`.
std::vector<Category> find_categories(const io::Table::Cells& cells, size_t column, const std::vector<int64_t>& rows,
                                      NameKind kind, const ResponseSource& responses);

/// Whether every text is a boolean or missing, and both true and false occur.
bool are_booleans(const std::vector<std::string>& texts);

}  // namespace everygrad::tasks
