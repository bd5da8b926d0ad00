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

namespace everygrad::cli {
namespace {

/// "1:05".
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
    : steps_(steps), unit_(unit), terminal_(platform::stderr_is_terminal() && !is_quiet), start_(now()) {}

Progress::~Progress() { end_line(); }

void Progress::end_line() {
  if (std::exchange(line_is_open_, false)) note("");
}

void Progress::show(const train::Event& event) {
  if (wants_json) return print(to_json(event), "");
  const int64_t tenth = event.step * 10 / steps_;
  if (event.type == "evaluation" && std::exchange(evaluated_tenth_, tenth) != tenth) {
    std::string line = describe_metrics(event.metrics, "val_", "");
    if (line.empty()) return;
    line.pop_back();
    for (size_t at = 0; (at = line.find('\n')) != line.npos;) line.replace(at, 1, ", ");
    end_line();
    note(concat("held out, at step ", event.step, ": ", line));
  }
  if (event.type != "step") return;
  // A running mean, over about the last twenty steps.
  loss_ += (event.metrics.at("loss") - loss_) / static_cast<double>(std::min<int64_t>(++events_, 20));
  const int64_t before = std::exchange(last_step_, event.step);
  if (events_ == 1) {
    first_step_ = event.step;
    first_at_ = now() - start_;
  } else {
    samples_ += event.metrics.at("samples");
  }
  const double seconds = now() - start_;
  const bool is_new_tenth = tenth != (events_ == 1 ? event.step - 1 : before) * 10 / steps_;
  if (is_new_tenth || seconds - shown_at_ >= (terminal_ ? 0.1 : 30)) {
    show_steps(event.step, seconds);
  }
}

void Progress::show_steps(int64_t step, double seconds) {
  shown_at_ = seconds;
  const double part = static_cast<double>(step) / static_cast<double>(steps_);
  const double timed = std::max(seconds - first_at_, 1e-9);
  const double each = step > first_step_ ? timed / static_cast<double>(step - first_step_) : seconds;
  const double left = each * static_cast<double>(steps_ - step);
  const std::string time =
      step == steps_ ? "took " + minutes_and_seconds(seconds) : minutes_and_seconds(left) + " left";
  char figures[128];
  std::snprintf(figures, sizeof figures, "%3d%%  loss %.3f  %.0f %s/s  %s", static_cast<int>(step * 100 / steps_),
                loss_, samples_ / timed, unit_, time.c_str());
  if (!terminal_) return note(figures);

  // The line must not wrap, or the next one could not replace it.
  constexpr int kFiguresWidth = 56;
  const int columns = platform::terminal_columns();
  const int cells = std::clamp(columns - kFiguresWidth, 0, 40);
  std::string bar;
  for (int cell = 0; cell < cells; ++cell) bar += cell + 1 <= part * cells ? "█" : "░";
  std::fprintf(stderr, "\r%s %.*s\033[K", bar.c_str(), std::max(columns - cells - 2, 0), figures);
  line_is_open_ = true;
}

}  // namespace everygrad::cli
