// The commands of a distributed run, which a build without everygrad::network lacks.
#pragma once

#include "../commands.h"
#include "everygrad/distributed/network.h"

namespace everygrad::cli {

struct ServeFlags {
  TrainFlags train;
  distributed::CoordinatorOptions coordinator;
  distributed::ServerOptions server;
  bool has_no_model = false;
  /// The coordinator's own optimizer, if it is not left to the recipe or the mode.
  std::string optimizer;
  std::optional<double> optimizer_lr, optimizer_momentum;
};

struct WorkFlags {
  std::string url;
  DataFlags data;
  distributed::WorkerOptions worker;
  distributed::ClientOptions client;
};

/// These two give the signal that stopped them, or 0.
int serve(ServeFlags flags, const Ranks& ranks);
int work(WorkFlags flags);

/// Submits the tasks that lines of JSON on standard input name, until that ends, and prints their results.
void relay(distributed::Coordinator& coordinator, distributed::Server& server);

Json to_json(const distributed::Event& event);

}  // namespace everygrad::cli
