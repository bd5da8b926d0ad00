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

class Assigner {
 public:
  Assigner(const std::vector<Entry>& arrays, size_t inputs, const Traits& traits)
      : arrays_(arrays), inputs_(static_cast<int>(inputs)), traits_(traits) {
    slots_.of_array.assign(arrays.size(), kNone);
    for (int i = 0; i < inputs_; ++i) slots_.of_array[i] = add_slot(bytes(i));
  }

  /// `dying` lists the arrays that this kernel is the last to read.
  void assign(const Kernel& kernel, std::vector<int> dying) {
    for (const Store& store : kernel.stores) {
      const auto overwritten = std::ranges::find_if(dying, [&](int array) { return suits(kernel, store, array); });
      if (store.is_patch()) {
        slots_.of_array[store.buffer] = slots_.of_array[store.base];
      } else if (overwritten == dying.end()) {
        slots_.of_array[store.buffer] = take_slot(store.buffer);
      } else {
        slots_.of_array[store.buffer] = slots_.of_array[*overwritten];
        dying.erase(overwritten);
      }
    }
    for (const int array : dying) {
      const int slot = slots_.of_array[array];
      if (slot >= inputs_) free_.emplace(slots_.bytes[slot], slot);
    }
  }

  Slots take() { return std::move(slots_); }

 private:
  uint64_t bytes(int array) const { return traits_.bytes(arrays_[array].dtype, arrays_[array].size); }

  int add_slot(uint64_t size) {
    slots_.bytes.push_back(size);
    return static_cast<int>(slots_.bytes.size()) - 1;
  }

  bool suits(const Kernel& kernel, const Store& store, int array) const {
    const Entry &old = arrays_[array], &fresh = arrays_[store.buffer];
    const bool wastes_memory = fresh.live && slots_.bytes[slots_.of_array[array]] != bytes(array);
    return traits_.in_place && old.dtype == fresh.dtype && old.size == fresh.size && !wastes_memory &&
           can_overwrite(kernel, store, array);
  }

  /// The smallest free slot that is large enough, and of those the last freed, which may still be in a cache. An
  /// array that outlives the plan keeps its buffer, so it takes only one that it fills.
  int take_slot(int array) {
    const uint64_t size = bytes(array);
    const auto fit = free_.lower_bound(size);
    if (fit == free_.end() || fit->first > (arrays_[array].live ? size : kMaxWaste * size)) return add_slot(size);
    return free_.extract(std::prev(free_.upper_bound(fit->first))).mapped();
  }

  /// A small array in a large slot would keep it from the next large array.
  static constexpr uint64_t kMaxWaste = 16;

  const std::vector<Entry>& arrays_;
  int inputs_;
  const Traits& traits_;
  Slots slots_;
  std::multimap<uint64_t, int> free_;
};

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
  Assigner assigner(arrays, inputs, traits);
  for (size_t k = 0; k < kernels.size(); ++k) assigner.assign(kernels[k], std::move(dying[k]));
  return assigner.take();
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
