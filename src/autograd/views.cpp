#include "autograd/views.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "autograd/function.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"
#include "graph/primitives.h"

namespace everygrad::autograd {
namespace {

std::shared_ptr<Variable> variable_of(const std::shared_ptr<Cell>& cell) {
  auto variable = std::allocate_shared<Variable>(SlabAllocator<Variable>());
  variable->cell = cell;
  return variable;
}

Tensor replay_steps(Tensor tensor, const ViewLink& link) {
  std::vector<const ViewStep*> steps;
  for (const ViewStep* step = link.step.get(); step != nullptr; step = step->previous.get()) steps.push_back(step);
  for (const ViewStep* step : std::views::reverse(steps)) tensor = step->replay(tensor, step->arguments);
  return tensor;
}

/// Returns, for each element of a view, its row-major position in the base.
Tensor positions_of(const ViewLink& link) {
  const graph::Value& base = link.base->cell->value;
  const Tensor all = wrap(graph::iota(base.engine(), base.shape, graph::row_major_strides(base.shape)));
  Tensor positions = replay_steps(all, link);
  // If the base is not row-major here, as after a convolution, it may or may not be row-major in PyTorch.
  check(!link.step->has_copied && positions.variable().view.base.get() == &all.variable(),
        "this tensor was reshaped from one that is not contiguous, so it could be a view or a copy, and one of the two "
        "is written to; clone() the result of the reshape, or reshape again after the write");
  return positions;
}

}  // namespace

ViewStep::ViewStep(std::shared_ptr<ViewStep> earlier, Replay function, const IntList& given, bool is_copy)
    : previous(std::move(earlier)),
      replay(function),
      arguments(given),
      has_copied(is_copy || (previous != nullptr && previous->has_copied)) {}

ViewStep::~ViewStep() {
  while (previous.use_count() == 1) previous = std::exchange(previous->previous, nullptr);
}

Tensor link_view(const Tensor& output, const Tensor& input, Replay replay, const IntList& arguments, bool is_copy) {
  const ViewLink& source = input.variable().view;
  std::shared_ptr<Variable> base = source.base != nullptr ? source.base : input.shared_variable();
  const graph::Value& whole = base->cell->value;
  if (is_copy && graph::is_dense(whole, graph::row_major_order(whole.rank()))) return output;
  if (base->edge.requires_grad && !is_grad_enabled()) base = variable_of(base->cell);
  const uint64_t version = base->cell->version;
  auto step = std::allocate_shared<ViewStep>(SlabAllocator<ViewStep>(), source.step, replay, arguments, is_copy);
  output.variable().view = {std::move(base), std::move(step), version};
  return output;
}

Tensor without_history(const Tensor& tensor) {
  const Variable& source = tensor.variable();
  std::shared_ptr<Variable> variable = variable_of(source.cell);
  if (source.view.base != nullptr) {
    variable->view = {variable_of(source.view.base->cell), source.view.step, source.view.version};
  }
  return Tensor(std::move(variable));
}

void unlink_view(const Tensor& tensor) {
  if (!is_view(tensor)) return;
  Variable& variable = tensor.variable();
  // Detached copies of the view keep the old cell, and go on following the base.
  variable.cell = wrap(variable.cell->value).variable().cell;
  variable.view = {};
}

void refresh_view(const std::shared_ptr<Variable>& view) {
  ViewLink& link = view->view;
  positions_of(link);
  const GradModeGuard recording(true);
  const Tensor again = replay_steps(Tensor(link.base), link);
  view->cell->value = value_of(again);
  link.version = link.base->cell->version;
  move_in_graph(Tensor(view), again.variable().edge);
}

Tensor base_with(const Tensor& view, const Tensor& values) {
  const ViewLink& link = view.variable().view;
  const Tensor base(link.base), positions = positions_of(link);
  const graph::Value& places = value_of(positions);
  for (size_t d = 0; d < places.rank(); ++d) {
    check(places.shape[d] <= 1 || places.strides[d] != 0 || positions.numel() == 0,
          "this tensor is an expanded view, in which several elements are one; clone() it before writing to it");
  }
  const Tensor changed = reshape(index_put(flatten(base), {flatten(positions)}, flatten(values)), base.shape());
  return snapshot(changed);
}

}  // namespace everygrad::autograd
