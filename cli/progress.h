#pragma once

#include <cstdint>
#include <string>

#include "everygrad/train.h"

namespace everygrad::cli {

/// Shows the loss, the speed and the time left: as a bar on a terminal, and as a line for each tenth elsewhere. With
/// --json, each event is a line of its own.
class Progress {
 public:
  /// `unit` is what a batch is made of, such as "images".
  Progress(int64_t steps, const char* unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// An event may stand for several steps.
  void show(const train::Event& event);
  /// Leaves the bar's line, so that a note can follow.
  void end_line();

 private:
  void show_steps(int64_t step, double seconds);

  int64_t steps_;
  const char* unit_;
  bool terminal_, line_is_open_ = false;
  double start_, first_at_ = 0, shown_at_ = 0;
  /// The events of steps since this process began, and the steps of the first and of the last.
  int64_t events_ = 0, first_step_ = 0, last_step_ = 0;
  /// Since the first, which waits for much else.
  double samples_ = 0;
  double loss_ = 0;
  int64_t evaluated_tenth_ = -1;
};

}  // namespace everygrad::cli
