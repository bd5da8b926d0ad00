// The commands for distributed runs. They are built only with everygrad::network.
#pragma once

#include "../commands.h"
#include "everygrad/distributed/network.h"

namespace everygrad::cli {

struct ServeFlags {
  TrainFlags train;
  distributed::CoordinatorOptions coordinator;
  distributed::ServerOptions server;
  bool has_no_model = false;
  /// The name of the coordinator's optimizer, or "" for the default of the recipe or the mode.
  std::string optimizer;
  std::optional<double> optimizer_lr, optimizer_momentum;
};

struct WorkFlags {
  std::string url, from;
  DataFlags data;
  distributed::WorkerOptions worker;
  distributed::ClientOptions client;
};

/// These two return the number of the signal that stopped them, or 0.
int serve(ServeFlags flags, const Ranks& ranks);
int work(WorkFlags flags);

/// Reads tasks from standard input, one line of JSON each, submits them, and prints their results. Finishes the run
/// when the input ends.
void relay(distributed::Coordinator& coordinator, distributed::Server& server);

Json to_json(const distributed::Event& event);

}  // namespace everygrad::cli
