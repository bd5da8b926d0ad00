// Federated rounds, in which each site trains on its own data, and the measuring of the samples that sites hold out.
#include <algorithm>
#include <cmath>

#include "distributed/coordinator/run.h"
#include "distributed/wire/recipe.h"

namespace everygrad::distributed {

Numbers Coordinator::Run::federated_task_numbers(const Peer& peer) const {
  Numbers numbers = task_numbers(1, peer.info.worker);
  if (options.local_steps) numbers["steps"] = static_cast<double>(*options.local_steps);
  numbers["batch_size"] = static_cast<double>(options.batch_size);
  if (const auto step = options.job ? head_step(*options.job, numbers.at("lr")) : std::nullopt)
    numbers["head_step"] = *step;
  return numbers;
}

Future<bool> Coordinator::Run::run_federated_round() {
  const double deadline = registry.now() + options.deadline;
  std::set<int64_t> present;
  for (const Peer* peer : registry.workers()) present.insert(peer->info.worker);
  // The sites whose update has arrived.
  std::vector<const Site*> counted;
  const auto is_counted = [&](const Peer& peer) {
    return std::ranges::any_of(counted, [&](const Site* site) { return peer.site->may_be_same_as(*site); });
  };
  WorkQueue queue;
  // A worker that was present at the start of the round gets a task as soon as it is idle. A worker that joined later
  // gets one only if the quorum is not met.
  const auto assign_tasks = [&](bool lacks_quorum) {
    for (Peer* peer : registry.workers()) {
      const bool is_wanted = lacks_quorum || present.contains(peer->info.worker);
      if (!is_wanted || !peer->is_idle() || is_counted(*peer)) continue;
      present.erase(peer->info.worker);
      const TaskRequest request = request_update(PacketWriter(kStepsTask, federated_task_numbers(*peer)).finish(), {},
                                                 [&](const Peer& sender) { counted.push_back(sender.site); });
      queue.push_back(
          std::make_shared<WorkItem>(WorkItem{.request = request, .needs_weights = true, .worker = peer->info.worker}));
      dispatcher_.assign(queue.back(), *peer);
    }
  };

  GroupStatus group_status;
  for (bool lacks_quorum = false;;) {
    do {
      assign_tasks(lacks_quorum);
      co_await next_advance();
      dispatcher_.dispatch(queue);
    } while (!lacks_quorum && !queue.empty() && registry.now() < deadline && !is_stopping());
    // Across the group: the number of updates, and the number of coordinators that still wait for one before the
    // deadline.
    float counts[] = {static_cast<float>(counted.size()), registry.now() < deadline && !queue.empty() ? 1.0F : 0};
    co_await all_reduce(counts);
    group_status = co_await gather_status();
    lacks_quorum = counts[0] < static_cast<float>(quorum_of(options));
    status = lacks_quorum && group_status.sites < quorum_of(options) ? "waiting" : "running";
    if (group_status.stops || (!lacks_quorum && counts[1] == 0)) break;
  }
  for (const std::shared_ptr<WorkItem>& item : queue) dispatcher_.withdraw(*item);
  if (!group_status.stops && options.epsilon) co_await spend_privacy();
  co_return !group_status.stops;
}

Future<> Coordinator::Run::spend_privacy() {
  // If the process died after a release and before a checkpoint, a resumed run would not know of that release.
  ++releases_;
  co_await save_checkpoint();
}

std::vector<int64_t> Coordinator::Run::idle_sites() {
  std::vector<Peer*> idle = registry.workers();
  // The latest connection comes first, since an earlier one of the same site may be dead.
  std::ranges::reverse(idle);
  std::vector<const Site*> sites;
  std::vector<int64_t> workers;
  for (const Peer* peer : idle) {
    const auto is_same = [&](const Site* site) { return peer->site->may_be_same_as(*site); };
    if (!peer->is_idle() || std::ranges::any_of(sites, is_same)) continue;
    sites.push_back(peer->site);
    workers.push_back(peer->info.worker);
  }
  std::ranges::reverse(workers);
  return workers;
}

Future<bool> Coordinator::Run::ask_each(std::map<int64_t, TaskRequest> requests, int64_t needed) {
  WorkQueue queue;
  int64_t answers = 0;
  for (auto& [worker, request] : requests) {
    request.on_result = [&answers, take = request.on_result](Peer& peer, const Packet& result) {
      take(peer, result);
      ++answers;
    };
    request.on_failure = [this](Peer& peer, const std::string& reason) {
      emit({.type = "failed", .worker = peer.info.worker, .name = peer.info.name, .reason = reason});
    };
    queue.push_back(std::make_shared<WorkItem>(WorkItem{.request = request, .needs_weights = true, .worker = worker}));
  }
  // A worker cannot answer pings during a step. So after each failure it may be silent twice as long.
  const double deadline = registry.now() + options.deadline;
  const double patience = std::ldexp(std::max(options.deadline, 5 * options.heartbeat), std::min(failures_, 8));
  const auto may_answer = [&](const std::shared_ptr<WorkItem>& item) {
    return !item->is_done && registry.silence(*registry.find(item->worker.value())) < patience;
  };
  while (!is_stopping()) {
    dispatcher_.dispatch(queue);
    const int64_t expected = std::ranges::count_if(queue, may_answer);
    if (expected == 0 || answers + expected < needed || (answers >= needed && registry.now() >= deadline)) break;
    co_await next_advance();
  }
  for (const std::shared_ptr<WorkItem>& item : queue) dispatcher_.withdraw(*item);
  co_return answers >= needed && !is_stopping();
}

Future<Numbers> Coordinator::Run::measure_on_sites() {
  const Numbers numbers{{"round", static_cast<double>(round_)},
                        {"batch_size", static_cast<double>(options.batch_size)}};
  io::Metadata text;
  for (const std::string& name : options.job ? std::vector<std::string>() : options.metrics)
    text["metrics"] = text.contains("metrics") ? concat(text["metrics"], ",", name) : name;
  Numbers sums;
  const auto add = [&](Peer& /*peer*/, const Packet& result) {
    for (const auto& [name, value] : result.numbers)
      check_format(std::isfinite(value) && (value >= 0 || name == "loss"), "its measurement is invalid");
    for (const char* metric : kMeasured) {
      sums[metric] += result.number(metric);
      sums[weight_key(metric)] += result.number(weight_key(metric));
    }
  };
  constexpr uint64_t kLargestMeasurement = 1024;
  const std::vector<int64_t> sites = idle_sites();
  if (options.secure) {
    sums = co_await measure_securely(sites, numbers, text);
  } else {
    std::map<int64_t, TaskRequest> requests;
    for (const int64_t worker : sites)
      requests[worker] = {PacketWriter(kMeasureTask, numbers, text).finish(), kLargestMeasurement, add};
    co_await ask_each(requests, 1);
  }
  Numbers metrics;
  for (const char* metric : kMeasured) {
    if (sums[weight_key(metric)] > 0) metrics[metric] = sums[metric] / sums[weight_key(metric)];
  }
  if (metrics.contains("loss") && std::ranges::count(options.metrics, "perplexity") > 0)
    metrics["perplexity"] = std::exp(metrics["loss"]);
  co_return metrics;
}

}  // namespace everygrad::distributed
