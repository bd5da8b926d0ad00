#include "plan/rewrite.h"

#include "plan/lower.h"
#include "plan/space.h"

namespace everygrad::plan {

using namespace backend;
using Kind = Instruction::Kind;

Kernel split(Kernel& kernel, int64_t parts, std::vector<Entry>& arrays) {
  Kernel combine = kernel;
  combine.form = Form::loop;
  combine.triangle = Triangle::none;
  combine.program.clear();
  combine.dims.push_back({parts, Role::reduced});
  const auto per_element = [&](const Store& store) { return kernel.varies(store.address, Role::reduced); };
  std::erase_if(combine.stores, per_element);
  std::erase_if(kernel.stores, std::not_fn(per_element));
  kernel.parts = parts;

  const Affine address = row_address(kernel);
  std::vector<int> renumbered;
  for (Instruction instruction : kernel.program) {
    for (int& arg : instruction.args) arg = arg == kNone ? kNone : renumbered[arg];
    if (instruction.kind == Kind::reduce) {
      const auto partial = static_cast<int>(arrays.size());
      arrays.push_back({.dtype = dtype_of(instruction.type), .size = parts * kernel.rows()});
      kernel.stores.push_back({static_cast<int>(renumbered.size()), partial, address});
      Instruction load{.kind = Kind::load, .type = instruction.type, .buffer = partial, .address = address};
      load.address.strides.push_back(kernel.rows());
      instruction.args[0] = append(combine, load);
    }
    renumbered.push_back(append(combine, instruction));
  }
  for (Store& store : combine.stores) store.value = renumbered[store.value];

  // The rest of the program does not vary along the old reduced dimensions, so they shrink to size 1.
  for_each_affine(combine, [&](Affine& affine) {
    if (affine.strides.size() < combine.dims.size()) affine.strides.push_back(0);
  });
  for (size_t d = 0; d < kernel.dims.size(); ++d) {
    if (kernel.dims[d].role == Role::reduced) combine.dims[d].size = 1;
  }
  prune(kernel);
  simplify(combine);
  return combine;
}

void copy_shared_bases(std::vector<Kernel>& kernels, std::vector<Entry>& arrays) {
  std::vector<bool> read_later(arrays.size());
  std::vector<Kernel> reversed;
  for (size_t k = kernels.size(); k-- > 0;) {
    for (const Instruction& instruction : kernels[k].program) {
      if (instruction.buffer != kNone) read_later[instruction.buffer] = true;
    }
    const int base = kernels[k].stores[0].base;
    reversed.push_back(std::move(kernels[k]));
    if (base == kNone) continue;
    if (arrays[base].live || read_later[base]) {
      const auto copy = static_cast<int>(arrays.size());
      const Entry original = arrays[base];
      arrays.push_back({.dtype = original.dtype, .size = original.size});
      reversed.back().stores[0].base = copy;
      const Affine each{IntList{1}};
      reversed.push_back(
          {.dims = {{original.size, Role::kept}},
           .program = {{.kind = Kind::load, .type = type_of(original.dtype), .buffer = base, .address = each}},
           .stores = {{0, copy, each}}});
      simplify(reversed.back());
    }
    read_later[base] = true;
  }
  kernels.assign(std::make_move_iterator(reversed.rbegin()), std::make_move_iterator(reversed.rend()));
}

}  // namespace everygrad::plan
