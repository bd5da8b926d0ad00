// Values are immutable, yet a view must follow writes to its base, as in PyTorch. So a view keeps the steps that made
// it, and replays them when it is next used after such a write. A write to a view becomes a write to its base.
#pragma once

#include <memory>

#include "autograd/variable.h"

namespace everygrad::autograd {

/// Applies one step to `input` again, with the step's arguments.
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

/// Marks `output` as a view of `input`, and returns it. `output` is a new tensor that equals `replay(input,
/// arguments)`. `is_copy` says that the step is a reshape that had to copy. The output then stays independent if
/// PyTorch's reshape is sure to copy too.
Tensor link_view(const Tensor& output, const Tensor& input, Replay replay, const IntList& arguments,
                 bool is_copy = false);

/// Returns a tensor with no history that shares the cell of `tensor`. It is a view if `tensor` is one.
Tensor without_history(const Tensor& tensor);

/// Turns a view into an independent tensor with its current value.
void unlink_view(const Tensor& tensor);

/// Updates the value and history of a view whose base has been written to.
void refresh_view(const std::shared_ptr<Variable>& view);

/// Returns the base of `view`, with `values` in the elements that the view covers.
Tensor base_with(const Tensor& view, const Tensor& values);

}  // namespace everygrad::autograd
