// A failure on the device is found after the op that caused it has returned, and on a GPU long after. So each value
// carries the verdicts that it depends on, and reading it waits for them.
#pragma once

#include <memory>
#include <vector>

#include "base/verdict.h"

namespace everygrad::graph {

/// The verdicts behind a value that have not yet passed. It is almost always empty.
class Poison {
 public:
  bool empty() const { return verdicts_.empty(); }
  void add(const std::shared_ptr<Verdict>& verdict);
  void add(const Poison& other);
  /// Ready once all have passed, or with the error of the first that fails.
  Future<> outcome() const;

 private:
  std::vector<std::shared_ptr<Verdict>> verdicts_;
};

}  // namespace everygrad::graph
