#include "distributed/coordinator/work_items.h"

#include <algorithm>
#include <cmath>

namespace everygrad::distributed {
namespace {

/// How long the worker should take for the task, or infinity if that is unknown.
double expected_seconds(const Peer& peer, const TaskRequest& request) {
  return request.units > 0 && peer.speed.is_reliable() ? peer.speed.timing().seconds(request.units) : INFINITY;
}

}  // namespace

void Dispatcher::assign(const std::shared_ptr<WorkItem>& item, Peer& peer) {
  TaskRequest request = item->request;
  const auto mark_done = [this, item] {
    item->is_done = true;
    withdraw(*item);
  };
  request.on_result = [item, mark_done](Peer& sender, const Packet& result) {
    item->request.on_result(sender, result);
    mark_done();
  };
  if (request.on_failure) {
    request.on_failure = [item, mark_done](Peer& sender, const std::string& reason) {
      item->request.on_failure(sender, reason);
      mark_done();
    };
  }
  // An attempt is late after half of the deadline at most, which leaves the other half for a retry. The exception is
  // work that is known to take longer.
  const double time = registry_.now();
  const double expected = expected_seconds(peer, request);
  const double half_deadline = deadline_ / 2;
  const bool is_known = std::isfinite(expected);
  const double timeout = is_known ? std::min(3 * expected + 1, std::max(half_deadline, 1.5 * expected)) : half_deadline;
  const Body weights = item->needs_weights ? weights_for_(peer) : nullptr;
  const uint64_t task = registry_.assign(peer, std::move(request), weights);
  item->attempts.push_back({peer.info.worker, task, is_known ? time + expected : time, time + timeout});
}

void Dispatcher::withdraw(WorkItem& item) {
  for (const WorkItem::Attempt& attempt : std::exchange(item.attempts, {})) {
    if (Peer* peer = registry_.worker_running(attempt.worker, attempt.task)) registry_.cancel(*peer);
  }
}

bool Dispatcher::is_late(const WorkItem& item) {
  const double time = registry_.now();
  return std::ranges::all_of(item.attempts, [&](const WorkItem::Attempt& attempt) { return time >= attempt.late_at; });
}

bool Dispatcher::should_reassign(const WorkItem& item, const Peer& idle, double time) const {
  const double idle_seconds = expected_seconds(idle, item.request);
  return std::ranges::all_of(item.attempts, [&](const WorkItem::Attempt& attempt) {
    return time >= attempt.late_at || time + 2 * idle_seconds + 1 < attempt.due_at;
  });
}

void Dispatcher::dispatch(WorkQueue& queue) {
  std::erase_if(queue, [](const auto& item) { return item->is_done; });
  if (queue.empty()) return;
  const double time = registry_.now();
  // Sort the idle workers so that the fastest is last.
  std::vector<Peer*> idle = registry_.workers();
  std::erase_if(idle, [](const Peer* peer) { return !peer->is_idle(); });
  std::ranges::stable_sort(idle, std::greater(), [](const Peer* peer) {
    return peer->speed.empty() ? INFINITY : peer->speed.timing().seconds(1);
  });
  for (const std::shared_ptr<WorkItem>& item : queue) {
    std::erase_if(item->attempts, [&](const WorkItem::Attempt& attempt) {
      return registry_.worker_running(attempt.worker, attempt.task) == nullptr;
    });
    if (!item->worker) {
      if (idle.empty() || !should_reassign(*item, *idle.back(), time)) continue;
      assign(item, *idle.back());
      idle.pop_back();
      continue;
    }
    Peer* peer = registry_.find(*item->worker);
    if (peer == nullptr || peer->stage != Peer::Stage::ready) {
      item->is_done = true;
      if (item->on_lost) item->on_lost();
    } else if (peer->is_idle()) {
      assign(item, *peer);
      std::erase(idle, peer);
    }
  }
}

}  // namespace everygrad::distributed
