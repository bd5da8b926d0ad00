// Categories and classes, however they are spelt.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/text/table_cells.h"
#include "tasks/table/group_comparison.h"

namespace everygrad::tasks {

/// What a cell such as "True", "no" or "1" says, if it is such a one.
std::optional<bool> truth_of(std::string_view text);

/// What is being named. Among categories "NA", "None" and an empty cell are one; a class may be called "None".
enum class Naming : uint8_t { categories, classes };

/// Finds texts among known names: by their spelling, and otherwise whatever their case, spacing and Unicode form, and
/// however a number, or true and false, are written.
class NameIndex {
 public:
  /// With `is_exact`, only the same spelling is found.
  NameIndex(const std::vector<std::string>& names, Naming naming, bool is_exact = false);

  /// The place of the name, or -1 if the text is none of them, or could be either of two.
  int32_t find(std::string_view text);

 private:
  std::unordered_map<std::string, int32_t> by_text_, by_spacing_, by_meaning_;
  Naming naming_;
  bool is_exact_, is_boolean_;
};

struct Category {
  /// Its commonest spelling.
  std::string name;
  int64_t count = 0;
  /// Those that were taken for it.
  std::vector<std::string> other_spellings = {};
};

/// The categories in some rows of a column, in the order of their first rows. Spellings such as "Aa" and "AA" are one
/// category, unless their rows differ in the `signals`.
std::vector<Category> find_categories(const io::Table::Cells& cells, size_t column, const std::vector<int64_t>& rows,
                                      Naming naming, const Signals& signals);

/// Whether the texts that are not missing all say true or false, and some say each.
bool are_booleans(const std::vector<std::string>& texts);

}  // namespace everygrad::tasks
