#include "plan/planner.h"

#include <algorithm>

#include "plan/fuse.h"
#include "plan/lower.h"
#include "plan/recompute.h"
#include "plan/rewrite.h"

namespace everygrad::plan {
namespace {

using namespace backend;

/// The cache limits the number of plans and the total size of their keys, which grows with the size of the plans.
constexpr size_t kMaxPlans = 256;
constexpr size_t kMaxKeyWords = size_t{1} << 22;

/// Returns `kernel` with a binding for each load and store, so that a backend can see their dtypes.
Kernel with_bindings(const Kernel& kernel, const std::vector<Entry>& arrays) {
  Kernel bound = kernel;
  const auto bind_array = [&](int& buffer, bool stored) {
    const Entry& array = arrays[std::exchange(buffer, static_cast<int>(bound.buffers.size()))];
    bound.buffers.push_back({array.dtype, array.size, stored, array.quantization});
  };
  for (Instruction& instruction : bound.program) {
    if (instruction.buffer != kNone) bind_array(instruction.buffer, false);
  }
  for (Store& store : bound.stores) bind_array(store.buffer, true);
  return bound;
}

}  // namespace

const Plan& Planner::plan(const Trace& trace) {
  trace.write_key(key_);
  if (const auto found = std::ranges::find(cache_, key_, &Cached::key); found != cache_.end()) {
    cache_.splice(cache_.begin(), cache_, found);
    ++reused_;
    return found->plan;
  }
  cache_.push_front({key_, build(trace)});
  ++built_;
  cached_words_ += key_.size();
  while (cache_.size() > kMaxPlans || (cached_words_ > kMaxKeyWords && cache_.size() > 1)) {
    cached_words_ -= cache_.back().key.size();
    cache_.pop_back();
  }
  return cache_.front().plan;
}

Plan Planner::build(const Trace& original) const {
  const auto [trace, origins] = recompute_late(original);
  std::vector<Entry> arrays = trace.entries;
  std::vector<Kernel> kernels;
  for (Kernel& kernel : fuse(trace, traits_, fuses_)) {
    const bool may_split = kernel.reduces() && kernel.form != Form::rows;
    const int64_t parts = may_split ? backend_.parts(with_bindings(kernel, arrays)) : 1;
    kernels.push_back(std::move(kernel));
    if (parts > 1) kernels.push_back(split(kernels.back(), parts, arrays));
  }
  copy_shared_bases(kernels, arrays);
  const auto inputs = static_cast<size_t>(std::ranges::count(trace.entries, nullptr, &Entry::operation));
  Slots slots = assign_slots(kernels, arrays, inputs, traits_);
  std::vector<Step> steps;
  steps.reserve(kernels.size());
  std::vector<Work> works;
  for (Kernel& kernel : kernels) {
    works.push_back(work_of(kernel, arrays, traits_));
    steps.push_back(plan::bind(std::move(kernel), arrays, slots));
  }

  // Map the arrays back to their numbers in the original trace, which the caller uses. Arrays that the planner added
  // keep numbers past its end.
  const std::vector<int> of_array = std::exchange(slots.of_array, std::vector<int>(original.entries.size()));
  for (size_t i = 0; i < origins.size(); ++i) slots.of_array[origins[i]] = of_array[i];
  for (Work& work : works) {
    for (std::vector<int>* list : {&work.loaded, &work.stored}) {
      for (int& array : *list) array = array < std::ssize(origins) ? origins[array] : array;
    }
  }
  return {std::move(slots), backend_.compile(std::move(steps)), std::move(works)};
}

}  // namespace everygrad::plan
