#include "graph/poison.h"

#include <algorithm>

namespace everygrad::graph {

void Poison::add(const std::shared_ptr<Verdict>& verdict) {
  // One failure is enough, and later ones may only be its consequences.
  const auto covers = [&](const std::shared_ptr<Verdict>& own) { return own == verdict || own->failed(); };
  if (!verdict->passed() && std::ranges::none_of(verdicts_, covers)) verdicts_.push_back(verdict);
}

void Poison::add(const Poison& other) {
  for (const std::shared_ptr<Verdict>& verdict : other.verdicts_) add(verdict);
}

Future<> Poison::outcome() const {
  const std::vector<std::shared_ptr<Verdict>> verdicts = verdicts_;  // This object may be gone before they settle.
  for (const std::shared_ptr<Verdict>& verdict : verdicts) co_await verdict->outcome();
}

}  // namespace everygrad::graph
