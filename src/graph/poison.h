// A failure on the device is found after the op that caused it has returned, and on a GPU long after. So each value
// carries the verdicts that it depends on, and reading it waits for them.
#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "everygrad/future.h"

namespace everygrad::graph {

/// Whether some work succeeded.
class Verdict {
 public:
  /// Settles with the outcome of `work`.
  static std::shared_ptr<Verdict> of(Future<> work);

  bool passed() const { return settled_ && !error_; }
  bool failed() const { return error_ != nullptr; }
  /// Ready once settled, with the error if there is one. Any number of callers may wait.
  Future<> outcome();

 private:
  void notify(const Promise<>& waiter) const;

  bool settled_ = false;
  std::exception_ptr error_;
  std::vector<Promise<>> waiters_;
};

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
