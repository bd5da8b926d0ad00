#include "backends/kernel.h"

#include <algorithm>

namespace everygrad::backend {

using Kind = Instruction::Kind;

int64_t Kernel::extent(Role role) const {
  int64_t product = 1;
  for (const Dim& dim : dims) product *= dim.role == role ? dim.size : 1;
  return product;
}

bool Kernel::varies(const Affine& affine, Role role) const {
  for (size_t d = 0; d < affine.strides.size(); ++d) {
    if (dims[d].role == role && affine.strides[d] != 0) return true;
  }
  return false;
}

int64_t Kernel::last_stride(const Affine& affine, Role role) const {
  for (size_t d = dims.size(); d-- > 0;) {
    if (dims[d].role == role) return affine.strides[d];
  }
  return 0;
}

const Instruction& Kernel::factor(int side) const {
  const auto sum = std::ranges::find(program, Kind::reduce, &Instruction::kind);
  return program[program[sum->args[0]].args[side]];
}

std::vector<Placement> place(const Kernel& kernel) {
  std::vector<Placement> placements;
  placements.reserve(kernel.program.size());
  for (const Instruction& instruction : kernel.program) {
    Placement own{.per_element = kernel.varies(instruction.address, Role::reduced)};
    for (const Bound& bound : instruction.bounds) own.per_element |= kernel.varies(bound.position, Role::reduced);
    for (const int arg : instruction.args) {
      if (arg == kNone) continue;
      own.per_element |= placements[arg].per_element;
      own.stage = std::max(own.stage, placements[arg].stage);
    }
    placements.push_back(instruction.kind == Kind::reduce ? Placement{false, own.stage + 1} : own);
  }
  return placements;
}

void prune(Kernel& kernel) {
  std::vector<bool> needed(kernel.program.size(), kernel.form == Form::scatter);
  for (const Store& store : kernel.stores) needed[store.value] = true;
  for (size_t i = needed.size(); i-- > 0;) {
    for (const int arg : kernel.program[i].args) {
      if (needed[i] && arg != kNone) needed[arg] = true;
    }
  }
  std::vector<Instruction> program;
  program.reserve(needed.size());
  std::vector<int> renumbered(needed.size(), kNone);
  for (size_t i = 0; i < needed.size(); ++i) {
    if (!needed[i]) continue;
    Instruction& instruction = kernel.program[i];
    for (int& arg : instruction.args) arg = arg == kNone ? kNone : renumbered[arg];
    const auto equal = kernel.form == Form::scatter ? program.end() : std::ranges::find(program, instruction);
    renumbered[i] = static_cast<int>(equal - program.begin());
    if (equal == program.end()) program.push_back(std::move(instruction));
  }
  kernel.program = std::move(program);
  for (Store& store : kernel.stores) store.value = renumbered[store.value];
}

Kernel epilogue_of(const Kernel& gemm) {
  Kernel epilogue = gemm;
  epilogue.form = Form::loop;
  epilogue.parts = 1;
  *std::ranges::find(epilogue.program, Kind::reduce, &Instruction::kind) = {
      .kind = Kind::load,
      .type = Type::real,
      .buffer = static_cast<int>(gemm.buffers.size()),
      .address = {IntList::filled(gemm.dims.size(), 0)}};
  epilogue.buffers.push_back({dtype_of(Type::real), gemm.rows(), false});
  prune(epilogue);

  std::erase_if(epilogue.dims, [](const Dim& dim) { return dim.role != Role::kept; });
  for_each_affine(epilogue, [&](Affine& affine) {
    IntList strides = affine.strides.slice(0, epilogue.dims.size());
    for (const Role role : {Role::row, Role::column}) strides.push_back(gemm.last_stride(affine, role));
    affine.strides = strides;
  });
  for (const Role role : {Role::row, Role::column}) epilogue.dims.push_back({gemm.extent(role), Role::kept});
  return epilogue;
}

}  // namespace everygrad::backend
