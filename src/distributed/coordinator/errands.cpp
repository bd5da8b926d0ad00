#include "distributed/coordinator/errands.h"

#include <algorithm>
#include <cmath>

namespace everygrad::distributed {
namespace {

/// Infinite where it is not known.
double expected_seconds(const Peer& peer, const Order& order) {
  return order.units > 0 && peer.speed.is_settled() ? peer.speed.pace().seconds(order.units) : INFINITY;
}

}  // namespace

void Dispatcher::give(const std::shared_ptr<Errand>& errand, Peer& peer) {
  Order order = errand->order;
  const auto end = [this, errand] {
    errand->is_done = true;
    withdraw(*errand);
  };
  order.on_result = [errand, end](Peer& sender, const Parcel& result) {
    errand->order.on_result(sender, result);
    end();
  };
  if (order.on_failure) {
    order.on_failure = [errand, end](Peer& sender, const std::string& reason) {
      errand->order.on_failure(sender, reason);
      end();
    };
  }
  // Half of the deadline leaves the other half to do it again, unless the work is known to take longer than that.
  const double time = crew_.now(), expected = expected_seconds(peer, order), half = deadline_ / 2;
  const bool is_known = std::isfinite(expected);
  const double patience = is_known ? std::min(3 * expected + 1, std::max(half, 1.5 * expected)) : half;
  const uint64_t task = crew_.assign(peer, std::move(order), errand->needs_weights ? weights_for_(peer) : nullptr);
  errand->attempts.push_back({peer.info.worker, task, is_known ? time + expected : time, time + patience});
}

void Dispatcher::withdraw(Errand& errand) {
  for (const Errand::Attempt& attempt : std::exchange(errand.attempts, {})) {
    if (Peer* peer = crew_.holder(attempt.worker, attempt.task)) crew_.cancel(*peer);
  }
}

bool Dispatcher::is_late(const Errand& errand) {
  const double time = crew_.now();
  return std::ranges::all_of(errand.attempts, [&](const Errand::Attempt& attempt) { return time >= attempt.late_at; });
}

bool Dispatcher::needs_help(const Errand& errand, const Peer& idle, double time) const {
  const double own = expected_seconds(idle, errand.order);
  return std::ranges::all_of(errand.attempts, [&](const Errand::Attempt& attempt) {
    return time >= attempt.late_at || time + 2 * own + 1 < attempt.due_at;
  });
}

void Dispatcher::tend(Errands& errands) {
  std::erase_if(errands, [](const auto& errand) { return errand->is_done; });
  if (errands.empty()) return;
  const double time = crew_.now();
  // The fastest is last.
  std::vector<Peer*> idle = crew_.workers();
  std::erase_if(idle, [](const Peer* peer) { return !peer->is_idle(); });
  std::ranges::stable_sort(idle, std::greater(), [](const Peer* peer) {
    return peer->speed.empty() ? INFINITY : peer->speed.pace().seconds(1);
  });
  for (const std::shared_ptr<Errand>& errand : errands) {
    std::erase_if(errand->attempts, [&](const Errand::Attempt& attempt) {
      return crew_.holder(attempt.worker, attempt.task) == nullptr;
    });
    if (!errand->worker) {
      if (idle.empty() || !needs_help(*errand, *idle.back(), time)) continue;
      give(errand, *idle.back());
      idle.pop_back();
    } else if (Peer* peer = crew_.find(*errand->worker); peer == nullptr || peer->stage != Peer::Stage::ready) {
      errand->is_done = true;
      if (errand->on_lost) errand->on_lost();
    } else if (peer->is_idle()) {
      give(errand, *peer);
      std::erase(idle, peer);
    }
  }
}

}  // namespace everygrad::distributed
