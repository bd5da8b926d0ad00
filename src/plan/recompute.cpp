#include "plan/recompute.h"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <utility>

namespace everygrad::plan {
namespace {

using backend::kNone;
using backend::ScalarOp;

/// An array of fewer elements is not worth another kernel.
constexpr int64_t kMinSize = int64_t{1} << 16;
/// An array is idle, and worth dropping, if this many matrix products run between two of its readers.
constexpr int kMinIdleProducts = 4;
/// The most operations that recompute one array. One of 16 bits also needs its conversions.
constexpr size_t kMaxOps = 6, kMaxHalfOps = 14;
/// An array that is this many times smaller than the recomputed one is cheap enough to keep.
constexpr int64_t kSmall = 16;

/// Whether `entry` applies one of `ops` elementwise, and nothing needs it after the run.
bool is_temporary_map(const Entry& entry, std::initializer_list<ScalarOp> ops) {
  if (entry.operation == nullptr || entry.operation->primitive != Primitive::map || entry.live) return false;
  return std::ranges::find(ops, entry.operation->op) != ops.end();
}

/// Whether `array` is cheap to compute again. A pass over 16-bit arrays moves half the bytes, so `for_half` also allows
/// the parts of a sigmoid.
bool is_cheap(const std::vector<Entry>& entries, int array, bool for_half) {
  using enum ScalarOp;
  const Entry& entry = entries[array];
  if (is_temporary_map(entry, {copy}) && entry.inputs[0] != kNone) {
    // A conversion to or from 16 bits is cheap, except that a weight is converted only once.
    const Entry& source = entries[entry.inputs[0]];
    return source.operation != nullptr && is_half(source.dtype) != is_half(entry.dtype);
  }
  return is_temporary_map(entry, {add, sub, mul, max}) || (for_half && is_temporary_map(entry, {neg, exp, div}));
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

  /// Returns `array` alone if it is a float32 copy of a 16-bit array, since keeping that one takes half the memory.
  /// Otherwise the list is empty.
  std::vector<int> widening_of(int array) const {
    const Entry& entry = entries_[array];
    if (late_reader_[array] == 0 || entry.dtype != DType::float32 || !is_temporary_map(entry, {ScalarOp::copy})) {
      return {};
    }
    const int source = entry.inputs[0];
    const bool widens = source != kNone && is_half(entries_[source].dtype) && entries_[source].size <= entry.size;
    return widens ? std::vector{array} : std::vector<int>();
  }

  /// Returns the entries, in order, that recompute `array` from a large array that is kept anyway. A 16-bit product,
  /// such as SwiGLU's, may use two such arrays. The list is empty if there are no such entries.
  std::vector<int> steps_to(int array) {
    const int64_t size = entries_[array].size;
    const bool half = is_half(entries_[array].dtype);
    if (late_reader_[array] == 0 || size < kMinSize || !is_cheap(entries_, array, half)) return {};
    const size_t max_sources = half && is_multiplication(array) ? 2 : 1;
    std::vector<int> steps{array};
    std::set<int> sources;
    for (size_t i = 0; i < steps.size(); ++i) {
      for (const int input : entries_[steps[i]].inputs) {
        if (input == kNone || entries_[input].size <= size / kSmall || std::ranges::count(steps, input) > 0) continue;
        const bool is_kept = entries_[input].live || last_reader_[input] >= late_reader_[array];
        if (is_kept && (sources.size() < max_sources || sources.contains(input))) {
          sources.insert(input);
        } else if (!is_kept && is_cheap(entries_, input, half) && steps.size() < (half ? kMaxHalfOps : kMaxOps)) {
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
  /// Whether `array` is a multiplication, or a conversion of one.
  bool is_multiplication(int array) const {
    const Entry& entry = entries_[array];
    const bool converts = is_temporary_map(entry, {ScalarOp::copy}) && entry.inputs[0] != kNone;
    return is_temporary_map(converts ? entries_[entry.inputs[0]] : entry, {ScalarOp::mul});
  }

  const std::vector<Entry>& entries_;
  std::vector<int> products_before_ = std::vector<int>(entries_.size());
  std::vector<int> last_reader_ = products_before_;
  std::vector<int> late_reader_ = products_before_;
};

/// Repeats the entries that `steps_of(finder, array)` lists for each array, just before that array's late reader.
ExpandedTrace repeat_late(const Trace& trace, std::vector<int> (*steps_of)(RecomputeFinder&, int)) {
  const auto count = static_cast<int>(trace.entries.size());
  RecomputeFinder finder(trace.entries);
  std::vector<std::vector<int>> steps(count);
  for (int i = 0; i < count; ++i) steps[i] = steps_of(finder, i);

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

}  // namespace

ExpandedTrace recompute_late(const Trace& trace) {
  // Widenings go first, because the 16-bit arrays that they read then count as kept.
  const ExpandedTrace widened =
      repeat_late(trace, [](RecomputeFinder& finder, int array) { return finder.widening_of(array); });
  ExpandedTrace expanded =
      repeat_late(widened.trace, [](RecomputeFinder& finder, int array) { return finder.steps_to(array); });
  for (int& origin : expanded.origins) origin = widened.origins[origin];
  return expanded;
}

}  // namespace everygrad::plan
