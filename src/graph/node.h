#pragma once

#include <array>
#include <functional>
#include <memory>
#include <utility>

#include "base/free_list.h"
#include "graph/deferred_errors.h"
#include "graph/pool.h"
#include "plan/trace.h"

namespace everygrad::graph {

class Engine;
struct Node;

/// A counted reference to a node. The count tells the engine which results anyone can still see.
class NodeRef {
 public:
  NodeRef() = default;
  explicit NodeRef(Node* node);
  NodeRef(const NodeRef& other) : NodeRef(other.node_) {}
  NodeRef(NodeRef&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  NodeRef& operator=(NodeRef other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  /// Frees a chain of any length without recursion.
  ~NodeRef();

  Node* get() const { return node_; }
  Node* operator->() const { return node_; }
  Node& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }

 private:
  Node* node_ = nullptr;
};

/// Integers that are known, without reading them, to lie in [low, high].
struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
};

/// An immutable flat array: pending, with the operation that will compute it, or computed, with a buffer.
struct Node {
  static void* operator new(size_t /*size*/) { return FreeList<Node>::allocate(1); }
  static void operator delete(void* node) { FreeList<Node>::deallocate(static_cast<Node*>(node), 1); }

  std::shared_ptr<Engine> engine;
  DType dtype = DType::float32;
  int64_t size = 0;
  Range range;
  /// Whether both ends of `range` occur in the array.
  bool range_is_tight = false;
  /// Whether an indexed assignment made it, so that another is likely to follow.
  bool was_assigned = false;

  bool pending = false;
  plan::Operation operation;
  Caller caller{};
  /// The operands' arrays. One past the operation's arity is needed only for its poison.
  std::array<NodeRef, 3> inputs;
  /// For a node that checks others: throws if its one computed integer shows a fault.
  std::function<void(int32_t)> validate;
  /// For the next value of some training state, the serial of the value before it.
  uint64_t replaces = 0;
  /// Whether it once found no memory. It then runs only when something else needs it.
  bool set_aside = false;

  Lease buffer;
  DeferredErrors deferred_errors;

  // The engine's bookkeeping.
  uint64_t serial = 0;
  int references = 0;
  int uses = 0;
  int entry = 0;
  Node* previous = nullptr;
  Node* next = nullptr;
};

inline NodeRef::NodeRef(Node* node) : node_(node) {
  if (node_ != nullptr) ++node_->references;
}

}  // namespace everygrad::graph
