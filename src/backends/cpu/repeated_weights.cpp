#include "backends/cpu/repeated_weights.h"

#include <algorithm>

namespace everygrad::cpu {
namespace {

using namespace backend;

/// With more rows than this, packing is a small part of a GEMM.
constexpr int64_t kMaxRows = 128;
constexpr size_t kMinUses = 4;

int weight_slot(const Step& step) { return step.slots[step.kernel.factor(1).buffer]; }

/// An offset or a bound depends on a parameter, which may differ between steps.
bool is_candidate(const Kernel& kernel) {
  return kernel.form == Form::gemm && kernel.extent(Role::row) <= kMaxRows && kernel.factor(0).bounds.empty() &&
         kernel.factor(1).bounds.empty() && kernel.factor(1).address.offset == kNone;
}

/// Whether two GEMMs get the same blocks, and so pack their right operands alike.
bool pack_alike(const Kernel& a, const Kernel& b) {
  return a.dims == b.dims && a.parts == b.parts && a.triangle == b.triangle &&
         a.factor(0).address.strides == b.factor(0).address.strides && a.factor(1).address == b.factor(1).address;
}

}  // namespace

std::vector<std::vector<size_t>> find_repeated_weights(std::span<const Step> steps) {
  std::vector<std::vector<size_t>> groups;
  // For each slot, the groups that multiply by its present contents.
  std::vector<std::vector<size_t>> readers;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    for (const int slot : step.slots) readers.resize(std::max<size_t>(readers.size(), slot + 1));
    if (is_candidate(step.kernel)) {
      std::vector<size_t>& open = readers[weight_slot(step)];
      const auto found = std::ranges::find_if(
          open, [&](size_t group) { return pack_alike(steps[groups[group][0]].kernel, step.kernel); });
      if (found != open.end()) {
        groups[*found].push_back(i);
      } else {
        open.push_back(groups.size());
        groups.push_back({i});
      }
    }
    for (const Store& store : step.kernel.stores) readers[step.slots[store.buffer]].clear();
  }
  std::erase_if(groups, [](const std::vector<size_t>& group) { return group.size() < kMinUses; });
  return groups;
}

}  // namespace everygrad::cpu
