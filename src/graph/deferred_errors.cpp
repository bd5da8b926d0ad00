#include "graph/deferred_errors.h"

#include <algorithm>

namespace everygrad::graph {

void DeferredErrors::add(const std::shared_ptr<AsyncStatus>& status) {
  // Only the first failure is kept, since later ones may just be its consequences.
  const auto covers = [&](const std::shared_ptr<AsyncStatus>& own) { return own == status || own->failed(); };
  if (!status->passed() && std::ranges::none_of(statuses_, covers)) statuses_.push_back(status);
}

void DeferredErrors::add(const DeferredErrors& other) {
  for (const std::shared_ptr<AsyncStatus>& status : other.statuses_) add(status);
}

Future<> DeferredErrors::outcome() const {
  const std::vector<std::shared_ptr<AsyncStatus>> statuses =
      statuses_;  // This object may be destroyed during the wait.
  for (const std::shared_ptr<AsyncStatus>& status : statuses) co_await status->outcome();
}

}  // namespace everygrad::graph
