#include "distributed/coordinator/history.h"

#include <algorithm>

namespace everygrad::distributed {
namespace {

constexpr size_t kMostPoints = 600;

Numbers merged(Numbers earlier, Numbers later) {
  const double rounds = earlier["rounds"] + later["rounds"];
  later["loss"] += (earlier["loss"] - later["loss"]) * earlier["rounds"] / rounds;
  later["rounds"] = rounds;
  return later;
}

}  // namespace

void History::add_round(int64_t step, double loss) {
  const Numbers point{{"step", static_cast<double>(step)}, {"loss", loss}, {"rounds", 1}};
  if (!losses_.empty() && losses_.back()["rounds"] < losses_.front()["rounds"]) {
    losses_.back() = merged(losses_.back(), point);
    return;
  }
  if (losses_.size() >= kMostPoints) {
    for (size_t i = 0; i < kMostPoints; i += 2) losses_[i / 2] = merged(losses_[i], losses_[i + 1]);
    losses_.resize(kMostPoints / 2);
  }
  losses_.push_back(point);
}

void History::add_evaluation(int64_t step, Numbers metrics) {
  if (evaluations_.size() >= kMostPoints) {
    for (size_t i = 0; i < kMostPoints; i += 2) evaluations_[i / 2] = evaluations_[i + 1];
    evaluations_.resize(kMostPoints / 2);
  }
  metrics["step"] = static_cast<double>(step);
  if (!evaluations_.empty() && evaluations_.back()["step"] == metrics["step"]) evaluations_.pop_back();
  evaluations_.push_back(std::move(metrics));
}

std::vector<Numbers> History::entries() const {
  std::vector<Numbers> all;
  std::ranges::merge(losses_, evaluations_, std::back_inserter(all),
                     [](const Numbers& a, const Numbers& b) { return a.at("step") < b.at("step"); });
  return all;
}

void History::load(const std::vector<Numbers>& entries) {
  for (const Numbers& entry : entries) {
    if (entry.contains("step")) (entry.contains("loss") ? losses_ : evaluations_).push_back(entry);
  }
}

}  // namespace everygrad::distributed
