// Compiles traces into plans, and caches the plans by the trace's structure. User code runs on every step, so the cache
// never freezes a branch or a schedule: a change only gives another key, or other parameters.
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
  /// The cost of each step, for the profiler.
  std::vector<Work> works;
};

class Planner {
 public:
  Planner(backend::Backend& backend, const backend::Traits& traits, bool fuses)
      : backend_(backend), traits_(traits), fuses_(fuses) {}

  /// Returns the plan for `trace`. The reference is valid until the next call.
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
  /// The most recently used plan comes first.
  std::list<Cached> cache_;
  size_t cached_words_ = 0;
  std::vector<uint32_t> key_;
  uint64_t built_ = 0;
  uint64_t reused_ = 0;
};

}  // namespace everygrad::plan
