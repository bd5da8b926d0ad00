#include "plan/space.h"

#include <algorithm>
#include <cstdlib>

namespace everygrad::plan {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

/// Returns the dimension that an address step of `stride` moves along first: the one with the largest stride not above
/// it.
int dim_of_stride(const Affine& store, int64_t stride) {
  int found = kNone;
  for (size_t d = 0; d < store.strides.size(); ++d) {
    const int64_t own = store.strides[d];
    if (own > 0 && own <= stride && (found == kNone || own > store.strides[found])) found = static_cast<int>(d);
  }
  return found;
}

/// Returns the dimensions larger than 1, sorted by role. Except in a Gemm, those of one role are sorted by falling
/// stride.
std::vector<Origin> ordered_dims(const Kernel& kernel) {
  const Affine* load = widest_load(kernel);
  const auto rank = [&](const Origin& origin) {
    const Role role = kernel.dims[origin.dim].role;
    const Affine* guide = role == Role::reduced ? load : &kernel.stores[0].address;
    const bool keeps_order = kernel.form == Form::gemm || guide == nullptr;
    return std::pair(role, keeps_order ? 0 : -std::abs(guide->strides[origin.dim]));
  };
  std::vector<Origin> order;
  for (size_t d = 0; d < kernel.dims.size(); ++d) {
    if (kernel.dims[d].size == 1) continue;
    const Origin origin{static_cast<int>(d), 1};
    order.insert(std::ranges::upper_bound(order, rank(origin), {}, rank), origin);
  }
  return order;
}

/// Replaces each reduction by its operand, for a kernel whose rows have one element.
void bypass_reductions(Kernel& kernel) {
  const auto bypass = [&](int& value) {
    if (value != kNone && kernel.program[value].kind == Kind::reduce) value = kernel.program[value].args[0];
  };
  for (Instruction& instruction : kernel.program) std::ranges::for_each(instruction.args, bypass);
  for (Store& store : kernel.stores) bypass(store.value);
}

}  // namespace

std::optional<std::vector<SharedDim>> align(const Kernel& producer, const Affine& store, const Kernel& consumer,
                                            const Affine& load) {
  std::vector<SharedDim> shared;
  std::vector<int64_t> reach(producer.dims.size());
  for (int d = static_cast<int>(consumer.dims.size()); d-- > 0;) {
    if (load.strides[d] == 0) {
      shared.push_back({consumer.dims[d].size, {}, {d, 1}});
      continue;
    }
    for (int64_t left = consumer.dims[d].size, step = 1; left > 1;) {
      const int64_t stride = load.strides[d] * step;
      const int along = dim_of_stride(store, stride);
      if (along == kNone || stride % store.strides[along] != 0) return std::nullopt;
      const int64_t producer_step = stride / store.strides[along];
      const int64_t room = producer.dims[along].size;
      int64_t size = left;
      if (producer_step * (left - 1) >= room) {
        size = room / producer_step;
        if (size < 2 || room % producer_step != 0 || left % size != 0) return std::nullopt;
      }
      reach[along] += producer_step * (size - 1);
      if (reach[along] >= room) return std::nullopt;
      shared.push_back({size, {along, producer_step}, {d, step}});
      left /= size;
      step *= size;
    }
  }
  std::ranges::reverse(shared);
  return shared;
}

void reindex(Kernel& kernel, const std::vector<Dim>& dims, const std::vector<Origin>& origins) {
  for_each_affine(kernel, [&](Affine& affine) {
    IntList strides;
    for (const auto& [dim, step] : origins) strides.push_back(dim == kNone ? 0 : affine.strides[dim] * step);
    affine.strides = strides;
  });
  kernel.dims = dims;
}

void simplify(Kernel& kernel) {
  if (kernel.extent(Role::reduced) == 1) bypass_reductions(kernel);
  prune(kernel);
  for (Dim& dim : kernel.dims) {
    if (kernel.form != Form::gemm && dim.role != Role::reduced) dim.role = Role::kept;
  }
  std::vector<Dim> dims;
  std::vector<Origin> origins;
  for (const Origin& origin : ordered_dims(kernel)) {
    const Dim& dim = kernel.dims[origin.dim];
    bool joins = !dims.empty() && dims.back().role == dim.role;
    for_each_affine(kernel, [&](const Affine& affine) {
      joins = joins && affine.strides[origins.back().dim] == affine.strides[origin.dim] * dim.size;
    });
    if (joins) {
      dims.back().size *= dim.size;
      origins.back() = origin;
    } else {
      dims.push_back(dim);
      origins.push_back(origin);
    }
  }
  reindex(kernel, dims, origins);
}

Affine row_address(const Kernel& kernel) {
  Affine address{IntList::filled(kernel.dims.size(), 0)};
  int64_t stride = 1;
  for (size_t d = kernel.dims.size(); d-- > 0;) {
    if (kernel.dims[d].role == Role::reduced) continue;
    address.strides[d] = stride;
    stride *= kernel.dims[d].size;
  }
  return address;
}

const Affine* widest_load(const Kernel& kernel) {
  const Affine* widest = nullptr;
  int64_t most = 0;
  for (const Instruction& instruction : kernel.program) {
    if (instruction.buffer == kNone || !kernel.varies(instruction.address, Role::reduced)) continue;
    int64_t covered = 1;
    for (size_t d = 0; d < kernel.dims.size(); ++d) {
      covered *= instruction.address.strides[d] != 0 ? kernel.dims[d].size : 1;
    }
    if (covered > most) widest = &instruction.address;
    most = std::max(most, covered);
  }
  return widest;
}

}  // namespace everygrad::plan
