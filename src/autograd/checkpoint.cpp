// Activation checkpointing. A checkpoint's function is recorded like any other code, so every kind of backward pass
// works through it. Only the values that its ops save are dropped. When backward first needs one, the function is
// rerun, and saves the same values in the same order. During the rerun, each tensor that the function captures has the
// value that it had in the first run.
#include "autograd/checkpoint.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "autograd/autocast.h"
#include "base/check.h"
#include "everygrad/autograd.h"
#include "everygrad/random.h"

namespace everygrad {
namespace {

using namespace autograd;

/// Sets a variable, and restores it on destruction.
template <class T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, std::move(value))) {}
  ~Override() { variable_ = std::move(previous_); }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  T& variable_;
  T previous_;
};

Tensors snapshots(Tensors tensors) {
  std::ranges::transform(tensors, tensors.begin(), snapshot);
  return tensors;
}

class Checkpoint;
Checkpoint* innermost = nullptr;
bool recomputing = false;

class Checkpoint : public std::enable_shared_from_this<Checkpoint> {
 public:
  Checkpoint(CheckpointFunction body, const Tensors& inputs) : body_(std::move(body)), inputs_(snapshots(inputs)) {}

  Tensors run_first(const Tensors& inputs) {
    Tensors outputs = run(inputs);
    ended_at_ = next_version();
    return outputs;
  }

  /// Records that the function uses a tensor, and tells the enclosing checkpoints.
  void note_use(const std::shared_ptr<Variable>& variable) {
    const std::shared_ptr<Cell>& cell = variable->cell;
    if (!is_rerun_ && cell->version < begun_at_) {
      cells_.try_emplace(cell.get(), cell, *cell);
      edges_.try_emplace(variable.get(), variable, variable->edge);
    } else if (is_rerun_ && cell->version < repeated_at_ && !cells_.contains(cell.get())) {
      // The first run may have made a tensor and kept it, as a cache does.
      check(cell->version > begun_at_ && cell->version < ended_at_,
            "the function of a checkpoint used another tensor when it was called again; pass a tensor that is "
            "replaced before backward as an argument");
      cells_.try_emplace(cell.get(), cell, *cell);
      present_cells_.emplace_back(cell, *cell);
    }
    if (outer_ != nullptr) outer_->note_use(variable);
  }

  bool replay_flag(const void* owner, bool flag) {
    if (is_rerun_) {
      const bool is_known = next_flag_ < flags_.size() && flags_[next_flag_].first == owner;
      return is_known ? flags_[next_flag_++].second : flag;
    }
    const bool value = outer_ != nullptr ? outer_->replay_flag(owner, flag) : flag;
    flags_.emplace_back(owner, value);
    return value;
  }

  void drop_value(Function::Saved& saved) {
    graph::Value& value = saved.tensor.variable().cell->value;
    if (is_rerun_) return values_.push_back(value);
    saved.recompute = [self = shared_from_this(), number = count_++, shape = value.shape] {
      return self->recompute_value(number, shape);
    };
    value = {};
  }

 private:
  /// While this object lives, the tensors that the function captures are as they were in the first run.
  class Rewind {
   public:
    explicit Rewind(Checkpoint& owner) : owner_(owner) {
      for (const auto& [address, first] : owner.cells_) {
        if (const auto cell = first.first.lock())
          owner.present_cells_.emplace_back(cell, std::exchange(*cell, first.second));
      }
      for (const auto& [address, first] : owner.edges_) {
        if (const auto variable = first.first.lock())
          edges_.emplace_back(variable, std::exchange(variable->edge, first.second));
      }
    }
    ~Rewind() {
      for (auto& [cell, present] : owner_.present_cells_) *cell = std::move(present);
      for (auto& [variable, present] : edges_) variable->edge = std::move(present);
      owner_.present_cells_.clear();
    }
    Rewind(const Rewind&) = delete;
    Rewind& operator=(const Rewind&) = delete;

   private:
    Checkpoint& owner_;
    std::vector<std::pair<std::shared_ptr<Variable>, Edge>> edges_;
  };

  Tensors run(const Tensors& inputs) {
    // A rerun is independent of any checkpoint that is running at the time.
    const Override outer(outer_, is_rerun_ ? nullptr : innermost), active(innermost, this);
    const Override running(checkpoint_is_running, true);
    return body_(inputs);
  }

  /// Returns saved value `number`, after a rerun if need be. The value is moved out, so it lives only as long as its
  /// gradient needs it.
  graph::Value recompute_value(size_t number, const Shape& shape) {
    if (number >= values_.size() || !values_[number].node) {
      const GradModeGuard recording(true);
      const AutocastRegion same_dtypes(autocast_dtype_);
      const Override same_numbers(default_generator(), generator_);
      const Override rerun(is_rerun_, true), again(recomputing, true);
      const Rewind rewind(*this);
      repeated_at_ = next_version();
      next_flag_ = 0;
      values_.clear();
      run(snapshots(inputs_));
    }
    check(values_.size() >= count_ && values_[number].shape == shape,
          "the function of a checkpoint did other ops when it was called again");
    return std::exchange(values_[number], {});
  }

  CheckpointFunction body_;
  Tensors inputs_;
  Generator generator_ = default_generator();
  std::optional<DType> autocast_dtype_ = active_autocast_dtype();
  size_t count_ = 0;
  bool is_rerun_ = false;
  std::vector<graph::Value> values_;

  Checkpoint* outer_ = nullptr;
  /// The version counter at the start and end of the first run, and at the start of the latest rerun. Comparing a
  /// cell's version with these tells when it was written.
  uint64_t begun_at_ = next_version(), ended_at_ = 0, repeated_at_ = 0;
  /// The captured cells and edges, as they were in the first run. The references are weak, since strong ones could form
  /// a cycle through this checkpoint.
  std::map<const Cell*, std::pair<std::weak_ptr<Cell>, Cell>> cells_;
  std::map<const Variable*, std::pair<std::weak_ptr<Variable>, Edge>> edges_;
  /// The current contents of those cells, to restore after the rerun.
  std::vector<std::pair<std::shared_ptr<Cell>, Cell>> present_cells_;
  std::vector<std::pair<const void*, bool>> flags_;
  size_t next_flag_ = 0;
};

}  // namespace

void autograd::drop_if_checkpointed(Function::Saved& saved) {
  if (innermost != nullptr) innermost->drop_value(saved);
}

void autograd::note_use_in_checkpoints(const std::shared_ptr<Variable>& variable) { innermost->note_use(variable); }

bool autograd::as_in_first_run(const void* owner, bool flag) {
  return innermost != nullptr ? innermost->replay_flag(owner, flag) : flag;
}

bool autograd::is_recomputing() { return recomputing; }

Tensors checkpoint(const CheckpointFunction& function, const TensorList& inputs) {
  check(function != nullptr, "checkpoint: there is no function");
  return std::make_shared<Checkpoint>(function, inputs)->run_first(inputs);
}

}  // namespace everygrad
