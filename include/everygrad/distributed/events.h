// The events that a coordinator or worker reports, and the payloads of custom messages and tasks.
#pragma once

#include <string>

#include "everygrad/io/files.h"
#include "everygrad/state_dict.h"

namespace everygrad::distributed {

/// The content of a custom message or task, or of a task's result.
struct Payload {
  StateDict tensors = {};
  Numbers numbers = {};
  io::Metadata text = {};
};

/// An event from a coordinator or a worker.
struct Event {
  /// On either side: "joined", "left", "message" or "note". On a coordinator: "refused", "round", "abandoned",
  /// "evaluation", "checkpoint", "result" or "failed". On a worker: "terms" or "update".
  std::string type;
  /// The number of rounds completed.
  int64_t round = 0;
  /// The number of batches in those rounds. In "federated" mode, it equals `round`.
  int64_t step = 0;
  /// The connection id of the worker that the event is about.
  int64_t worker = 0;
  /// For "result" and "failed": the id that `submit` returned.
  int64_t task = 0;
  /// The name of the message or task, or else of the worker.
  std::string name = {};
  /// The cause, the note or the terms. For a "round" with an "epsilon": against whom that holds.
  std::string reason = {};
  /// For "round": "loss", "samples", "updates" and "seconds"; with differential privacy, "epsilon" replaces the first
  /// two. For "update": "loss", "samples" and "seconds". For "evaluation": the metrics, with the prefix "val_".
  Numbers metrics = {};
  /// The content of a "message" or "result" event.
  Payload payload = {};
};

}  // namespace everygrad::distributed
