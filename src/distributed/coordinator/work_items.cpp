#include "distributed/coordinator/work_items.h"

#include <algorithm>
#include <cmath>

namespace everygrad::distributed {
namespace {

/// Infinite where it is not known.
double expected_seconds(const Peer& peer, const TaskRequest& request) {
  return request.units > 0 && peer.speed.is_settled() ? peer.speed.pace().seconds(request.units) : INFINITY;
}

}  // namespace

void Dispatcher::give(const std::shared_ptr<WorkItem>& item, Peer& peer) {
  TaskRequest request = item->request;
  const auto end = [this, item] {
    item->is_done = true;
    withdraw(*item);
  };
  request.on_result = [item, end](Peer& sender, const Packet& result) {
    item->request.on_result(sender, result);
    end();
  };
  if (request.on_failure) {
    request.on_failure = [item, end](Peer& sender, const std::string& reason) {
      item->request.on_failure(sender, reason);
      end();
    };
  }
  // Half of the deadline leaves the other half to do it again, unless the work is known to take longer than that.
  const double time = registry_.now(), expected = expected_seconds(peer, request), half = deadline_ / 2;
  const bool is_known = std::isfinite(expected);
  const double patience = is_known ? std::min(3 * expected + 1, std::max(half, 1.5 * expected)) : half;
  const uint64_t task = registry_.assign(peer, std::move(request), item->needs_weights ? weights_for_(peer) : nullptr);
  item->attempts.push_back({peer.info.worker, task, is_known ? time + expected : time, time + patience});
}

void Dispatcher::withdraw(WorkItem& item) {
  for (const WorkItem::Attempt& attempt : std::exchange(item.attempts, {})) {
    if (Peer* peer = registry_.holder(attempt.worker, attempt.task)) registry_.cancel(*peer);
  }
}

bool Dispatcher::is_late(const WorkItem& item) {
  const double time = registry_.now();
  return std::ranges::all_of(item.attempts, [&](const WorkItem::Attempt& attempt) { return time >= attempt.late_at; });
}

bool Dispatcher::needs_help(const WorkItem& item, const Peer& idle, double time) const {
  const double own = expected_seconds(idle, item.request);
  return std::ranges::all_of(item.attempts, [&](const WorkItem::Attempt& attempt) {
    return time >= attempt.late_at || time + 2 * own + 1 < attempt.due_at;
  });
}

void Dispatcher::tend(WorkQueue& items) {
  std::erase_if(items, [](const auto& item) { return item->is_done; });
  if (items.empty()) return;
  const double time = registry_.now();
  // The fastest is last.
  std::vector<Peer*> idle = registry_.workers();
  std::erase_if(idle, [](const Peer* peer) { return !peer->is_idle(); });
  std::ranges::stable_sort(idle, std::greater(), [](const Peer* peer) {
    return peer->speed.empty() ? INFINITY : peer->speed.pace().seconds(1);
  });
  for (const std::shared_ptr<WorkItem>& item : items) {
    std::erase_if(item->attempts, [&](const WorkItem::Attempt& attempt) {
      return registry_.holder(attempt.worker, attempt.task) == nullptr;
    });
    if (!item->worker) {
      if (idle.empty() || !needs_help(*item, *idle.back(), time)) continue;
      give(item, *idle.back());
      idle.pop_back();
    } else if (Peer* peer = registry_.find(*item->worker); peer == nullptr || peer->stage != Peer::Stage::ready) {
      item->is_done = true;
      if (item->on_lost) item->on_lost();
    } else if (peer->is_idle()) {
      give(item, *peer);
      std::erase(idle, peer);
    }
  }
}

}  // namespace everygrad::distributed
