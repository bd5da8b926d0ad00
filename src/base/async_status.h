#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "everygrad/future.h"

namespace everygrad {

/// Tracks whether an asynchronous operation is still running, has succeeded or has failed.
class AsyncStatus {
 public:
  /// Returns a status that settles when `work` completes.
  static std::shared_ptr<AsyncStatus> of(Future<> work);

  bool settled() const { return settled_; }
  bool passed() const { return settled_ && !error_; }
  bool failed() const { return error_ != nullptr; }
  /// Returns a future that completes when the operation does, with its error if it failed. Many callers may wait.
  Future<> outcome();

 private:
  void notify(const Promise<>& waiter) const;

  bool settled_ = false;
  std::exception_ptr error_;
  std::vector<Promise<>> waiters_;
};

}  // namespace everygrad
