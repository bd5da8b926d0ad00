#include "plan/recompute.h"

#include <algorithm>
#include <utility>

namespace everygrad::plan {
namespace {

using backend::kNone;
using backend::ScalarOp;

/// An array of fewer elements is not worth another kernel.
constexpr int64_t kMinSize = int64_t{1} << 16;
/// An array is idle, and worth dropping, if this many matrix products run between two of its readers.
constexpr int kMinIdleProducts = 4;
constexpr size_t kMaxOps = 6;
/// An array that is this many times smaller than the recomputed one is cheap enough to keep.
constexpr int64_t kSmall = 16;

bool is_cheap(const std::vector<Entry>& entries, int array) {
  const Entry& entry = entries[array];
  if (entry.operation == nullptr || entry.operation->primitive != Primitive::map || entry.live) return false;
  const ScalarOp op = entry.operation->op;
  if (op == ScalarOp::copy && entry.inputs[0] != kNone) {
    // A conversion to or from 16 bits is cheap, except that a weight is converted only once.
    const Entry& source = entries[entry.inputs[0]];
    return source.operation != nullptr && is_half(source.dtype) != is_half(entry.dtype);
  }
  return op == ScalarOp::add || op == ScalarOp::sub || op == ScalarOp::mul || op == ScalarOp::max;
}

bool is_product(const Entry& entry) {
  if (!entry.starts_operation()) return false;
  return entry.operation->primitive == Primitive::contract || entry.operation->primitive == Primitive::attention;
}

class RecomputeFinder {
 public:
  explicit RecomputeFinder(const std::vector<Entry>& entries) : entries_(entries) {
    int products = 0;
    for (int i = 0; i < std::ssize(entries); ++i) {
      products_before_[i] = products;
      products += is_product(entries[i]) ? 1 : 0;
      for (const int input : entries[i].inputs) {
        if (input == kNone) continue;
        const bool was_idle = products_before_[i] - products_before_[last_reader_[input]] >= kMinIdleProducts;
        if (last_reader_[input] > 0 && was_idle && late_reader_[input] == 0) late_reader_[input] = i;
        last_reader_[input] = i;
      }
    }
  }

  /// The first reader of `array` after it has been idle, or 0 if there is none.
  int late_reader(int array) const { return late_reader_[array]; }

  /// Returns the entries, in order, that recompute `array` from one large array that is kept anyway. The list is empty
  /// if there are no such entries.
  std::vector<int> steps_to(int array) {
    const int64_t size = entries_[array].size;
    if (late_reader_[array] == 0 || size < kMinSize || !is_cheap(entries_, array)) return {};
    std::vector<int> steps{array};
    int source = kNone;
    for (size_t i = 0; i < steps.size(); ++i) {
      for (const int input : entries_[steps[i]].inputs) {
        if (input == kNone || entries_[input].size <= size / kSmall || std::ranges::count(steps, input) > 0) continue;
        const bool is_kept = entries_[input].live || last_reader_[input] >= late_reader_[array];
        if (is_kept && (source == kNone || source == input)) {
          source = input;
        } else if (!is_kept && is_cheap(entries_, input) && steps.size() < kMaxOps) {
          steps.push_back(input);
        } else {
          return {};
        }
      }
    }
    last_reader_[array] = array;  // The array is now dropped, so no other can be recomputed from it.
    std::ranges::sort(steps);
    return steps;
  }

 private:
  const std::vector<Entry>& entries_;
  std::vector<int> products_before_ = std::vector<int>(entries_.size());
  std::vector<int> last_reader_ = products_before_;
  std::vector<int> late_reader_ = products_before_;
};

}  // namespace

ExpandedTrace recompute_late(const Trace& trace) {
  const auto count = static_cast<int>(trace.entries.size());
  RecomputeFinder finder(trace.entries);
  std::vector<std::vector<int>> steps(count);
  for (int i = 0; i < count; ++i) steps[i] = finder.steps_to(i);

  ExpandedTrace expanded;
  std::vector<int> places(count);
  const auto add = [&](int original) {
    Entry entry = trace.entries[original];
    for (int& input : entry.inputs) input = input == kNone ? kNone : places[input];
    places[original] = static_cast<int>(expanded.origins.size());
    expanded.trace.entries.push_back(std::move(entry));
    expanded.origins.push_back(original);
  };
  for (int i = 0; i < count; ++i) {
    for (const int input : trace.entries[i].inputs) {
      if (input == kNone || finder.late_reader(input) != i) continue;
      for (const int step : steps[input]) add(step);
      steps[input].clear();
    }
    add(i);
  }
  return expanded;
}

}  // namespace everygrad::plan
