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

  void show(const train::Event& event);

 private:
  void show_steps(int64_t step, double seconds);
  void end_line();

  int64_t steps_;
  const char* unit_;
  bool terminal_, line_is_open_ = false;
  double start_, shown_at_ = 0;
  /// Since this process began.
  int64_t done_ = 0;
  double samples_ = 0, loss_ = 0;
  int64_t evaluated_tenth_ = -1;
};

}  // namespace everygrad::cli
