// Holds a worker to the policy of its run. Every built-in task passes through here, and so does its result. In a
// private run, nothing that depends on the worker's data leaves except as the policy says.
#pragma once

#include "distributed/wire/fixed_point.h"
#include "distributed/wire/layout.h"
#include "distributed/wire/policy.h"
#include "everygrad/distributed/worker.h"

namespace everygrad::distributed {

class PrivacyGuard {
 public:
  explicit PrivacyGuard(const WorkerOptions& options);

  /// Takes the policy of a new connection. Throws if it is weaker than the options ask for, or than an earlier one.
  void accept(const Policy& policy);
  /// Throws if a run would read a column of the worker's table that the first one did not.
  void accept_columns(const std::vector<std::string>& columns);
  const Policy& policy() const { return policy_; }
  /// Replaces the numbers of a `ready` packet that would say too much.
  void censor_ready(Numbers& ready) const;

  /// Throws if the task would give data away. Otherwise notes it, and may change its numbers.
  void begin(Packet& task);
  /// Returns what may be sent in place of that task's result.
  Future<Body> protect(Body result, const Layout& layout);

  /// Whether a task is one of the later steps of a secure sum, which `continue_sum` answers.
  static bool continues_sum(std::string_view task);
  Future<Body> continue_sum(Packet task);

 private:
  Words update_as_words(const Packet& update, const Layout& layout) const;
  /// Throws unless the budget has room for another upload.
  void check_budget() const;

  /// The weakest policy that is accepted, and the current one.
  Policy required_, policy_;
  std::optional<std::vector<std::string>> columns_;
  std::string task_name_;
  Numbers task_;
  bool has_trained_ = false;
  /// The sum of 1 / noise_multiplier^2 over this worker's uploads.
  double spent_ = 0;
  std::shared_ptr<privacy::SumMember> member_;
};

}  // namespace everygrad::distributed
