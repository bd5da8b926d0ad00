#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "everygrad/future.h"

namespace everygrad {

/// Whether some work succeeded.
class AsyncStatus {
 public:
  /// Settles with the outcome of `work`.
  static std::shared_ptr<AsyncStatus> of(Future<> work);

  bool settled() const { return settled_; }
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

}  // namespace everygrad
