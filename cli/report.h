// What a run tells its user, and leaves behind.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "everygrad/io.h"
#include "everygrad/module.h"

namespace everygrad::cli {

/// Prints a line on standard error.
void note(const std::string& line);

/// Says what is about to be trained, on what, and where.
void announce(const char* name, const nn::Module& model, const std::string& data);

/// Shows the loss, the speed and the time left: as a bar on a terminal, and as a line for each tenth elsewhere.
class Progress {
 public:
  /// `unit` is what a batch is made of, such as "images".
  Progress(int64_t steps, const char* unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Counts a step over `samples` units. Throws when the loss is not finite.
  void step(const Tensor& loss, int64_t samples);

 private:
  using Clock = std::chrono::steady_clock;
  void show(double seconds);

  int64_t steps_;
  const char* unit_;
  bool terminal_;
  Clock::time_point start_ = Clock::now();
  double shown_at_ = 0;
  int64_t done_ = 0;
  int64_t samples_ = 0;
  double loss_ = 0;
};

/// Where a run's weights go. It is settled before training, so that no run is lost to a mistyped path.
class WeightsFile {
 public:
  /// Throws when `requested` cannot be written. With none it takes `fallback`, or says why it will not save.
  WeightsFile(const std::string& requested, const std::string& fallback);
  void save(const nn::Module& model, const io::Metadata& metadata) const;

 private:
  std::string path_;
};

}  // namespace everygrad::cli
