#include "autograd/autocast.h"

#include <map>
#include <memory>
#include <utility>

#include "autograd/function.h"
#include "base/call_depth.h"
#include "base/check.h"
#include "base/dtype.h"
#include "graph/export_tracer.h"
#include "graph/primitives.h"

namespace everygrad {
namespace {

using autograd::Cell;

/// The 16-bit copies that autocast has made, by the cell of their source.
class CopyCache {
 public:
  graph::Value get(const std::shared_ptr<Cell>& cell, DType dtype) {
    if (copies_.size() >= purge_at_) purge();
    // A view that follows its base gets a new node, but keeps its version.
    const std::pair stamp(cell->version, cell->value.node->serial);
    Copy& copy = copies_[cell.get()];
    if (copy.stamp != stamp) copy = {cell, stamp, graph::cast(cell->value, dtype)};
    return copy.value;
  }

  void clear() {
    copies_.clear();
    purge_at_ = 0;
  }

 private:
  struct Copy {
    std::weak_ptr<Cell> source;
    std::pair<uint64_t, uint64_t> stamp;
    graph::Value value;
  };

  /// Drops the copies whose source is gone. It runs whenever the cache has doubled, so it takes constant time a copy.
  void purge() {
    std::erase_if(copies_, [](const auto& entry) { return entry.second.source.expired(); });
    purge_at_ = 2 * copies_.size() + 1;
  }

  std::map<const Cell*, Copy> copies_;
  size_t purge_at_ = 0;
};

/// The cache is never destroyed, since its values may outlive the other statics that they need.
CopyCache& copy_cache() {
  static auto* cache = new CopyCache;
  return *cache;
}

std::optional<DType> autocast_dtype;
/// The `call_depth` at which ops count as the user's.
int user_depth = 0;

}  // namespace

std::optional<DType> get_autocast_dtype() { return autocast_dtype; }

void set_autocast_dtype(std::optional<DType> dtype) {
  if (dtype) check(is_half(*dtype), "autocast: the dtype must be float16 or bfloat16, not ", *dtype);
  if (dtype != autocast_dtype) copy_cache().clear();
  autocast_dtype = dtype;
}

namespace autograd {

std::optional<DType> active_autocast_dtype() { return call_depth() == user_depth ? autocast_dtype : std::nullopt; }

AutocastRegion::AutocastRegion(std::optional<DType> dtype)
    : guard_(dtype), previous_depth_(std::exchange(user_depth, call_depth())) {}

AutocastRegion::~AutocastRegion() { user_depth = previous_depth_; }

Tensor to_autocast_dtype(const Tensor& tensor) {
  const DType dtype = autocast_dtype.value_or(tensor.dtype());
  if (tensor.dtype() == dtype) return tensor;
  // An export traces several passes, and must see the conversion in each.
  const bool is_traced = graph::ExportTracer::active != nullptr;
  const Tensor copy =
      wrap(is_traced ? graph::cast(value_of(tensor), dtype) : copy_cache().get(tensor.variable().cell, dtype));
  return record(copy, {tensor}, {}, [](const Context& c) { return Tensors{c.grad}; });
}

}  // namespace autograd
}  // namespace everygrad
