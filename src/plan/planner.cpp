#include "plan/planner.h"

#include <algorithm>
#include <cstring>

#include "plan/fuse.h"
#include "plan/lower.h"
#include "plan/recompute.h"
#include "plan/rewrite.h"

namespace everygrad::plan {
namespace {

using namespace backend;

/// The cache is bounded in plans, and in the size of their keys, which follows the size of the plans.
constexpr size_t kMaxPlans = 256;
constexpr size_t kMaxKeyWords = size_t{1} << 22;

void write_text(const std::string& text, std::vector<uint32_t>& key) {
  key.push_back(static_cast<uint32_t>(text.size()));
  const size_t start = key.size();
  key.resize(start + text.size() / 4 + 1);
  std::memcpy(&key[start], text.data(), text.size());
}

/// Writes all that a plan depends on. Of the host numbers, that is only which offsets are zero.
void write_key(const Trace& trace, std::vector<uint32_t>& key) {
  const auto put = [&](auto... words) { (key.push_back(static_cast<uint32_t>(words)), ...); };
  const auto put_list = [&](const IntList& list) { std::ranges::for_each(list, put); };
  const auto bytes = [](auto... fields) {
    uint32_t word = 0;
    ((word = word << 8 | static_cast<uint32_t>(fields)), ...);
    return word;
  };
  key.clear();
  for (const Entry& entry : trace.entries) {
    const Operation* operation = entry.operation;
    put(entry.size, bytes(entry.dtype, entry.live, entry.state, operation != nullptr ? operation->arity : 0));
    if (operation == nullptr) continue;
    put(bytes(operation->primitive, operation->op, operation->triangle, operation->dims.size()), operation->roles,
        operation->roles >> 32, operation->lookup.stride, operation->lookup.limit, operation->bounds.size());
    put_list(operation->dims);
    for (int i = 0; i < operation->arity; ++i) {
      put(2 * entry.inputs[i] + (entry.inputs[i] != kNone && operation->has_offset(i) ? 1 : 0));
      put_list(operation->operands[i].strides);
    }
    for (const OperandBound& bound : operation->bounds) {
      put(bound.operand, bound.limit);
      put_list(bound.position.strides);
    }
    if (const Launch* launch = operation->launch.get()) {
      put(launch->outputs, launch->words.size());
      write_text(launch->shader.name, key);
      write_text(launch->shader.wgsl, key);
    }
  }
}

}  // namespace

void Trace::add(Entry entry) {
  entry.first_param = static_cast<int>(params.size());
  entries.push_back(entry);
  if (entry.operation == nullptr) return;
  for (int i = 0; i < entry.operation->arity; ++i) params.push_back(entry.operation->operands[i].word);
  for (const OperandBound& bound : entry.operation->bounds) params.push_back(bound.position.word);
  if (const auto& launch = entry.operation->launch)
    params.insert(params.end(), launch->words.begin(), launch->words.end());
}

const Plan& Planner::plan(const Trace& trace) {
  write_key(trace, key_);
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
    const int64_t parts = kernel.reduces() && kernel.form != Form::rows ? backend_.parts(kernel) : 1;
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

  // The caller knows arrays by their numbers in the original. Those that were added later keep numbers past its end.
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
