#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/slab_allocator.h"
#include "graph/deferred_errors.h"
#include "graph/pool.h"
#include "plan/trace.h"

namespace everygrad::graph {

class Engine;
struct Node;

/// A counted reference to a node. The count tells the engine which results are still needed after a run.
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

/// Keeps a node's engine open. Unlike a shared_ptr, it takes no atomic instruction.
class EngineRef {
 public:
  explicit EngineRef(Engine& engine);
  EngineRef(const EngineRef&) = delete;
  EngineRef& operator=(const EngineRef&) = delete;
  ~EngineRef();

  Engine* operator->() const { return engine_; }
  Engine& operator*() const { return *engine_; }
  bool operator==(const EngineRef&) const = default;

 private:
  Engine* engine_;
};

/// Bounds on the integers in an array, inclusive, which the host knows without reading it.
struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
};

/// One output of an operation that has several.
struct Output {
  /// Null once the node is no longer waiting for the operation, as when nothing refers to it. The operation still
  /// writes this output, to a temporary buffer.
  Node* node;
  DType dtype;
  int64_t size;
};

/// An immutable flat array. It is either pending, with the operation that will compute it, or computed, with a buffer.
///
/// An operation with several outputs is one node for each. These siblings all hold the operation and its inputs, and
/// none keeps another alive. They run together.
struct Node {
  explicit Node(Engine& owner) : engine(owner) {}
  static void* operator new(size_t /*size*/) { return SlabAllocator<Node>::allocate(1); }
  static void operator delete(void* node) { SlabAllocator<Node>::deallocate(static_cast<Node*>(node), 1); }

  /// This comes first, so that the engine outlives the buffer.
  EngineRef engine;
  DType dtype = DType::float32;
  /// Whether the buffer holds the elements quantized; see graph/quantized.h.
  backend::Quantization quantization = backend::Quantization::none;
  int64_t size = 0;
  Range range;
  /// Whether both ends of `range` occur in the array.
  bool range_is_tight = false;
  /// Whether an indexed assignment made this node, in which case another one is likely to follow.
  bool was_assigned = false;

  bool pending = false;
  plan::Operation operation;
  Caller caller{};
  /// The array of each operand, or null for a number. Any further inputs only pass on their deferred errors.
  plan::InputList<NodeRef> inputs;
  /// All outputs of the operation, shared by the siblings. Null if this node is the only output.
  std::shared_ptr<std::vector<Output>> outputs;
  /// Set on a node that holds one int32 status. It is called with that status, and throws if it shows an error.
  std::function<void(int32_t)> validate;
  /// If this node is the next value of some training state, the serial of the previous value. Otherwise 0.
  uint64_t replaces = 0;
  /// Whether a run of this node has failed for lack of memory. A flush then skips it, unless another node needs it.
  bool set_aside = false;

  PooledBuffer buffer;
  DeferredErrors deferred_errors;

  // The rest is the engine's bookkeeping.

  /// Counts up from 1, in the order in which the engine made its nodes.
  uint64_t serial = 0;
  int references = 0;
  /// While a batch is collected: whether it needs this node's operation, how many references to this node come from
  /// inside the batch, and the node's position in the trace.
  bool selected = false;
  int uses = 0;
  int entry = 0;
  /// The neighbours in the list of pending nodes.
  Node* previous = nullptr;
  Node* next = nullptr;

  bool is_quantized() const { return quantization != backend::Quantization::none; }
};

inline NodeRef::NodeRef(Node* node) : node_(node) {
  if (node_ != nullptr) ++node_->references;
}

}  // namespace everygrad::graph
