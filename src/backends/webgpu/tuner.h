// The autotuner, which finds the fastest tiling for each shape class of GEMM.
//
// Every tiling gives the same bits. So a trial is a real training step that uses another tiling, between two
// timestamps. The tuner runs nothing twice, and waits for nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "backends/webgpu/gemm_tiling.h"

namespace everygrad::webgpu {

/// The trials for one shape class.
class TuningSession {
 public:
  /// The first tiling is the default.
  explicit TuningSession(const std::vector<Tiling>& tilings);

  /// The tiling to time next, or nothing once each has been timed a few times.
  std::optional<Tiling> next() const;
  /// Records one trial. Pass infinity for a tiling that does not compile.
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

/// The fastest tiling for each adapter and shape class. As text, each entry is a line with the adapter, the class and
/// the tiling, separated by tabs.
class TuningCache {
 public:
  /// Parses `saved`, and skips malformed lines.
  TuningCache(std::string adapter, const std::string& saved);

  /// The fastest tiling for a class, if it is known and is one of `tilings`.
  std::optional<Tiling> find(const std::string& shape_class, const std::vector<Tiling>& tilings) const;
  void add(const std::string& shape_class, const Tiling& tiling);
  /// The whole text, with other adapters' lines, if an entry has been added since the last call.
  std::optional<std::string> take_unsaved();

 private:
  std::string adapter_;
  std::map<std::string, std::string> tilings_;
  bool unsaved_ = false;
};

}  // namespace everygrad::webgpu
