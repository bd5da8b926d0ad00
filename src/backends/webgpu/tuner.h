// Finds the fastest tiling for each class of Gemm. Every tiling gives the same sums, so a trial is simply a real step
// of training that uses another one, between two timestamps. Nothing is run twice, and nothing is waited for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "backends/webgpu/gemm_tiling.h"

namespace everygrad::webgpu {

/// The trials for one class of Gemm.
class TuningSession {
 public:
  /// The first entrant is the default.
  explicit TuningSession(const std::vector<Tiling>& tilings);

  /// The tiling that needs timing next, until each has been timed a few times.
  std::optional<Tiling> next() const;
  /// A tiling that does not compile takes an infinite time.
  void record(const Tiling& tiling, double seconds);
  Tiling winner() const;

 private:
  struct Candidate {
    Tiling tiling;
    int trials;
    double best, worst;
  };
  std::vector<Candidate> candidates_;
};

/// The winners so far, and their text: a line for each, with the adapter, the class and the tiling between tabs.
class TuningCache {
 public:
  /// Passes over whatever it cannot understand in `saved`.
  TuningCache(std::string adapter, const std::string& saved);

  /// The winner of a class, if it is known and is one of `tilings`.
  std::optional<Tiling> find(const std::string& shape_class, const std::vector<Tiling>& tilings) const;
  void add(const std::string& shape_class, const Tiling& tiling);
  /// All the lines, other adapters' too, if there is a winner that has not been saved.
  std::optional<std::string> take_unsaved();

 private:
  std::string adapter_;
  std::map<std::string, std::string> tilings_;
  bool unsaved_ = false;
};

}  // namespace everygrad::webgpu
