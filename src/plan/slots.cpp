#include "plan/slots.h"

#include <algorithm>
#include <map>

#include "plan/join.h"

namespace everygrad::plan {
namespace {

using namespace backend;

/// Whether `store` may overwrite `array`. That requires every point to read only the element that it then writes.
bool can_overwrite(const Kernel& kernel, const Store& store, int array) {
  if (kernel.is_opaque()) return false;
  if (kernel.form == Form::scatter || (kernel.reduces() && kernel.form != Form::gemm)) return false;
  if (kernel.form == Form::gemm && (kernel.factor(0).buffer == array || kernel.factor(1).buffer == array)) return false;
  return std::ranges::all_of(kernel.program, [&](const Instruction& instruction) {
    return instruction.buffer != array || (is_plain_load(instruction) && instruction.address == store.address);
  });
}

/// A chain of arrays in which each overwrites the one before. It needs one buffer, from kernel `first` to kernel
/// `last`.
struct Lifetime {
  uint64_t bytes;
  int first, last;
  /// Whether the buffer is needed after the plan has run.
  bool live = false;
  int slot = kNone;
};

/// A slot is at most this many times larger than its array. A small array would otherwise keep a large slot from the
/// next large array.
constexpr uint64_t kMaxWaste = 16;

/// Gives each lifetime without a slot one that is free throughout it. The largest lifetimes go first. Each takes the
/// smallest slot that fits and, among those, the most recently freed, which may still be in a cache. A live one keeps
/// its buffer after the plan, so it takes only a slot of exactly its size.
void share_slots(std::vector<Lifetime>& lifetimes, std::vector<uint64_t>& slots) {
  std::multimap<uint64_t, Lifetime*, std::greater<>> by_size;
  for (Lifetime& lifetime : lifetimes) {
    if (lifetime.slot == kNone) by_size.emplace(lifetime.bytes, &lifetime);
  }
  const size_t inputs = slots.size();
  // For each slot, maps the first kernel of each of its lifetimes to the last.
  std::vector<std::map<int, int>> taken(inputs);
  for (const auto& [bytes, lifetime] : by_size) {
    int freed = 0;
    for (size_t slot = slots.size(); slot-- > inputs;) {
      // Slots are in falling order of size, so this loop goes from the smallest to the largest.
      const uint64_t max_bytes = lifetime->live ? bytes : kMaxWaste * bytes;
      const bool has_slot = lifetime->slot != kNone;
      if (slots[slot] > (has_slot ? slots[lifetime->slot] : max_bytes)) break;
      const auto after = taken[slot].upper_bound(lifetime->last);
      const int before = after == taken[slot].begin() ? -1 : std::prev(after)->second;
      if (before >= lifetime->first || (has_slot && before <= freed)) continue;
      lifetime->slot = static_cast<int>(slot);
      freed = before;
    }
    if (lifetime->slot == kNone) {
      lifetime->slot = static_cast<int>(slots.size());
      slots.push_back(bytes);
      taken.emplace_back();
    }
    taken[lifetime->slot].emplace(lifetime->first, lifetime->last);
  }
}

/// Returns the position of `value` in `list`, and appends it first if it is missing.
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
    // The base of a patch is never freed, since the patch takes over its buffer.
    if (kernels[k].stores[0].is_patch()) read_later[kernels[k].stores[0].base] = true;
    for (const Instruction& instruction : kernels[k].program) {
      const int array = instruction.buffer;
      if (array == kNone || arrays[array].live || read_later[array]) continue;
      read_later[array] = true;
      dying[k].push_back(array);
    }
  }

  Slots slots;
  std::vector<Lifetime> lifetimes;
  std::vector<int> lifetime_of(arrays.size(), kNone);
  const auto start_lifetime = [&](int array, int kernel) {
    lifetime_of[array] = static_cast<int>(lifetimes.size());
    const Entry& entry = arrays[array];
    lifetimes.push_back({traits.bytes(entry.dtype, entry.size, entry.quantization), kernel, INT32_MAX});
  };
  for (int input = 0; input < static_cast<int>(inputs); ++input) {
    start_lifetime(input, 0);
    lifetimes.back().slot = input;
    slots.bytes.push_back(lifetimes.back().bytes);
  }
  for (int k = 0; k < std::ssize(kernels); ++k) {
    for (const Store& store : kernels[k].stores) {
      const Entry& fresh = arrays[store.buffer];
      const auto overwritten = std::ranges::find_if(dying[k], [&](int array) {
        return traits.in_place && arrays[array].dtype == fresh.dtype && arrays[array].size == fresh.size &&
               can_overwrite(kernels[k], store, array);
      });
      if (store.is_patch()) {
        lifetime_of[store.buffer] = lifetime_of[store.base];
      } else if (overwritten == dying[k].end()) {
        start_lifetime(store.buffer, k);
      } else {
        lifetime_of[store.buffer] = lifetime_of[*overwritten];
        dying[k].erase(overwritten);
      }
      lifetimes[lifetime_of[store.buffer]].live = fresh.live;
    }
    for (const int array : dying[k]) lifetimes[lifetime_of[array]].last = k;
  }
  share_slots(lifetimes, slots.bytes);
  for (const int lifetime : lifetime_of) slots.of_array.push_back(lifetime == kNone ? kNone : lifetimes[lifetime].slot);
  return slots;
}

Step bind(Kernel kernel, const std::vector<Entry>& arrays, const Slots& slots) {
  Step step;
  const auto bind_param = [&](int& param) { param = param == kNone ? kNone : number_in(step.params, param); };
  const auto bind_buffer = [&](int& buffer) -> Binding& {
    const Entry& array = arrays[buffer];
    buffer = number_in(step.slots, slots.of_array[buffer]);
    if (kernel.buffers.size() < step.slots.size()) {
      kernel.buffers.push_back({array.dtype, array.size, false, array.quantization});
    }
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
