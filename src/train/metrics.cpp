// Each metric is a ratio of sums. The sums are tensors, updated in the same plan as the training step.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "everygrad/train.h"
#include "ops/common.h"

namespace everygrad::train {
namespace {

using Sums = std::map<std::string, std::vector<double>, std::less<>>;

constexpr std::string_view kNames[] = {"loss",      "perplexity", "mae", "accuracy",
                                       "precision", "recall",     "f1",  "confusion_matrix"};
constexpr std::string_view kOwn = "own.", kOwnCount = "own_count.";
constexpr int64_t kMaxConfusionClasses = 4096;

/// Returns the k in a name such as "top5_accuracy", or 0 for any other name.
int top_k_of(std::string_view name) {
  int k = 0;
  if (!name.starts_with("top")) return 0;
  const char* end = std::from_chars(name.data() + 3, name.data() + name.size(), k).ptr;
  return name.substr(end - name.data()) == "_accuracy" ? std::max(k, 0) : 0;
}

bool is_about_classes(std::string_view name) { return name != "loss" && name != "perplexity" && name != "mae"; }

/// Returns true if there is one output per target. The shapes may differ by dimensions of size 1, or one may be flat.
bool are_paired(const Tensor& output, const Tensor& target) {
  const Shape own = output.squeeze().shape(), other = target.squeeze().shape();
  return own == other || (output.numel() == target.numel() && (own.size() == 1 || other.size() == 1));
}

/// Counts each value in [0, size) among the elements of `places` where `counted` is true.
Tensor histogram(const Tensor& places, const Tensor& counted, int64_t size) {
  return places.new_zeros(size).index_add(0, places, counted.to(DType::int32));
}

/// Returns the macro average of hits / (share * predicted + (1 - share) * actual) over the classes that occur. A
/// `predicted_share` of 1 is precision, 0 is recall, and 0.5 is F1.
double class_mean(const Sums& sums, double predicted_share) {
  const std::vector<double>&hits = sums.at("hits"), &predicted = sums.at("predicted"), &actual = sums.at("actual");
  double total = 0, classes = 0;
  for (size_t i = 0; i < std::min({hits.size(), predicted.size(), actual.size()}); ++i) {
    classes += predicted[i] + actual[i] > 0 ? 1 : 0;
    if (hits[i] > 0) total += hits[i] / (predicted_share * predicted[i] + (1 - predicted_share) * actual[i]);
  }
  return total / classes;
}

MetricValues values_of(const std::vector<std::string>& names, const Sums& sums) {
  MetricValues result;
  const auto ratio = [&](const std::string& name, std::string_view count, const std::string& shown = "") {
    const auto above = sums.find(name), below = sums.find(count);
    if (above == sums.end() || below == sums.end() || above->second.empty() || below->second.empty()) return;
    result.values[shown.empty() ? name : shown] = above->second[0] / below->second[0];
  };
  ratio("loss", "loss_count");
  for (const std::string& name : names) {
    if (name == "perplexity" && result.values.contains("loss")) result.values[name] = std::exp(result.values["loss"]);
    if (name == "mae") ratio(name, "mae_count");
    if (name.ends_with("accuracy")) ratio(name, "count");
    if ((name == "precision" || name == "recall" || name == "f1") && sums.contains("hits")) {
      result.values[name] = class_mean(sums, name == "precision" ? 1 : name == "f1" ? 0.5 : 0);
    }
  }
  for (const auto& [name, sum] : sums) {
    if (!name.starts_with(kOwn)) continue;
    const std::string own = name.substr(kOwn.size());
    ratio(name, concat(kOwnCount, own), own);
  }
  if (const auto found = sums.find("confusion_matrix"); found != sums.end()) {
    const auto classes = static_cast<int64_t>(std::sqrt(found->second.size()));
    for (int64_t row = 0; row < classes; ++row) {
      const auto first = found->second.begin() + row * classes;
      result.confusion_matrix.emplace_back(first, first + classes);
    }
  }
  return result;
}

}  // namespace

Metrics::Metrics(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    check(top_k_of(name) > 0 || std::ranges::count(kNames, name) > 0, "Metrics: there is none named \"", name,
          "\", only loss, perplexity, mae, accuracy, top5_accuracy and the like, precision, recall, f1 and "
          "confusion_matrix");
    if (!wants(name)) names_.push_back(name);
  }
}

bool Metrics::wants(std::string_view name) const { return std::ranges::count(names_, name) > 0; }

void Metrics::add(std::string_view name, const Tensor& amount) {
  sums_.set(name, sums_.contains(name) ? sums_.at(name).to(amount.device()) + amount : amount.clone());
}

Tensor Metrics::count_classes(const Tensor& output, const Tensor& target, const OptionalTensor& mask) {
  const bool is_binary = are_paired(output, target);
  check(is_binary || (output.dim() == target.dim() + 1 && output.dim() > 1 &&
                      output.select(1, 0).shape() == target.shape() && !is_floating(target.dtype())),
        "expected an output [N, classes, ...] for int32 targets [N, ...], or one logit for each target, not ",
        output.shape(), " for ", target.dtype(), " ", target.shape());
  const Tensor logits = is_binary ? pad(output.reshape({-1, 1}), {1, 0}) : output.movedim(1, -1).flatten(0, -2);
  const int64_t classes = logits.size(1);
  const Tensor given = target.flatten().to(DType::int32);
  const Tensor labels = mask.defined() ? where(mask.flatten(), given, -1) : given;
  const Tensor counted = labels.ge(0);
  const Tensor actual = labels.clamp(0);
  const Tensor predicted = logits.argmax(1);
  const Tensor hit = predicted.eq(labels);
  const Tensor count = counted.sum();
  add("count", count);
  if (wants("accuracy")) add("accuracy", hit.sum());
  for (const std::string& name : names_) {
    if (top_k_of(name) == 0) continue;
    // Among equal logits the first ranks highest, as in `argmax`.
    const Tensor column = actual.unsqueeze(1), own = logits.gather(1, column);
    const Tensor above = where(ops::iota_along(logits, 1).lt(column), logits.ge(own), logits.gt(own));
    add(name, above.sum(1).lt(top_k_of(name)).logical_and(counted).sum());
  }
  if (wants("precision") || wants("recall") || wants("f1")) {
    add("hits", histogram(actual, hit, classes));
    add("predicted", histogram(predicted, counted, classes));
    add("actual", histogram(actual, counted, classes));
  }
  if (wants("confusion_matrix")) {
    check(classes <= kMaxConfusionClasses, "a confusion matrix has at most ", kMaxConfusionClasses, " classes, not ",
          classes);
    add("confusion_matrix", histogram(actual * classes + predicted, counted, classes * classes));
  }
  return count;
}

void Metrics::update(const OptionalTensor& loss, const OptionalTensor& output, const OptionalTensor& target,
                     int64_t count, const OptionalTensor& counted, const OptionalTensor& loss_weight) {
  const Call call("Metrics");
  const NoGradGuard no_grad;
  check(!counted.defined() ||
            (target.defined() && counted.dtype() == DType::boolean && counted.shape() == target.shape()),
        "counted must be bools in the shape of the target");
  const bool has_classes = std::ranges::any_of(names_, is_about_classes);
  check((output.defined() && target.defined()) || !(has_classes || wants("mae")),
        "all but the loss and the perplexity need an output and a target");
  // Update a copy, so that a rejected batch leaves the sums unchanged.
  Metrics next = *this;
  Tensor weight = has_classes ? next.count_classes(output, target, counted) : Tensor();
  if (wants("mae")) {
    check(are_paired(output, target), "the output ", output.shape(), " does not fit the target ", target.shape());
    const Tensor errors = (ops::upcast(output).reshape(target.shape()) - target).abs();
    next.add("mae", (counted.defined() ? where(counted, errors, 0) : errors).sum());
    next.add("mae_count", counted.defined() ? counted.sum() : output.new_full({}, target.numel(), {DType::int32}));
  }
  if (loss.defined()) {
    check(loss.numel() == 1, "the loss must be one number, not ", loss.shape());
    if (loss_weight.defined()) weight = ops::upcast(loss_weight).reshape({});
    if (!weight.defined() && counted.defined()) weight = counted.sum();
    if (!weight.defined() && target.defined() && target.dtype() == DType::int32) weight = target.ge(0).sum();
    if (!weight.defined()) weight = loss.new_full({}, target.defined() ? target.numel() : count, {DType::int32});
    next.add("loss", where(weight.ne(0), ops::upcast(loss).reshape({}) * weight, 0));
    next.add("loss_count", weight);
  }
  *this = std::move(next);
}

void Metrics::update_mean(std::string_view name, const Tensor& value, int64_t count) {
  const Call call("Metrics");
  const NoGradGuard no_grad;
  check(value.numel() == 1, name, " must be one number, not ", value.shape());
  check(!name.empty() && name != "loss" && name != "step" && name != "epoch" && !wants(name), "the name \"", name,
        "\" is taken");
  add(concat(kOwn, name), ops::upcast(value).reshape({}) * static_cast<double>(count));
  add(concat(kOwnCount, name), value.new_full({}, count, {DType::int32}));
}

Future<MetricValues> Metrics::compute() const {
  // Copy the names, because this object may change or be destroyed after the first co_await.
  const std::vector<std::string> names = names_;
  std::vector<std::pair<std::string, Future<std::vector<double>>>> reads;
  for (const auto& [name, sum] : sums_) reads.emplace_back(name, sum.read<double>());
  Sums sums;
  for (auto& read : reads) sums[read.first] = co_await read.second;
  co_return values_of(names, sums);
}

void Metrics::reset() { sums_ = {}; }
StateDict Metrics::state_dict() const { return sums_; }
void Metrics::load_state_dict(const StateDict& state_dict) { sums_ = state_dict; }

}  // namespace everygrad::train
