// Turns traces into compiled plans, and remembers them by the trace's structure. User code runs on every step, so a
// branch or a schedule is never frozen: it only gives another key, or other parameters.
#pragma once

#include <list>
#include <memory>

#include "backends/backend.h"
#include "plan/slots.h"
#include "plan/trace.h"
#include "plan/work.h"

namespace everygrad::plan {

struct Plan {
  Slots slots;
  std::shared_ptr<backend::Executable> executable;
  /// One for each of its steps.
  std::vector<Work> works;
};

class Planner {
 public:
  Planner(backend::Backend& backend, const backend::Traits& traits, bool fuses)
      : backend_(backend), traits_(traits), fuses_(fuses) {}

  /// The plan for `trace`, valid until the next call.
  const Plan& plan(const Trace& trace);

  uint64_t built() const { return built_; }
  uint64_t reused() const { return reused_; }

 private:
  struct Cached {
    std::vector<uint32_t> key;
    Plan plan;
  };

  Plan build(const Trace& original) const;

  backend::Backend& backend_;
  backend::Traits traits_;
  bool fuses_;
  /// The most recently used first.
  std::list<Cached> cache_;
  size_t cached_words_ = 0;
  std::vector<uint32_t> key_;
  uint64_t built_ = 0;
  uint64_t reused_ = 0;
};

}  // namespace everygrad::plan
