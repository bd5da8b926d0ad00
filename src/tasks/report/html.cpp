// Draws a Report as a web page. Every text goes through `escaped`, since most come from a user's data.
#include <algorithm>
#include <cmath>
#include <map>

#include "base/check.h"
#include "everygrad/tasks.h"
#include "tasks/report/figures.h"

namespace everygrad::tasks {
namespace {

using Cells = std::vector<std::string>;

constexpr const char* kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>everygrad report</title>
<style>
:root { color-scheme: light dark; --line: #8885; --first: #3b82f6; --second: #e8710a }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 0 1rem 1rem }
h1 { font-size: 1.3rem } h2 { font-size: 1.05rem; margin: 1.6rem 0 .4rem }
.scrolls { overflow: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line) }
td, dd { white-space: pre-wrap; overflow-wrap: break-word } dt { font-weight: 600 } dd { margin: 0 0 .4rem }
dl { border-left: 3px solid var(--line); padding-left: .8rem }
.matrix td { text-align: center; padding: .2rem .4rem; border: 1px solid var(--line) }
.matrix tr:first-child th { writing-mode: vertical-rl; padding: .4rem .2rem; text-align: right }
.matrix tr:first-child th:first-child { writing-mode: unset; vertical-align: bottom; text-align: left }
.bar { display: inline-block; height: .7rem; background: var(--first) }
svg { width: 100%; max-width: 26rem; font-size: 12px } text { fill: currentColor }
polyline { fill: none; stroke-width: 2 }
</style>
)";

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool is_special = std::string_view("&<>\"'").find(letter) != text.npos;
    safe += is_special ? concat("&#", int{letter}, ";") : std::string(1, letter);
  }
  return safe;
}

/// `cells` are HTML.
std::string row(const char* tag, const Cells& cells) {
  std::string html = "<tr>";
  for (const std::string& cell : cells) html += concat("<", tag, ">", cell, "</", tag, ">");
  return html + "</tr>\n";
}

std::string section(const char* title, const std::string& rows, const char* style = "") {
  return concat("<h2>", title, R"(</h2><div class="scrolls" tabindex="0"><table class=")", style, "\">", rows,
                "</table></div>\n");
}

/// A table with a row for each item, or nothing if there is none.
template <class Items, class CellsOf>
std::string table(const char* title, const Cells& header, const Items& items, const CellsOf& cells_of) {
  std::string rows = row("th", header);
  for (const auto& item : items) rows += row("td", cells_of(item));
  return items.empty() ? "" : section(title, rows);
}

std::string bar(double share) { return formatted(R"(<span class="bar" style="width: %.2frem"></span>)", 3 * share); }

/// One metric over the evaluations, on the training samples and on the held-out ones.
std::string curve(const std::vector<Numbers>& history, const std::string& metric, const std::string& part) {
  constexpr double kLeft = 70, kTop = 28, kWidth = 290, kHeight = 150;
  const std::string names[] = {metric, "val_" + metric};
  std::vector<std::pair<double, double>> points[2];
  double low = INFINITY, high = -INFINITY;
  for (const Numbers& evaluation : history) {
    for (const int line : {0, 1}) {
      const auto found = evaluation.find(names[line]);
      if (found == evaluation.end() || !std::isfinite(found->second) || !evaluation.contains("step")) continue;
      points[line].emplace_back(evaluation.at("step"), found->second);
      low = std::min(low, found->second);
      high = std::max(high, found->second);
    }
  }
  if (points[0].size() < 2 && points[1].size() < 2) return "";
  const double steps = std::max(points[points[1].empty() ? 0 : 1].back().first, 1.0),
               range = high > low ? high - low : 1;
  const auto label = [](double x, double y, const char* anchor, const std::string& text, const char* colour = "") {
    return concat("<text x=\"", x, "\" y=\"", y, "\" text-anchor=\"", anchor, "\" style=\"fill: ", colour, "\">",
                  escaped(text), "</text>");
  };
  std::string svg =
      concat(R"(<svg viewBox="0 0 370 200" role="img" aria-label=")", escaped(metric), " by step\">", "<path d=\"M",
             kLeft, " ", kTop, "v", kHeight, "h", kWidth, "\" fill=\"none\" stroke=\"var(--line)\"/>",
             label(kLeft, 14, "start", metric), label(kLeft - 6, kTop + 4, "end", formatted("%.3g", high)),
             label(kLeft - 6, kTop + kHeight, "end", formatted("%.3g", low)),
             label(kLeft + kWidth, kTop + kHeight + 16, "end", formatted("step %.0f", steps)));
  for (const int line : {0, 1}) {
    if (points[line].empty()) continue;
    const char* colour = line == 0 ? "var(--first)" : "var(--second)";
    std::string places, last_x, last_y;
    for (const auto& [step, value] : points[line]) {
      last_x = formatted("%.1f", kLeft + kWidth * step / steps);
      last_y = formatted("%.1f", kTop + kHeight * (high - value) / range);
      places += concat(last_x, ",", last_y, " ");
    }
    svg += concat("<polyline stroke=\"", colour, "\" points=\"", places, "\"/><circle r=\"3\" cx=\"", last_x,
                  "\" cy=\"", last_y, "\" fill=\"", colour, "\"/>",
                  label(kLeft + kWidth - (line == 0 ? 70 : 0), 14, "end", line == 0 ? "training" : part, colour));
  }
  return svg + "</svg>\n";
}

/// Of many classes, it shows those in the commonest confusions.
std::string confusion_matrix(const Report& report) {
  constexpr size_t kMostShown = 30;
  std::map<std::string, int64_t> sizes;
  std::map<std::pair<std::string, std::string>, int64_t> counts;
  for (const Confusion& confusion : report.confusions) {
    counts[{confusion.actual, confusion.predicted}] = confusion.count;
    if (sizes.size() + 2 <= kMostShown) sizes.insert({{confusion.actual, 0}, {confusion.predicted, 0}});
  }
  for (const ClassResult& result : report.classes) {
    counts[{result.name, result.name}] = std::llround(result.recall * static_cast<double>(result.count));
    if (sizes.size() < kMostShown || sizes.contains(result.name)) sizes[result.name] = result.count;
  }
  Cells header = {"Actual ↓ Predicted →"};
  std::string rows;
  for (const auto& [actual, size] : sizes) {
    header.push_back(escaped(actual));
    rows += concat("<tr><th>", escaped(actual), "</th>");
    for (const auto& other : sizes) {
      const int64_t count = counts[{actual, other.first}];
      const double strength =
          count > 0 && size > 0 ? 15 + 55 * static_cast<double>(count) / static_cast<double>(size) : 0;
      rows += concat("<td style=\"background: color-mix(in srgb, var(--", actual == other.first ? "first" : "second",
                     formatted(") %.0f%%, transparent)\">", strength), count > 0 ? concat(count) : "", "</td>");
    }
    rows += "</tr>\n";
  }
  const char* title =
      report.classes.size() > kMostShown ? "Confusion matrix of the most confused classes" : "Confusion matrix";
  return sizes.empty() ? "" : section(title, row("th", header) + rows, "matrix");
}

std::string picture(const std::string& url) {
  return url.starts_with("data:image/") ? concat(R"(<img alt="" src=")", escaped(url), "\"><br>") : "";
}

}  // namespace

std::string report_html(const Report& report) {
  std::string page = concat(kHead, "<h1>How the model does on the ", escaped(report.part), " samples</h1>\n");
  page += table("Metrics", {"", "Model", "Baseline"}, report.metrics, [&](const auto& metric) -> Cells {
    const auto& [name, value] = metric;
    return {escaped(name), format_metric(name, value),
            report.baseline.contains(name) ? format_metric(name, report.baseline.at(name)) : ""};
  });
  for (std::string note : report.notes) {
    if (!note.empty()) note[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(note[0])));
    page += concat("<p>", escaped(note), ".</p>\n");
  }
  std::string curves;
  for (const char* metric : {"loss", "accuracy", "mae"}) curves += curve(report.history, metric, report.part);
  if (!curves.empty()) page += "<h2>Curves</h2>\n" + curves;

  page += table("Columns that matter", {"Column", "Rise in loss when shuffled", ""}, report.columns,
                [&](const ColumnImportance& own) -> Cells {
                  const double most = report.columns[0].importance;
                  return {escaped(own.column), formatted("%.4f", own.importance),
                          bar(most > 0 ? own.importance / most : 0)};
                });
  page += table("Recall of each class", {"Class", "Samples", "Recall", ""}, report.classes,
                [](const ClassResult& own) -> Cells {
                  return {escaped(own.name), concat(own.count), percentage(own.recall), bar(own.recall)};
                });
  page += confusion_matrix(report);
  page += table("Worst mistakes", {"Sample", "Actual", "Predicted"}, report.mistakes, [](const Mistake& own) -> Cells {
    return {concat(picture(own.picture), "<b>", escaped(own.source), "</b> ", escaped(own.text)), escaped(own.actual),
            escaped(own.predicted)};
  });
  if (!report.answers.empty()) page += "<h2>Answers</h2>\n";
  for (const Answer& answer : report.answers) {
    page += concat("<dl><dt>Message<dd>", escaped(answer.prompt), "<dt>In the data<dd>", escaped(answer.expected),
                   "<dt>Before<dd>", escaped(answer.before), "<dt>After<dd>", escaped(answer.after), "</dl>\n");
  }
  return page + "</html>\n";
}

}  // namespace everygrad::tasks
