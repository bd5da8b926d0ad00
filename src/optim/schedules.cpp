// Learning-rate schedules. As in PyTorch, the linear and cosine ones scale the rate that they find, so that several can
// act on one optimizer; the others set it from the number of steps alone.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/check.h"
#include "everygrad/optim.h"
#include "nn/numbers.h"

namespace everygrad::optim::lr_scheduler {
namespace {

/// Falls from 1 to 0 along half a cosine as `progress` goes from 0 to 1.
double cosine_fall(double progress) { return (1 + std::cos(std::numbers::pi * progress)) / 2; }

double ratio(int64_t part, int64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

LRScheduler::LRScheduler(Optimizer& optimizer) : optimizer_(optimizer), groups_(std::ssize(optimizer.param_groups())) {
  for (int64_t group = 0; group < groups_; ++group) {
    if (!optimizer.param_groups()[group].options.contains("initial_lr")) {
      optimizer.set_option(group, "initial_lr", optimizer.option(group, "lr"));
    }
  }
}

void LRScheduler::apply_all() {
  for (int64_t group = 0; group < groups_; ++group) apply(group, last_epoch_);
}

void LRScheduler::step() {
  for (int64_t group = 0; group < groups_; ++group) apply(group, last_epoch_ + 1);
  ++last_epoch_;
}

std::vector<double> LRScheduler::get_last_lr() const {
  std::vector<double> rates(groups_);
  for (int64_t group = 0; group < groups_; ++group) rates[group] = optimizer_.option(group, "lr");
  return rates;
}

Numbers LRScheduler::state_dict() const { return {{"last_epoch", static_cast<double>(last_epoch_)}}; }

void LRScheduler::load_state_dict(const Numbers& state_dict) {
  const Call call("load_state_dict");
  last_epoch_ = nn::count_at(state_dict, "last_epoch");
}

LambdaLR::LambdaLR(Optimizer& optimizer, std::function<double(int64_t)> lr_lambda)
    : LRScheduler(optimizer), lr_lambda_(std::move(lr_lambda)) {
  check(lr_lambda_ != nullptr, "LambdaLR: lr_lambda is empty");
  apply_all();
}

void LambdaLR::apply(int64_t group, int64_t epoch) {
  optimizer().set_option(group, "lr", optimizer().option(group, "initial_lr") * lr_lambda_(epoch));
}

LinearLR::LinearLR(Optimizer& optimizer, const LinearLROptions& options) : LRScheduler(optimizer), options_(options) {
  const Call call("LinearLR");
  const auto& [start, end, total_iters] = options;
  check(start > 0 && start <= 1, "start_factor must be above 0 and at most 1: ", start);
  check(end >= 0 && end <= 1, "end_factor must be from 0 to 1: ", end);
  check(total_iters > 0, "total_iters must be positive: ", total_iters);
  apply_all();
}

void LinearLR::apply(int64_t group, int64_t epoch) {
  if (epoch > options_.total_iters) return;
  const auto factor = [this](int64_t at) {
    return at < 0 ? 1 : std::lerp(options_.start_factor, options_.end_factor, ratio(at, options_.total_iters));
  };
  optimizer().set_option(group, "lr", optimizer().option(group, "lr") * factor(epoch) / factor(epoch - 1));
}

CosineAnnealingLR::CosineAnnealingLR(Optimizer& optimizer, int64_t t_max, const CosineAnnealingLROptions& options)
    : LRScheduler(optimizer), t_max_(t_max), eta_min_(options.eta_min) {
  check(t_max > 0, "CosineAnnealingLR: t_max must be positive: ", t_max);
  apply_all();
}

void CosineAnnealingLR::apply(int64_t group, int64_t epoch) {
  if (epoch == 0) return;
  const double now = cosine_fall(ratio(epoch, t_max_));
  const double lr = optimizer().option(group, "lr");
  // At the bottom of the curve nothing is left to scale, so the way back up starts from the initial rate.
  const bool leaving_bottom = (epoch - 1) % (2 * t_max_) == t_max_;
  optimizer().set_option(group, "lr",
                         leaving_bottom ? lr + (optimizer().option(group, "initial_lr") - eta_min_) * now
                                        : eta_min_ + (lr - eta_min_) * now / cosine_fall(ratio(epoch - 1, t_max_)));
}

OneCycleLR::OneCycleLR(Optimizer& optimizer, double max_lr, const OneCycleLROptions& options)
    : LRScheduler(optimizer),
      max_lr_(max_lr),
      total_steps_(options.total_steps.value_or(std::max<int64_t>(options.epochs.value_or(0), 0) *
                                                options.steps_per_epoch.value_or(0))),
      cosine_(options.anneal_strategy == "cos"),
      options_(options) {
  const Call call("OneCycleLR");
  options_.anneal_strategy = {};
  check(total_steps_ > 0, "it needs a positive total_steps, or positive epochs and steps_per_epoch");
  check(max_lr >= 0, "max_lr must not be negative: ", max_lr);
  check(options.pct_start >= 0 && options.pct_start <= 1, "pct_start must be from 0 to 1: ", options.pct_start);
  check(options.div_factor > 0 && options.final_div_factor > 0, "div_factor and final_div_factor must be positive");
  check(cosine_ || options.anneal_strategy == "linear", R"(anneal_strategy must be "cos" or "linear": ")",
        options.anneal_strategy, "\"");
  const Numbers& names = optimizer.param_groups().front().options;
  check(!options.cycle_momentum || names.contains("momentum") || names.contains("beta1"),
        "cycle_momentum needs an optimizer that has a momentum or betas");
  for (int64_t group = 0; group < std::ssize(optimizer.param_groups()); ++group) {
    optimizer.set_option(group, "initial_lr", max_lr / options.div_factor);
  }
  apply_all();
}

void OneCycleLR::apply(int64_t group, int64_t epoch) {
  check(epoch <= total_steps_, "OneCycleLR: stepped more than the ", total_steps_, " times that it was made for");
  struct Corner {
    double step, lr, momentum;
  };
  const double initial_lr = max_lr_ / options_.div_factor;
  const double rise = options_.pct_start * static_cast<double>(total_steps_);
  std::vector<Corner> corners = {{0, initial_lr, options_.max_momentum}, {rise - 1, max_lr_, options_.base_momentum}};
  if (options_.three_phase) corners.push_back({2 * rise - 2, initial_lr, options_.max_momentum});
  corners.push_back(
      {static_cast<double>(total_steps_ - 1), initial_lr / options_.final_div_factor, options_.max_momentum});

  const auto step = static_cast<double>(epoch);
  const auto to = std::find_if(corners.begin() + 1, corners.end() - 1, [&](const Corner& c) { return step <= c.step; });
  const auto from = to - 1;
  const double progress = to->step == from->step ? 1 : (step - from->step) / (to->step - from->step);
  const double left = cosine_ ? cosine_fall(progress) : 1 - progress;
  optimizer().set_option(group, "lr", std::lerp(to->lr, from->lr, left));
  if (options_.cycle_momentum) {
    const bool has_betas = optimizer().param_groups()[group].options.contains("beta1");
    optimizer().set_option(group, has_betas ? "beta1" : "momentum", std::lerp(to->momentum, from->momentum, left));
  }
}

SequentialLR::SequentialLR(Optimizer& optimizer, const std::vector<LRScheduler*>& schedulers, const IntList& milestones)
    : LRScheduler(optimizer), schedulers_(schedulers), milestones_(milestones) {
  const Call call("SequentialLR");
  check(schedulers.size() == milestones.size() + 1, "it needs one scheduler more than milestones: ", schedulers.size(),
        " and ", milestones);
  check(std::is_sorted(milestones.begin(), milestones.end()) && (milestones.empty() || milestones[0] >= 0),
        "milestones must rise from 0: ", milestones);
  for (const LRScheduler* scheduler : schedulers) {
    check(scheduler != nullptr && &scheduler->optimizer_ == &optimizer, "every scheduler must be for this optimizer");
  }
  apply_all();
}

void SequentialLR::apply(int64_t group, int64_t epoch) {
  const auto index = std::upper_bound(milestones_.begin(), milestones_.end(), epoch) - milestones_.begin();
  const int64_t own_epoch = index == 0 ? epoch : epoch - milestones_[index - 1];
  if (own_epoch == 0) optimizer().set_option(group, "lr", optimizer().option(group, "initial_lr"));
  schedulers_[index]->apply(group, own_epoch);
}

}  // namespace everygrad::optim::lr_scheduler
