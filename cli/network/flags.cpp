#include "flags.h"

#include "../flags.h"

namespace everygrad::cli {
namespace {

constexpr const char* kTokenVariable = "EVERYGRAD_TOKEN";

}  // namespace

void add_serve_flags(CLI::App& command, ServeFlags& serve) {
  distributed::CoordinatorOptions& options = serve.coordinator;
  const Flags run{command, "Run"};
  run.add("--mode", options.mode, "NAME", "Average gradients, local steps, or steps on private data; or relay tasks")
      ->check(CLI::IsMember({"sync", "local", "federated", "tasks"}))
      ->capture_default_str();
  CLI::Option* no_model = run.flag("--no-model", serve.has_no_model, "Workers bring the model and the data");
  for (const char* other : {"--table", "--images", "--text", "--from", "--validation-split"}) no_model->excludes(other);
  run.add("--encoding", options.encoding, "NAME", "How updates and weights travel")
      ->check(CLI::IsMember({"float32", "bfloat16", "int8"}))
      ->capture_default_str();
  run.count("--rounds", options.rounds, "End after this many; 10 of federated averaging");
  run.count("--local-steps", options.local_steps, "A worker's steps in a round: 50, or a pass over its own data");
  run.count("--min-workers", options.min_workers, "Wait for this many before the first round, also after --resume");
  run.count("--quorum", options.quorum, "The fewest sites in a federated round: 2, or 1 with --min-workers");
  run.seconds("--deadline", options.deadline, "When a round stops waiting for late workers");
  run.add("--max-update-norm", options.max_update_norm, "X", "Scale down larger updates")->check(between(1e-30, 1e30));
  run.add("--optimizer", serve.optimizer, "NAME", "The coordinator's, in place of the recipe's or the mode's")
      ->check(CLI::IsMember({"sgd", "adam", "adamw", "rmsprop", "adagrad"}));
  run.add("--optimizer-lr", serve.optimizer_lr, "X", "Its learning rate")->check(between(0, 1e9))->needs("--optimizer");
  run.add("--optimizer-momentum", serve.optimizer_momentum, "X", "Its momentum; SGD's is Nesterov's")
      ->check(between(0, 0.9999))
      ->needs("--optimizer");
  run.count("--checkpoint-every", options.checkpoint_every, "Save after this many rounds, and not only every 30 s");

  distributed::ServerOptions& server = serve.server;
  const Flags network{command, "Network"};
  network.add("--host", server.host, "ADDRESS", "Where to listen; 0.0.0.0 is everywhere")->capture_default_str();
  network.add("--port", server.port, "N", "0 is any that is free; under mpirun, each adds its rank")
      ->check(between(0, 65535))
      ->capture_default_str();
  network.add("--token", options.token, "TEXT", "What workers must give; beyond loopback, one is drawn if need be")
      ->envname(kTokenVariable);
  CLI::Option* certificate = network.path("--certificate", server.certificate, false, "A PEM file, for https and wss");
  certificate->needs(network.path("--key", server.key, false, "Its private key")->needs(certificate));
  network.add("--public-url", server.public_url, "URL", "Where others reach it, such as through a proxy");
  network.add("--origin", server.origins, "URL", "Other sites whose pages may connect");
  network.path("--page", server.page, true, "Serve this folder's index.html in place of the worker's page");
  network.path("--package", server.package, true, "The npm package's dist folder, which has the pages");
  network.seconds("--heartbeat", options.heartbeat, "Between pings");
  network.count("--max-connections", server.max_connections, "Refuse any more");
  network
      .add("--connections-per-second", server.connections_per_second, "X", "New connections a second from one address")
      ->check(between(0.01, 1e9))
      ->capture_default_str();
}

void check_serve_flags(const CLI::App& command, const ServeFlags& serve) {
  const std::pair<const char*, std::string> modes_of[] = {
      {"--epochs", "sync or local"},
      {"--steps", "sync or local"},
      {"--quorum", "federated"},
      {"--local-steps", "local or federated"},
      {"--rounds", "sync, local or federated"},
      {"--out", "sync, local or federated"},
      {"--optimizer", "sync, local or federated"},
  };
  for (const auto& [flag, modes] : modes_of) {
    if (command.count(flag) > 0 && modes.find(serve.coordinator.mode) == modes.npos) {
      throw CLI::RequiresError(flag, "--mode " + modes);
    }
  }
}

void add_work_flags(CLI::App& command, WorkFlags& work) {
  const Flags flags{command};
  flags.add("url", work.url, "", "The link to join by")->required();
  flags.add("--name", work.worker.name, "TEXT", "What the dashboard calls this worker: the machine's name");
  flags.add("--token", work.worker.token, "TEXT", "In place of the link's")->envname(kTokenVariable);
  flags.path("--certificate-authority", work.client.certificate_authority, false,
             "Trust the certificates of this PEM file");
  flags.seconds("--give-up-after", work.worker.give_up_after, "How long to try to reach the coordinator", 0);
}

}  // namespace everygrad::cli
