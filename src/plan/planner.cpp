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

/// The cache limits the number of plans and the total size of their keys, which grows with the size of the plans.
constexpr size_t kMaxPlans = 256;
constexpr size_t kMaxKeyWords = size_t{1} << 22;

void write_text(const std::string& text, std::vector<uint32_t>& key) {
  key.push_back(static_cast<uint32_t>(text.size()));
  const size_t start = key.size();
  key.resize(start + text.size() / 4 + 1);
  std::memcpy(&key[start], text.data(), text.size());
}

/// Writes everything that a plan depends on, so that traces with equal keys can share a plan. Of the host numbers,
/// only which offsets are zero matters. The length of each list is written too, which keeps the key unambiguous.
void write_key(const Trace& trace, std::vector<uint32_t>& key) {
  const auto put = [&](auto... words) { (key.push_back(static_cast<uint32_t>(words)), ...); };
  const auto put_list = [&](const IntList& list) { std::ranges::for_each(list, put); };
  const auto pack_bytes = [](auto... fields) {
    uint32_t word = 0;
    ((word = word << 8 | static_cast<uint32_t>(fields)), ...);
    return word;
  };
  key.clear();
  for (const Entry& entry : trace.entries) {
    const Operation* operation = entry.operation;
    // The last byte tells apart an input of the trace (0), a further output (1) and a first output (2).
    const int role = (operation != nullptr ? 1 : 0) + (entry.starts_operation() ? 1 : 0);
    put(entry.size, pack_bytes(entry.dtype, entry.quantization, (entry.live ? 2 : 0) + (entry.state ? 1 : 0), role));
    if (!entry.starts_operation()) continue;
    put(pack_bytes(operation->primitive, operation->op, operation->triangle, operation->dims.size()), operation->roles,
        operation->roles >> 32, operation->lookup.stride, operation->lookup.limit, operation->bounds.size(),
        operation->arity(), entry.inputs.size());
    put_list(operation->dims);
    for (int i = 0; i < operation->arity(); ++i) {
      const bool has_offset = entry.inputs[i] != kNone && operation->has_offset(i);
      const IntList& strides = operation->operands[i].strides;
      put(entry.inputs[i], pack_bytes(has_offset, strides.size()));
      put_list(strides);
    }
    for (size_t i = operation->operands.size(); i < entry.inputs.size(); ++i) put(entry.inputs[i]);
    for (const OperandBound& bound : operation->bounds) {
      put(bound.operand, bound.limit);
      put_list(bound.position.strides);
    }
    if (const ShaderLaunch* launch = operation->launch.get()) {
      put(launch->words.size());
      write_text(launch->shader.name, key);
      write_text(launch->shader.wgsl, key);
    }
    if (const Attention* sizes = operation->attention.get()) {
      put(pack_bytes(sizes->pass, sizes->has_mask, sizes->has_dropout), sizes->batch, sizes->heads, sizes->key_heads,
          sizes->queries, sizes->keys, sizes->key_size, sizes->value_size, sizes->before, sizes->after);
    }
  }
}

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

void Trace::add(Entry entry) {
  entry.first_param = static_cast<int>(params.size());
  if (entry.starts_operation()) {
    const Operation& operation = *entry.operation;
    for (const Operand& operand : operation.operands) params.push_back(operand.word);
    for (const OperandBound& bound : operation.bounds) params.push_back(bound.position.word);
    if (operation.launch) params.insert(params.end(), operation.launch->words.begin(), operation.launch->words.end());
  }
  entries.push_back(std::move(entry));
}

int Trace::output_count(int entry) const {
  int count = 1;
  while (entry + count < std::ssize(entries) && entries[entry + count].output_index == count) ++count;
  return count;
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
