// `serve`: runs a coordinator on a socket. Its checkpoints and its token are kept in a folder beside the model file.
#include <nlohmann/json.hpp>

#include "../destination.h"
#include "../inputs.h"
#include "../interrupts.h"
#include "../progress.h"
#include "commands.h"
#include "distributed/native/url.h"
#include "io/tensors/checkpoint.h"
#include "io/tensors/stored.h"
#include "io/text/text_codecs.h"
#include "platform/process.h"
#include "tasks/report/figures.h"

namespace everygrad::cli {
namespace {

namespace fs = std::filesystem;
using distributed::Event;

template <class Optimizer>
std::shared_ptr<optim::Optimizer> make(const std::vector<Tensor>& parameters) {
  return std::make_shared<Optimizer>(parameters);
}

distributed::OptimizerFactory named_optimizer(const ServeFlags& flags) {
  const std::map<std::string, distributed::OptimizerFactory> makers = {{"sgd", make<optim::SGD>},
                                                                       {"adam", make<optim::Adam>},
                                                                       {"adamw", make<optim::AdamW>},
                                                                       {"rmsprop", make<optim::RMSprop>},
                                                                       {"adagrad", make<optim::Adagrad>}};
  const bool is_sgd = flags.optimizer == "sgd", is_outer = flags.coordinator.mode != "sync";
  Numbers options;
  if (flags.optimizer_lr || (is_sgd && is_outer)) options["lr"] = flags.optimizer_lr.value_or(1);
  if (flags.optimizer_momentum) {
    check(flags.optimizer != "adagrad", "adagrad has no momentum");
    options[flags.optimizer.starts_with("adam") ? "beta1" : "momentum"] = *flags.optimizer_momentum;
    if (is_sgd && *flags.optimizer_momentum > 0) options["nesterov"] = 1;
  }
  return [maker = makers.at(flags.optimizer), options](const std::vector<Tensor>& parameters) {
    const std::shared_ptr<optim::Optimizer> optimizer = maker(parameters);
    for (const auto& [name, value] : options) optimizer->set_option(0, name, value);
    return optimizer;
  };
}

/// Throws if the checkpoints are inside the folder that --page serves. They hold the weights, and perhaps the token.
void check_private(const fs::path& checkpoints, const std::string& page) {
  if (checkpoints.empty() || page.empty()) return;
  // There is no relative path between two drives.
  const fs::path from_page = fs::relative(fs::absolute(checkpoints), page);
  check(from_page.empty() ? fs::absolute(checkpoints).root_name() != fs::absolute(page).root_name()
                          : *from_page.begin() == "..",
        "--page serves ", page, " to anyone, so --out must name a file outside it");
}

/// The folder of the npm package, which has the browser's pages, or "" if it is not found.
std::string find_package() {
  std::error_code error;
  for (const fs::path& folder :
       {platform::program_folder() / "../share/everygrad/web", fs::path(source_folder()) / "dist"}) {
    if (exists(folder / "pages" / "join.html", error)) return folder.string();
  }
  note("browsers cannot join, as the pages were not found: build the npm package, or give --package");
  return "";
}

void announce(const distributed::Server& server, const std::string& token, int64_t rank) {
  const std::string fragment = token.empty() ? "" : "#token=" + io::percent_encode(token);
  const std::string link = server.url() + fragment, dashboard = server.dashboard_url() + fragment;
  // Each coordinator of a group has its own link, so every rank prints one.
  const bool was_quiet = std::exchange(is_quiet, false);
  print({{"type", "listening"}, {"link", link}, {"dashboard", dashboard}, {"rank", rank}},
        concat("join:      ", link, "\ndashboard: ", dashboard, "\n"));
  is_quiet = was_quiet;
  if (server.fingerprint().empty()) return;
  note(concat(
      "a browser will warn that the connection is not private, since this server made its own certificate.\n"
      "View the certificate, and go on only if its SHA-256 fingerprint is ",
      server.fingerprint(), ".\nOther workers check that by themselves. --certificate takes one that browsers trust"));
}

/// Reports the coordinator's events. Rounds are shown in the same way as the steps of `train`.
class EventReporter {
 public:
  EventReporter(const distributed::Coordinator& coordinator, std::optional<int64_t> rounds)
      : coordinator_(coordinator), rounds_(rounds) {}

  void report(const Event& event) {
    if (wants_json) return print(to_json(event), "");
    if (event.type == "joined" || event.type == "left" || event.type == "refused") {
      if (progress_) progress_->end_line();
      note(concat("worker ", event.worker, event.name.empty() ? "" : " (" + event.name + ")",
                  event.type == "refused" ? " was " : " ", event.type, event.reason.empty() ? "" : ": ", event.reason));
    }
    if (const std::string line = remark_on(event); !line.empty()) {
      if (progress_) progress_->end_line();
      note(line);
    }
    if (event.type != "evaluation" && !event.metrics.contains("loss")) return;
    if (!progress_) {
      const std::optional<int64_t> steps = coordinator_.summary().total_steps;
      if (steps) rounds_.reset();
      progress_.emplace(steps ? *steps : *rounds_, "samples");
    }
    progress_->show(
        {event.type == "round" ? "step" : event.type, rounds_ ? event.round : event.step, 0, event.metrics});
  }

 private:
  std::string remark_on(const Event& event) {
    if (event.type == "note") return event.reason;
    if (event.type == "abandoned") return concat("round ", event.round + 1, " begins again: ", event.reason);
    if (event.type == "failed") return concat("worker ", event.worker, " (", event.name, ") failed: ", event.reason);
    if (event.metrics.contains("epsilon")) {
      return concat("round ", event.round, ", of ", event.metrics.at("updates"), " sites: epsilon ",
                    tasks::formatted("%.3g ", event.metrics.at("epsilon")), event.reason);
    }
    if (!event.metrics.contains("limited") || std::exchange(has_limited_, true)) return "";
    return "an update outweighed all the others together, and was scaled down; --aggregate mean would not do that";
  }

  bool has_limited_ = false;
  const distributed::Coordinator& coordinator_;
  std::optional<int64_t> rounds_;
  std::optional<Progress> progress_;
};

/// Sets the coordinator's job from the flags; or, with --no-model, its length, batch size and optimizer.
void configure_training(ServeFlags& flags) {
  distributed::CoordinatorOptions& options = flags.coordinator;
  const tasks::JobOptions& job = flags.train.job;
  if (flags.has_no_model || flags.train.is_only_described()) options.validation_split = job.validation_split;
  if (!flags.has_no_model) {
    flags.train.job.refit = false;
    flags.train.precision = DType::float32;
    options.job = prepare_job(flags.train, options.storage);
  } else {
    options.epochs = job.epochs;
    options.max_steps = job.steps;
    options.batch_size = job.batch_size.value_or(options.batch_size);
    options.seed = job.seed;
    if (job.lr) options.local_lr = [lr = *job.lr](int64_t /*step*/) { return lr; };
    if (options.mode == "sync" && flags.optimizer.empty()) flags.optimizer = "adam";
    if (options.mode == "sync" && !flags.optimizer_lr) flags.optimizer_lr = job.lr;
  }
  if (!flags.optimizer.empty()) options.make_optimizer = named_optimizer(flags);
}

void show_result(const ServeFlags& flags, const distributed::Coordinator& coordinator, const std::string& model) {
  const distributed::Summary summary = coordinator.summary();
  Json result{{"type", "result"},
              {"status", summary.status},
              {"round", summary.round},
              {"step", summary.step},
              {"metrics", summary.metrics},
              {"model", model},
              {"bytes_sent", summary.bytes_sent},
              {"bytes_received", summary.bytes_received}};
  if (summary.epsilon) {
    result.update({{"epsilon", *summary.epsilon}, {"guarantee", summary.guarantee}});
    note(concat("each site has differential privacy with epsilon ", tasks::formatted("%.3g", *summary.epsilon),
                " and delta ", flags.coordinator.delta, ", ", summary.guarantee));
  }
  const std::optional<tasks::Job>& job = flags.coordinator.job;
  const bool has_data = job && !flags.train.is_only_described();
  if (flags.coordinator.group.rank != 0 || (!job && summary.metrics.empty())) return print(result, "");
  tasks::Report report{.part = "validation", .metrics = io::part_of(summary.metrics, "val_")};
  if (has_data) report = job->report().get();
  for (const Numbers& entry : coordinator.history()) {
    if (!entry.contains("loss")) report.history.push_back(entry);
  }
  show_report(result, report, flags.train.report);
}

}  // namespace

Json to_json(const Event& event) {
  Json json{{"type", event.type}, {"round", event.round}, {"step", event.step}};
  if (event.worker != 0) json["worker"] = event.worker;
  if (!event.name.empty()) json["name"] = event.name;
  if (!event.reason.empty()) json["reason"] = event.reason;
  if (!event.metrics.empty()) json["metrics"] = event.metrics;
  return json;
}

int serve(ServeFlags flags, const Ranks& ranks) {
  distributed::CoordinatorOptions& options = flags.coordinator;
  const bool relays = options.mode == "tasks";
  wants_json = wants_json || relays;
  Destination destination = ranks.is_first() && !relays ? Destination(flags.train) : Destination();
  check_private(destination.checkpoints, flags.server.page);
  options.storage = ranks.share(destination.storage());
  configure_training(flags);
  options.group = ranks.group();
  if (options.token.empty() && (!distributed::is_loopback(flags.server.host) || !flags.server.public_url.empty())) {
    options.token = io::as_text(*ranks.broadcast(destination.token()));
  }
  if (flags.server.package.empty()) flags.server.package = find_package();
  if (flags.server.port != 0) flags.server.port += options.group.rank;
  // Each worker's connection counts as an open file.
  platform::raise_open_file_limit();
  // Every round frees and allocates several blocks of the model's size. Page faults on them would cost as much as
  // sending them.
  platform::keep_freed_memory();

  distributed::Coordinator coordinator(options);
  // This first call rejects a checkpoint of a different run, before the link is printed.
  coordinator.advance();
  distributed::Server server(coordinator, flags.server);
  const Interrupts interrupts(coordinator);
  announce(server, options.token, options.group.rank);
  if (options.mode == "federated" && !options.min_workers && !options.quorum && !flags.train.resume) {
    note("the run goes ahead as soon as two workers have joined; --min-workers N waits for another number");
  }
  if (const std::optional<distributed::Terms> terms = coordinator.terms(); terms && (terms->secure || terms->epsilon))
    note(concat("workers are told: ", terms->privacy));
  if (relays) {
    relay(coordinator, server);
  } else {
    EventReporter reporter(coordinator, options.rounds);
    while (!coordinator.done()) {
      for (const Event& event : server.advance()) reporter.report(event);
    }
  }
  const bool is_cancelled = coordinator.summary().status == "cancelled";
  if (!is_cancelled && options.job) destination.save(options.job->pipeline());
  if (!is_cancelled && !options.job) destination.save(io::save_safetensors(coordinator.state_dict()).get());
  const distributed::Summary summary = server.run();
  if (is_cancelled) {
    destination.report_cancel(summary.step);
    return Interrupts<distributed::Coordinator>::signal();
  }
  note(concat("sent ", format_bytes(summary.bytes_sent), ", and received ", format_bytes(summary.bytes_received)));
  show_result(flags, coordinator, destination.model);
  return 0;
}

}  // namespace everygrad::cli
