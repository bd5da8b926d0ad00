// Tells a trainer which targets counted in a step's loss. While the step runs, each loss function reports its result.
// So do `sum` and division, for a step that reduces its losses by hand.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "autograd/variable.h"

namespace everygrad::ops {

/// The targets that a loss function was given, and the arguments that say which of them it ignored.
struct LossTargets {
  Tensor target;
  /// For class indices, the index that is ignored.
  std::optional<int64_t> ignore_index = {};
  /// For class indices, a weight for each class. Otherwise it broadcasts to the losses. A target whose weight is zero
  /// does not count.
  Tensor weight = {};

  /// Returns a bool mask of the `targets` that count, or an undefined tensor if all do. `targets` is `target` in any
  /// shape.
  Tensor counted_among(const Tensor& targets) const;
};

/// One loss: unreduced, summed or averaged.
struct LossTerm {
  /// Ordered by how much each form says about combining batches, least first.
  enum class Form : uint8_t { each, sum, mean };

  Form form;
  graph::NodeRef result;
  /// The divisor of a mean. For the other forms, the divisor that a mean would have.
  Operand divisor;
  LossTargets targets;
};

/// Whether two tensors are views of the same elements, in any shape.
bool is_same_elements(const Tensor& a, const Tensor& b);

/// Collects the terms that are reported while it lives.
class LossWatch {
 public:
  LossWatch();
  LossWatch(const LossWatch&) = delete;
  LossWatch& operator=(const LossWatch&) = delete;
  ~LossWatch();

  /// The innermost watch, or null if there is none.
  static inline LossWatch* active = nullptr;

  void add(LossTerm term) { terms_.push_back(std::move(term)); }
  /// Adds a term if `total` is the full sum of a tensor that was computed from unreduced losses.
  void note_sum(const Tensor& total);
  /// Adds a term if `dividend` is a sum of losses.
  void note_quotient(const Tensor& quotient, const Tensor& dividend, const Operand& divisor);

  /// Of the terms that `loss` was computed from, returns the one with the most targets, in its most reduced form. Null
  /// if there is none.
  const LossTerm* main_term(const Tensor& loss) const;
  /// The term that was given `target`, or null.
  const LossTerm* term_with(const Tensor& target) const;

 private:
  LossWatch* previous_;
  std::vector<LossTerm> terms_;
};

}  // namespace everygrad::ops
