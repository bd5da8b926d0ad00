#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "everygrad/train.h"

namespace everygrad::cli {

/// Shows the loss, the speed and the time left. A terminal gets a progress bar, and any other output gets a line for
/// each tenth of the run. With --json, each event is printed as a line of JSON instead.
class Progress {
 public:
  /// `steps` is the length of the run. `unit` names the samples of a batch, such as "images".
  Progress(int64_t steps, const char* unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Updates the display. One "step" event may cover several steps.
  void show(const train::Event& event);
  /// Ends the progress bar's line, so that a message can be printed below it.
  void end_line();

 private:
  void show_evaluation(const train::Event& event);
  void show_stage(const train::Event& event);
  /// Shows a line of figures, after a bar if this is a terminal.
  void draw_line(double fraction_done, const char* figures);
  void record_step(const train::Event& event);
  /// `seconds` is the time since `start_time_`.
  void draw(int64_t step, double seconds);
  /// The tenth of the run that a step is in, from 0 to 10.
  int64_t tenth_of(int64_t step) const { return step * 10 / std::max<int64_t>(steps_, 1); }

  int64_t steps_;
  const char* unit_;
  bool draws_bar_;
  /// True while the cursor is at the end of the bar's line.
  bool line_is_open_ = false;
  double start_time_;
  /// The seconds from `start_time_` to the first "step" event, and to the latest `draw`.
  double first_event_at_ = 0, drawn_at_ = 0;
  /// The number of "step" events so far, and the steps of the first and the latest. A resumed run does not start at 0.
  int64_t events_ = 0, first_step_ = 0, last_step_ = 0;
  /// The samples since the first event. That event is left out of the speed, since it includes the start-up time.
  double samples_ = 0;
  /// A running mean over about the last twenty events.
  double loss_ = 0;
  /// The tenth of the run in which an evaluation was last shown.
  int64_t evaluated_tenth_ = -1;
  /// The latest stage, and the time and the progress at which it began.
  std::string stage_;
  double stage_began_at_ = 0, stage_began_with_ = 0;
};

}  // namespace everygrad::cli
