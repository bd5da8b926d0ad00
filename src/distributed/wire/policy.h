// A run's policy is what it promises its workers about their data. The welcome carries it, and both sides keep to it.
#pragma once

#include "distributed/wire/packet.h"
#include "everygrad/distributed/coordinator.h"

namespace everygrad::tasks {
class Task;
}

namespace everygrad::distributed {

/// The fields are those of `CoordinatorOptions`.
struct Policy {
  static Policy of(const CoordinatorOptions& options);
  /// Throws if the welcome's numbers make no sense.
  static Policy read(const Packet& welcome);
  void write(Numbers& welcome) const;

  bool is_private() const { return secure || epsilon; }
  /// Against whom an epsilon holds, as in "against the coordinator too".
  const char* guarantee() const;
  /// `task` is the job's, and `input` its kind of data. They are null and empty if workers bring their own model.
  Terms terms(std::string_view input, const tasks::Task* task, bool has_frozen) const;

  bool secure = false;
  std::optional<double> epsilon = {};
  double delta = 0, noise_multiplier = 0;
  std::optional<double> max_update_norm = {};
  double validation_split = 0;
};

}  // namespace everygrad::distributed
