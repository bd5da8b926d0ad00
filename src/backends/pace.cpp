#include "backends/pace.h"

#include <algorithm>
#include <cmath>

#include "backends/attention_sizes.h"

namespace everygrad::backend {
namespace {

/// The effort of a load or a store. Any other instruction counts as 1.
constexpr double kAccess = 8;
/// Browsers round their clocks, so shorter times are raised to this one.
constexpr double kShortestSeconds = 0.01;

}  // namespace

double effort_of(const Kernel& kernel) {
  double effort = 0;
  for (const Store& store : kernel.stores) effort += kAccess * static_cast<double>(kernel.buffers[store.buffer].size);
  // For a custom shader, only the sizes of the outputs are known.
  if (kernel.shader) return effort;
  if (kernel.attention) return effort + attention_multiply_adds(kernel);

  const auto rows = static_cast<double>(kernel.rows());
  const double points = rows * static_cast<double>(kernel.extent(Role::reduced));
  // A patch writes only its own points, however large its buffer is.
  const Store& first = kernel.stores[0];
  if (first.is_patch()) effort = kAccess * points;
  if (kernel.form == Form::scatter) {
    const double searchers = first.is_patch() ? rows : static_cast<double>(kernel.buffers[first.buffer].size);
    return effort + searchers * static_cast<double>(kernel.dims[1].size);
  }
  if (kernel.form == Form::gemm) return effort + points;

  const std::vector<Placement> placements = place(kernel);
  for (size_t i = 0; i < placements.size(); ++i) {
    const Instruction& instruction = kernel.program[i];
    const bool at_each_point = placements[i].per_element || instruction.kind == Instruction::Kind::reduce;
    effort += (instruction.buffer != kNone ? kAccess : 1) * (at_each_point ? points : rows);
  }
  return effort;
}

void Pace::observe(double effort, double elapsed_seconds) {
  limit_ = std::max(limit_, effort * seconds_ / std::max(elapsed_seconds, kShortestSeconds));
}

int64_t Pace::shares_per_submit(double effort, int64_t count) const {
  const double submits = std::max(1.0, std::ceil(effort / limit_));
  return static_cast<int64_t>(std::ceil(static_cast<double>(count) / submits));
}

}  // namespace everygrad::backend
