// A view follows its base, as in PyTorch, although values are immutable. It keeps the steps that made it, and takes
// them again when it is next used after a write to the base. A write to a view becomes a write to its base.
#pragma once

#include <memory>

#include "autograd/variable.h"

namespace everygrad::autograd {

/// Makes a view of `input` again, from the arguments of a step.
using Replay = Tensor (*)(const Tensor& input, const IntList& arguments);

struct ViewStep {
  ViewStep(std::shared_ptr<ViewStep> earlier, Replay function, const IntList& given, bool is_copy);
  ViewStep(const ViewStep&) = delete;
  ViewStep& operator=(const ViewStep&) = delete;
  /// Frees a chain of any length without recursion.
  ~ViewStep();

  std::shared_ptr<ViewStep> previous;
  Replay replay;
  IntList arguments;
  /// Whether this step, or an earlier one, is a reshape that had to copy.
  bool has_copied;
};

inline bool is_view(const Tensor& tensor) { return tensor.variable().view.base != nullptr; }

/// Makes `output`, a new tensor that `replay(input, arguments)` would give, a view, and returns it. A reshape that
/// `is_copy` here stays a tensor of its own if PyTorch's is sure to be a copy too.
Tensor link_view(const Tensor& output, const Tensor& input, Replay replay, const IntList& arguments,
                 bool is_copy = false);

/// A tensor that shares the cell of `tensor`, and is a view if that is one, but has no history.
Tensor without_history(const Tensor& tensor);

/// Makes a view a tensor of its own, with its present value.
void unlink_view(const Tensor& tensor);

/// Gives a view whose base has been written to its new value and history.
void refresh_view(const std::shared_ptr<Variable>& view);

/// The values of the base of `view`, with `values` in the places that the view shows.
Tensor base_with(const Tensor& view, const Tensor& values);

}  // namespace everygrad::autograd
