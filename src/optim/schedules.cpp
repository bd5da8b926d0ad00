// Learning-rate schedulers. As in PyTorch, most scale the current learning rate, so several can be chained on one
// optimizer. LambdaLR and OneCycleLR compute it from the step count alone.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/check.h"
#include "everygrad/lr_scheduler.h"
#include "nn/numbers.h"

namespace everygrad::optim::lr_scheduler {
namespace {

/// Falls from 1 to 0 along half a cosine as `progress` goes from 0 to 1.
double cosine_fall(double progress) { return (1 + std::cos(std::numbers::pi * progress)) / 2; }

double ratio(int64_t part, int64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

/// Returns a group's entry from a list that has either one entry for all groups, or one per group.
template <class T>
const T& for_group(const std::vector<T>& list, int64_t group) {
  check(list.size() == 1 || group < std::ssize(list), "step: the schedule was made for ", list.size(), " groups");
  return list[list.size() == 1 ? 0 : group];
}

}  // namespace

LRScheduler::LRScheduler(Optimizer& optimizer) : optimizer_(optimizer) { init_new_groups(); }

int64_t LRScheduler::init_new_groups() const {
  const int64_t groups = std::ssize(optimizer_.param_groups());
  for (int64_t group = 0; group < groups; ++group) {
    if (!optimizer_.param_groups()[group].options.contains("initial_lr")) {
      optimizer_.set_option(group, "initial_lr", optimizer_.option(group, "lr"));
    }
  }
  return groups;
}

void LRScheduler::apply_all() {
  const int64_t groups = init_new_groups();
  for (int64_t group = 0; group < groups; ++group) apply(group, last_epoch_);
}

void LRScheduler::scale(int64_t group, double factor) const {
  optimizer_.set_option(group, "lr", optimizer_.option(group, "lr") * factor);
}

void LRScheduler::check_per_group(size_t count, const char* name) const {
  const size_t groups = optimizer_.param_groups().size();
  check(count == 1 || count == groups, name, " must be one, or one for each of the ", groups, " groups, not ", count);
}

void LRScheduler::step(std::optional<double> metrics) {
  observe(metrics);
  const int64_t groups = init_new_groups();
  for (int64_t group = 0; group < groups; ++group) apply(group, last_epoch_ + 1);
  ++last_epoch_;
}

std::vector<double> LRScheduler::get_last_lr() const {
  std::vector<double> rates(optimizer_.param_groups().size());
  for (int64_t group = 0; group < std::ssize(rates); ++group) rates[group] = optimizer_.option(group, "lr");
  return rates;
}

Numbers LRScheduler::state_dict() const { return {{"last_epoch", static_cast<double>(last_epoch_)}}; }

void LRScheduler::load_state_dict(const Numbers& state_dict) {
  const Call call("load_state_dict");
  last_epoch_ = nn::count_at(state_dict, "last_epoch");
}

StepLR::StepLR(Optimizer& optimizer, int64_t step_size, double gamma)
    : LRScheduler(optimizer), step_size_(step_size), gamma_(gamma) {
  check(step_size > 0, "StepLR: step_size must be positive: ", step_size);
}

void StepLR::apply(int64_t group, int64_t epoch) {
  if (epoch > 0 && epoch % step_size_ == 0) scale(group, gamma_);
}

MultiStepLR::MultiStepLR(Optimizer& optimizer, const IntList& milestones, double gamma)
    : LRScheduler(optimizer), milestones_(milestones), gamma_(gamma) {
  apply_all();
}

void MultiStepLR::apply(int64_t group, int64_t epoch) {
  scale(group, std::pow(gamma_, static_cast<double>(std::ranges::count(milestones_, epoch))));
}

ExponentialLR::ExponentialLR(Optimizer& optimizer, double gamma) : LRScheduler(optimizer), gamma_(gamma) {}

void ExponentialLR::apply(int64_t group, int64_t epoch) {
  if (epoch > 0) scale(group, gamma_);
}

ConstantLR::ConstantLR(Optimizer& optimizer, double factor, int64_t total_iters)
    : LRScheduler(optimizer), factor_(factor), total_iters_(total_iters) {
  check(factor > 0 && factor <= 1, "ConstantLR: factor must be above 0 and at most 1: ", factor);
  apply_all();
}

void ConstantLR::apply(int64_t group, int64_t epoch) {
  if (epoch == 0 || epoch == total_iters_) scale(group, epoch == 0 ? factor_ : 1 / factor_);
}

ReduceLROnPlateau::ReduceLROnPlateau(Optimizer& optimizer, const ReduceLROnPlateauOptions& options)
    : LRScheduler(optimizer), options_(options) {
  const Call call("ReduceLROnPlateau");
  check(options.mode == "min" || options.mode == "max", R"(mode must be "min" or "max": ")", options.mode, "\"");
  check(options.threshold_mode == "rel" || options.threshold_mode == "abs",
        R"(threshold_mode must be "rel" or "abs": ")", options.threshold_mode, "\"");
  check(options.factor >= 0 && options.factor < 1, "factor must be at least 0 and below 1: ", options.factor);
  check_per_group(options.min_lr.size(), "min_lr");
}

void ReduceLROnPlateau::observe(std::optional<double> metrics) {
  check(metrics.has_value(), "ReduceLROnPlateau: step needs the metric");
  const double sign = options_.mode == "min" ? -1 : 1;
  const double margin = options_.threshold * (options_.threshold_mode == "rel" ? best_.value_or(0) : 1);
  const bool is_better = sign * *metrics > (best_ ? sign * *best_ + margin : -INFINITY);
  if (is_better) best_ = metrics;
  num_bad_epochs_ = is_better || cooldown_counter_ > 0 ? 0 : num_bad_epochs_ + 1;
  cooldown_counter_ = std::max<int64_t>(cooldown_counter_ - 1, 0);
  reduces_ = num_bad_epochs_ > options_.patience;
  if (reduces_) {
    cooldown_counter_ = std::max<int64_t>(options_.cooldown, 0);
    num_bad_epochs_ = 0;
  }
}

void ReduceLROnPlateau::apply(int64_t group, int64_t /*epoch*/) {
  const double lr = optimizer().option(group, "lr");
  const double lower = std::max(lr * options_.factor, for_group(options_.min_lr, group));
  if (reduces_ && lr - lower > options_.eps) optimizer().set_option(group, "lr", lower);
}

Numbers ReduceLROnPlateau::state_dict() const {
  Numbers state = LRScheduler::state_dict();
  state["num_bad_epochs"] = static_cast<double>(num_bad_epochs_);
  state["cooldown_counter"] = static_cast<double>(cooldown_counter_);
  if (best_) state["best"] = *best_;
  return state;
}

void ReduceLROnPlateau::load_state_dict(const Numbers& state_dict) {
  const Call call("load_state_dict");
  const int64_t bad = nn::count_at(state_dict, "num_bad_epochs");
  const int64_t cooldown = nn::count_at(state_dict, "cooldown_counter");
  LRScheduler::load_state_dict(state_dict);
  num_bad_epochs_ = bad;
  cooldown_counter_ = cooldown;
  best_ = state_dict.contains("best") ? std::optional(nn::number_at(state_dict, "best")) : std::nullopt;
}

LambdaLR::LambdaLR(Optimizer& optimizer, std::function<double(int64_t)> lr_lambda)
    : LambdaLR(optimizer, std::vector<std::function<double(int64_t)>>{std::move(lr_lambda)}) {}

LambdaLR::LambdaLR(Optimizer& optimizer, std::vector<std::function<double(int64_t)>> lr_lambda)
    : LRScheduler(optimizer), lr_lambda_(std::move(lr_lambda)) {
  check_per_group(lr_lambda_.size(), "LambdaLR: lr_lambda");
  for (const auto& function : lr_lambda_) check(function != nullptr, "LambdaLR: lr_lambda is empty");
  apply_all();
}

void LambdaLR::apply(int64_t group, int64_t epoch) {
  optimizer().set_option(group, "lr", optimizer().option(group, "initial_lr") * for_group(lr_lambda_, group)(epoch));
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
  scale(group, factor(epoch) / factor(epoch - 1));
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
  // At the minimum, lr - eta_min is zero and cannot be scaled, so the rise is computed from the initial learning rate.
  const bool leaving_bottom = (epoch - 1) % (2 * t_max_) == t_max_;
  optimizer().set_option(group, "lr",
                         leaving_bottom ? lr + (optimizer().option(group, "initial_lr") - eta_min_) * now
                                        : eta_min_ + (lr - eta_min_) * now / cosine_fall(ratio(epoch - 1, t_max_)));
}

OneCycleLR::OneCycleLR(Optimizer& optimizer, double max_lr, const OneCycleLROptions& options)
    : OneCycleLR(optimizer, std::vector{max_lr}, options) {}

OneCycleLR::OneCycleLR(Optimizer& optimizer, const std::vector<double>& max_lr, const OneCycleLROptions& options)
    : LRScheduler(optimizer),
      max_lr_(max_lr),
      total_steps_(options.total_steps.value_or(std::max<int64_t>(options.epochs.value_or(0), 0) *
                                                options.steps_per_epoch.value_or(0))),
      options_(options) {
  const Call call("OneCycleLR");
  check(total_steps_ > 0, "it needs a positive total_steps, or positive epochs and steps_per_epoch");
  check_per_group(max_lr.size(), "max_lr");
  for (const double rate : max_lr) check(rate >= 0, "max_lr must not be negative: ", rate);
  check(options.pct_start >= 0 && options.pct_start <= 1, "pct_start must be from 0 to 1: ", options.pct_start);
  check(options.div_factor > 0 && options.final_div_factor > 0, "div_factor and final_div_factor must be positive");
  check(options.anneal_strategy == "cos" || options.anneal_strategy == "linear",
        R"(anneal_strategy must be "cos" or "linear": ")", options.anneal_strategy, "\"");
  const Numbers& names = optimizer.param_groups().front().options;
  check(!options.cycle_momentum || names.contains("momentum") || names.contains("beta1"),
        "cycle_momentum needs an optimizer that has a momentum or betas");
  for (int64_t group = 0; group < std::ssize(optimizer.param_groups()); ++group) {
    optimizer.set_option(group, "initial_lr", for_group(max_lr, group) / options.div_factor);
  }
  apply_all();
}

void OneCycleLR::apply(int64_t group, int64_t epoch) {
  check(epoch <= total_steps_, "OneCycleLR: stepped more than the ", total_steps_, " times that it was made for");
  struct Breakpoint {
    double step, lr, momentum;
  };
  const double max_lr = for_group(max_lr_, group), initial_lr = max_lr / options_.div_factor;
  const double rise = options_.pct_start * static_cast<double>(total_steps_);
  std::vector<Breakpoint> breakpoints = {{0, initial_lr, options_.max_momentum},
                                         {rise - 1, max_lr, options_.base_momentum}};
  if (options_.three_phase) breakpoints.push_back({2 * rise - 2, initial_lr, options_.max_momentum});
  breakpoints.push_back(
      {static_cast<double>(total_steps_ - 1), initial_lr / options_.final_div_factor, options_.max_momentum});

  const auto step = static_cast<double>(epoch);
  const auto to =
      std::find_if(breakpoints.begin() + 1, breakpoints.end() - 1, [&](const Breakpoint& c) { return step <= c.step; });
  const auto from = to - 1;
  const double progress = to->step == from->step ? 1 : (step - from->step) / (to->step - from->step);
  const double remaining = options_.anneal_strategy == "cos" ? cosine_fall(progress) : 1 - progress;
  optimizer().set_option(group, "lr", std::lerp(to->lr, from->lr, remaining));
  if (options_.cycle_momentum) {
    const bool has_betas = optimizer().param_groups()[group].options.contains("beta1");
    optimizer().set_option(group, has_betas ? "beta1" : "momentum", std::lerp(to->momentum, from->momentum, remaining));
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
    check(dynamic_cast<const ReduceLROnPlateau*>(scheduler) == nullptr, "it cannot follow a ReduceLROnPlateau");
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
