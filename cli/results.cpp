// Shows how a model did: as lines of text, as JSON, and as a web page.
#include <nlohmann/json.hpp>

#include "commands.h"
#include "io/tensors/stored.h"
#include "io/text/table_cells.h"
#include "tasks/report/figures.h"

namespace everygrad::tasks {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassResult, name, count, recall)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Confusion, actual, predicted, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColumnImportance, column, importance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mistake, source, text, actual, predicted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, prompt, expected, before, after)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, part, is_before_refit, baseline, notes, classes, confusions, columns,
                                   mistakes, answers)

}  // namespace everygrad::tasks

namespace everygrad::cli {
namespace {

/// A heading, and a line for each of the first items.
template <class Item, class Line>
std::string list(const char* heading, const std::vector<Item>& items, size_t most, const Line& line_of) {
  if (items.empty()) return "";
  std::string text = concat(heading, items.size() > most ? concat(" (", most, " of ", items.size(), ")") : "", ":\n");
  for (size_t i = 0; i < std::min(most, items.size()); ++i) text += concat("  ", line_of(items[i]), "\n");
  return text;
}

std::string describe(const tasks::Report& report) {
  std::string text;
  for (const auto& [name, value] : report.metrics) {
    text += concat(report.part, " ", name, ": ", tasks::format_metric(name, value), "\n");
    if (report.baseline.contains(name))
      text += concat("  baseline: ", tasks::format_metric(name, report.baseline.at(name)), "\n");
  }
  text += list("recall of each class, worst first", report.classes, 100, [](const tasks::ClassResult& own) {
    return concat(tasks::formatted("%5.1f%%", 100 * own.recall), " of ", own.count, " ", io::in_quotes(own.name));
  });
  text += list("commonest confusions", report.confusions, 5, [](const tasks::Confusion& own) {
    return concat(own.count, " ", io::in_quotes(own.actual), " taken for ", io::in_quotes(own.predicted));
  });
  text += list("columns that matter, by how much worse it does when one is shuffled", report.columns, 10,
               [](const tasks::ColumnImportance& own) {
                 return concat(tasks::formatted("%.4f ", own.importance), io::in_quotes(own.column));
               });
  for (const tasks::Answer& answer : report.answers)
    text += concat("\nmessage: ", answer.prompt, "\nbefore: ", answer.before, "\nafter: ", answer.after, "\n");
  return text;
}

}  // namespace

void show_report(Json result, const tasks::Report& report, const std::string& file) {
  result["report"] = nlohmann::json(report);
  for (const std::string& line : report.notes) note(line);
  if (!file.empty()) {
    io::write_file(file, io::bytes_of(tasks::report_html(report)));
    note(concat("wrote the report to ", file));
  }
  print(result, describe(report));
}

}  // namespace everygrad::cli
