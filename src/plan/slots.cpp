#include "plan/slots.h"

#include <algorithm>
#include <map>

#include "plan/join.h"

namespace everygrad::plan {
namespace {

using namespace backend;

/// Whether `store` may overwrite `array`: every point reads just the element that it then writes.
bool can_overwrite(const Kernel& kernel, const Store& store, int array) {
  if (kernel.shader) return false;
  if (kernel.form == Form::scatter || (kernel.reduces() && kernel.form != Form::gemm)) return false;
  if (kernel.form == Form::gemm && (kernel.factor(0).buffer == array || kernel.factor(1).buffer == array)) return false;
  return std::ranges::all_of(kernel.program, [&](const Instruction& instruction) {
    return instruction.buffer != array || (is_plain_load(instruction) && instruction.address == store.address);
  });
}

/// The arrays that take one buffer in turn because each overwrites the one before, and the kernels that need them.
struct Span {
  uint64_t bytes;
  int first, last;
  /// Whether it outlives the plan.
  bool live = false;
  int slot = kNone;
};

/// A small array in a large slot would keep it from the next large array.
constexpr uint64_t kMaxWaste = 16;

/// Gives each span that has no slot one that is free for all of its time. The largest go first, and each takes the
/// smallest slot that it can, and of those the last freed, which may still be in a cache. A span that outlives the plan
/// keeps its buffer, so it takes only one that it fills.
void share_slots(std::vector<Span>& spans, std::vector<uint64_t>& slots) {
  std::multimap<uint64_t, Span*, std::greater<>> by_size;
  for (Span& span : spans) {
    if (span.slot == kNone) by_size.emplace(span.bytes, &span);
  }
  const size_t inputs = slots.size();
  // For each slot, from the first kernel of each of its spans to the last.
  std::vector<std::map<int, int>> taken(inputs);
  for (const auto& [bytes, span] : by_size) {
    int freed = 0;
    for (size_t slot = slots.size(); slot-- > inputs;) {
      if (slots[slot] > (span->slot != kNone ? slots[span->slot] : span->live ? bytes : kMaxWaste * bytes)) break;
      const auto after = taken[slot].upper_bound(span->last);
      const int before = after == taken[slot].begin() ? -1 : std::prev(after)->second;
      if (before >= span->first || (span->slot != kNone && before <= freed)) continue;
      span->slot = static_cast<int>(slot);
      freed = before;
    }
    if (span->slot == kNone) {
      span->slot = static_cast<int>(slots.size());
      slots.push_back(bytes);
      taken.emplace_back();
    }
    taken[span->slot].emplace(span->first, span->last);
  }
}

/// The position of `value` in `list`, to which it is added if need be.
int number_in(std::vector<int>& list, int value) {
  const auto position = static_cast<int>(std::ranges::find(list, value) - list.begin());
  if (position == static_cast<int>(list.size())) list.push_back(value);
  return position;
}

}  // namespace

Slots assign_slots(const std::vector<Kernel>& kernels, const std::vector<Entry>& arrays, size_t inputs,
                   const Traits& traits) {
  std::vector<std::vector<int>> dying(kernels.size());
  std::vector<bool> read_later(arrays.size());
  for (size_t k = kernels.size(); k-- > 0;) {
    // A base never dies, but lives on as its patch.
    if (kernels[k].stores[0].is_patch()) read_later[kernels[k].stores[0].base] = true;
    for (const Instruction& instruction : kernels[k].program) {
      const int array = instruction.buffer;
      if (array == kNone || arrays[array].live || read_later[array]) continue;
      read_later[array] = true;
      dying[k].push_back(array);
    }
  }

  Slots slots;
  std::vector<Span> spans;
  std::vector<int> span_of(arrays.size(), kNone);
  const auto start_span = [&](int array, int kernel) {
    span_of[array] = static_cast<int>(spans.size());
    spans.push_back({traits.bytes(arrays[array].dtype, arrays[array].size), kernel, INT32_MAX});
  };
  for (int input = 0; input < static_cast<int>(inputs); ++input) {
    start_span(input, 0);
    spans.back().slot = input;
    slots.bytes.push_back(spans.back().bytes);
  }
  for (int k = 0; k < std::ssize(kernels); ++k) {
    for (const Store& store : kernels[k].stores) {
      const Entry& fresh = arrays[store.buffer];
      const auto overwritten = std::ranges::find_if(dying[k], [&](int array) {
        return traits.in_place && arrays[array].dtype == fresh.dtype && arrays[array].size == fresh.size &&
               can_overwrite(kernels[k], store, array);
      });
      if (store.is_patch()) {
        span_of[store.buffer] = span_of[store.base];
      } else if (overwritten == dying[k].end()) {
        start_span(store.buffer, k);
      } else {
        span_of[store.buffer] = span_of[*overwritten];
        dying[k].erase(overwritten);
      }
      spans[span_of[store.buffer]].live = fresh.live;
    }
    for (const int array : dying[k]) spans[span_of[array]].last = k;
  }
  share_slots(spans, slots.bytes);
  for (const int span : span_of) slots.of_array.push_back(span == kNone ? kNone : spans[span].slot);
  return slots;
}

Step bind(Kernel kernel, const std::vector<Entry>& arrays, const Slots& slots) {
  Step step;
  const auto bind_param = [&](int& param) { param = param == kNone ? kNone : number_in(step.params, param); };
  const auto bind_buffer = [&](int& buffer) -> Binding& {
    const Entry& array = arrays[buffer];
    buffer = number_in(step.slots, slots.of_array[buffer]);
    if (kernel.buffers.size() < step.slots.size()) kernel.buffers.push_back({array.dtype, array.size, false});
    return kernel.buffers[buffer];
  };
  for (Instruction& instruction : kernel.program) {
    bind_param(instruction.param);
    if (instruction.buffer != kNone) bind_buffer(instruction.buffer);
  }
  for (Store& store : kernel.stores) bind_buffer(store.buffer).stored = true;
  for_each_affine(kernel, [&](Affine& affine) { bind_param(affine.offset); });
  step.kernel = std::move(kernel);
  return step;
}

}  // namespace everygrad::plan
