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
  for (const char* other : {"--table", "--images", "--text", "--audio", "--chat", "--report", "--from", "--describe"})
    no_model->excludes(other);
  run.add("--encoding", options.encoding, "NAME", "The number format in which updates and weights are sent")
      ->check(CLI::IsMember({"float32", "bfloat16", "int8"}))
      ->capture_default_str();
  run.count("--rounds", options.rounds, "The rounds to run; federated averaging defaults to 10");
  run.count("--local-steps", options.local_steps, "A worker's steps in a round: 50, or a pass over its own data");
  run.count("--min-workers", options.min_workers,
            "Wait for this many workers before the first round, also after --resume");
  run.count("--quorum", options.quorum, "The fewest updates in a federated round: 2, or 1 with --min-workers");
  run.seconds("--deadline", options.deadline, "When a round stops waiting for late workers");
  run.add("--max-update-norm", options.max_update_norm, "X", "Scale down larger updates")->check(between(1e-30, 1e30));
  run.add("--aggregate", options.aggregate, "NAME", "How a federated round combines its updates")
      ->check(CLI::IsMember({"bounded-mean", "mean", "median", "trimmed-mean"}))
      ->capture_default_str();
  run.count("--max-samples", options.max_samples, "Count a site as having at most this many samples");
  run.add("--proximal-mu", options.proximal_mu, "X", "FedProx: keep local steps near the round's weights")
      ->check(between(0, 1e9));
  run.add("--optimizer", serve.optimizer, "NAME", "The coordinator's optimizer, instead of the default")
      ->check(CLI::IsMember({"sgd", "adam", "adamw", "rmsprop", "adagrad"}));
  run.add("--optimizer-lr", serve.optimizer_lr, "X", "Its learning rate")->check(between(0, 1e9))->needs("--optimizer");
  run.add("--optimizer-momentum", serve.optimizer_momentum, "X", "Its momentum; SGD's is Nesterov's")
      ->check(between(0, 0.9999))
      ->needs("--optimizer");
  run.count("--checkpoint-every", options.checkpoint_every, "Save after this many rounds, and not only every 30 s");

  for (const char* data : {"--table", "--images", "--text", "--audio", "--chat"})
    command.get_option("--describe")->excludes(data);
  const Flags privacy{command, "Privacy"};
  privacy.flag("--secure", options.secure, "Secure aggregation: learn only the sum of a round's updates");
  privacy.add("--threshold", options.threshold, "X", "Abandon a round unless more than this share of its workers stay")
      ->check(between(0.5, 0.999))
      ->capture_default_str()
      ->needs("--secure");
  privacy.epsilon(
      options.epsilon,
      "Differential privacy for each site, against whoever sees the model; with --secure, the coordinator too");
  privacy.delta(options.delta, "Its delta")->capture_default_str();
  privacy.add("--noise-multiplier", options.noise_multiplier, "X", "Fix the noise, and run until the budget is spent")
      ->check(between(0.1, 1e6))
      ->needs("--epsilon");

  distributed::ServerOptions& server = serve.server;
  const Flags network{command, "Network"};
  network.add("--host", server.host, "ADDRESS", "Where to listen; 0.0.0.0 is everywhere")->capture_default_str();
  network.add("--port", server.port, "N", "0 picks a free port; under mpirun, each process adds its rank")
      ->check(between(0, 65535))
      ->capture_default_str();
  network.add("--token", options.token, "TEXT", "The secret that workers need; beyond loopback, the default is random")
      ->envname(kTokenVariable);
  CLI::Option* certificate = network.path("--certificate", server.certificate, false, "A PEM file, for https and wss");
  certificate->needs(network.path("--key", server.key, false, "Its private key")->needs(certificate));
  network.flag("--plain-http", server.plain_http, "Do not encrypt beyond loopback, as behind a proxy that does")
      ->excludes(certificate)
      ->excludes(network.flag("--tls", server.tls, "Encrypt on loopback too"));
  network.add("--public-url", server.public_url, "URL", "The address that workers use, such as a proxy's");
  network.add("--origin", server.origins, "URL", "Other origins whose pages may connect");
  network.path("--page", server.page, true, "Serve this folder's index.html instead of the worker's page");
  network.path("--package", server.package, true, "The npm package's dist folder, which has the pages");
  network.seconds("--heartbeat", options.heartbeat, "The time between pings");
  network.count("--max-connections", server.max_connections, "The most connections at once");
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
      {"--describe", "federated"},
      {"--secure", "federated"},
      {"--epsilon", "federated"},
      {"--aggregate", "federated"},
      {"--max-samples", "federated"},
      {"--proximal-mu", "local or federated"},
      {"--local-steps", "local or federated"},
      {"--rounds", "sync, local or federated"},
      {"--out", "sync, local or federated"},
      {"--optimizer", "sync, local or federated"},
  };
  if (serve.has_no_model && serve.train.job.validation_split && serve.coordinator.mode != "federated")
    throw CLI::ExcludesError("--no-model", "--validation-split");
  for (const auto& [flag, modes] : modes_of) {
    if (command.count(flag) > 0 && modes.find(serve.coordinator.mode) == modes.npos) {
      throw CLI::RequiresError(flag, "--mode " + modes);
    }
  }
}

void add_work_flags(CLI::App& command, WorkFlags& work) {
  const Flags flags{command};
  flags.add("url", work.url, "", "The link to join by")->required();
  flags.add("--name", work.worker.name, "TEXT", "This worker's name on the dashboard; the default is the host name");
  flags.add("--token", work.worker.token, "TEXT", "The token, instead of the one in the link")->envname(kTokenVariable);
  flags.path("--certificate-authority", work.client.certificate_authority, false,
             "Trust the certificates of this PEM file");
  flags.seconds("--give-up-after", work.worker.give_up_after, "How long to try to reach the coordinator", 0);
  flags.add("--from", work.from, "MODEL",
            "Take the run's base from this folder or name on the hub, not from the coordinator");
  const Flags privacy{command, "Privacy"};
  privacy.flag("--secure", work.worker.secure, "Join only a run that has secure aggregation");
  privacy.epsilon(work.worker.epsilon, "Join only a run that has differential privacy, with at most this epsilon");
  privacy.delta(work.worker.delta, "And with at most this delta")->capture_default_str();
}

}  // namespace everygrad::cli
