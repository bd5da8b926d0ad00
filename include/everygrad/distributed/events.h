// What a coordinator and its workers tell their hosts, and what their hosts tell each other.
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

/// Something that has happened.
struct Event {
  /// On either side: "joined", "left" or "message". On a coordinator: "refused", "round", "evaluation", "checkpoint",
  /// "result" or "failed". On a worker: "update", or "note".
  std::string type;
  /// The rounds that have ended.
  int64_t round = 0;
  /// The batches that those took. In federated averaging, the rounds.
  int64_t step = 0;
  /// The worker that it is about, by the number of its connection.
  int64_t worker = 0;
  /// Of a "result" or a "failed": what `submit` gave.
  int64_t task = 0;
  /// That of the message or the task; or else of the worker.
  std::string name = {};
  /// Of a "left", a "refused" or a "failed". Of a "note": what the worker has guessed or left out of its own data.
  std::string reason = {};
  /// Of a round: "loss", "samples", "updates" and "seconds". Of an update: all but "updates". Of an evaluation: the
  /// validation's, with the prefix "val_".
  Numbers metrics = {};
  /// Of a "message" or a "result".
  Payload payload = {};
};

}  // namespace everygrad::distributed
