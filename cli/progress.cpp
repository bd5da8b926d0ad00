#include "progress.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/check.h"
#include "base/clock.h"
#include "platform/terminal.h"
#include "report.h"
#include "tasks/report/figures.h"

namespace everygrad::cli {
namespace {

/// Formats 65 seconds as "1:05".
std::string minutes_and_seconds(double seconds) {
  const int64_t whole = std::llround(seconds);
  return concat(whole / 60, whole % 60 < 10 ? ":0" : ":", whole % 60);
}

Json to_json(const train::Event& event) {
  Json json{{"type", event.type}, {"step", event.step}, {"epoch", event.epoch}};
  if (!event.metrics.empty()) json["metrics"] = event.metrics;
  if (!event.confusion_matrix.empty()) json["confusion_matrix"] = event.confusion_matrix;
  if (!event.name.empty()) json["name"] = event.name;
  return json;
}

}  // namespace

Progress::Progress(int64_t steps, const char* unit)
    : steps_(steps), unit_(unit), draws_bar_(platform::stderr_is_terminal() && !is_quiet), start_time_(now()) {}

Progress::~Progress() { end_line(); }

void Progress::end_line() {
  if (std::exchange(line_is_open_, false)) note("");
}

void Progress::show(const train::Event& event) {
  if (wants_json) return print(to_json(event), "");
  if (event.type == "evaluation") show_evaluation(event);
  if (event.type == "step") record_step(event);
  if (event.type == "stage") show_stage(event);
}

void Progress::show_stage(const train::Event& event) {
  const double seconds = now() - start_time_, done = event.metrics.at("progress");
  if (event.name != stage_) {
    stage_ = event.name;
    stage_began_at_ = drawn_at_ = seconds;
    stage_began_with_ = done;
    end_line();
    return note(stage_);
  }
  if (seconds - drawn_at_ < (draws_bar_ ? 0.5 : 10) || done <= stage_began_with_) return;
  drawn_at_ = seconds;
  const double seconds_left = (seconds - stage_began_at_) * (1 - done) / (done - stage_began_with_);
  draw_line(done,
            concat(tasks::formatted("%3.0f%%  ", 100 * done), minutes_and_seconds(seconds_left), " left").c_str());
}

void Progress::show_evaluation(const train::Event& event) {
  const int64_t tenth = tenth_of(event.step);
  if (tenth == evaluated_tenth_) return;
  evaluated_tenth_ = tenth;
  std::string line = describe_metrics(event.metrics, "val_", "");
  if (line.empty()) return;
  // Join the metrics' lines with commas.
  line.pop_back();
  for (size_t at = line.find('\n'); at != line.npos; at = line.find('\n')) line.replace(at, 1, ", ");
  end_line();
  note(concat("held out, at step ", event.step, ": ", line));
}

void Progress::record_step(const train::Event& event) {
  ++events_;
  loss_ += (event.metrics.at("loss") - loss_) / static_cast<double>(std::min<int64_t>(events_, 20));
  const double seconds = now() - start_time_;
  const bool is_first = events_ == 1;
  if (is_first) {
    first_step_ = event.step;
    first_event_at_ = seconds;
  } else {
    samples_ += event.metrics.at("samples");
  }
  const int64_t previous_step = is_first ? event.step - 1 : last_step_;
  last_step_ = event.step;
  const bool is_new_tenth = tenth_of(event.step) != tenth_of(previous_step);
  const double redraw_interval = draws_bar_ ? 0.1 : 30;
  if (is_new_tenth || seconds - drawn_at_ >= redraw_interval) draw(event.step, seconds);
}

void Progress::draw(int64_t step, double seconds) {
  drawn_at_ = seconds;
  const double fraction_done = static_cast<double>(step) / static_cast<double>(steps_);
  const double measured_seconds = std::max(seconds - first_event_at_, 1e-9);
  const double seconds_per_step = step > first_step_ ? measured_seconds / static_cast<double>(step - first_step_) : 0;
  const double seconds_left = seconds_per_step * static_cast<double>(steps_ - step);
  const std::string time = step == steps_       ? "took " + minutes_and_seconds(seconds)
                           : step > first_step_ ? minutes_and_seconds(seconds_left) + " left"
                                                : "";
  char figures[128];
  std::snprintf(figures, sizeof figures, "%3d%%  loss %.3f  %.0f %s/s  %s", static_cast<int>(step * 100 / steps_),
                loss_, samples_ / measured_seconds, unit_, time.c_str());
  draw_line(fraction_done, figures);
}

void Progress::draw_line(double fraction_done, const char* figures) {
  if (!draws_bar_) return note(figures);

  // The line must not wrap, since a carriage return goes back only to the start of the last row.
  constexpr int kFiguresWidth = 56;
  const int columns = platform::terminal_columns();
  const int cells = std::clamp(columns - kFiguresWidth, 0, 40);
  std::string bar;
  for (int cell = 0; cell < cells; ++cell) bar += cell + 1 <= fraction_done * cells ? "█" : "░";
  std::fprintf(stderr, "\r%s %.*s\033[K", bar.c_str(), std::max(columns - cells - 2, 0), figures);
  line_is_open_ = true;
}

}  // namespace everygrad::cli
