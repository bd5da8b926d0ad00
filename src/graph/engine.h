// Ops look eager to the user, but each one only records a node in its device's engine. The pending nodes run together,
// as one plan: at the end of an optimizer step, on a read, or when there are too many.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph/debug_device.h"
#include "graph/node.h"
#include "graph/queue.h"
#include "graph/recording.h"
#include "plan/planner.h"

namespace everygrad::graph {

/// One open device: its backend, memory, plans and pending nodes.
class Engine : public std::enable_shared_from_this<Engine> {
 public:
  Engine(std::unique_ptr<backend::Backend> backend, uint64_t memory_budget, const Restrictions& restrictions);
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Returns every open engine.
  static std::vector<std::shared_ptr<Engine>> all();
  /// Calls `Backend::wait` on the first device that has work outstanding. Returns false if none has.
  static bool wait_for_any();
  /// See `set_debug_mode`.
  static inline bool debug_mode = false;

  backend::Backend& backend() const { return *backend_; }
  const backend::Traits& traits() const { return traits_; }
  /// As `shared_from_this`, but quicker. The engine must have a node.
  const std::shared_ptr<Engine>& shared() const { return kept_open_; }
  Pool& pool() { return pool_; }
  MemoryStats memory() const;

  /// Makes a node, for the caller to give an operation and pass to `record`. A node of size 0 needs neither.
  NodeRef make(DType dtype, int64_t size);
  /// Adds a node to the pending list, as the only output of its operation.
  void record(const NodeRef& node);
  /// Records one operation with any number of outputs. Those are new nodes from `make`, and none may be empty.
  void record(const plan::Operation& operation, const plan::InputList<NodeRef>& inputs,
              std::span<const NodeRef> outputs);
  NodeRef upload(DType dtype, std::span<const std::byte> elements);
  /// As `upload`, for `size` elements that may arrive later. The device's later work waits for them, but the caller
  /// does not.
  NodeRef upload(DType dtype, int64_t size, Future<std::vector<std::byte>> elements);

  /// Reads the first `count` elements of `node`. If the node is pending, this first runs it and the nodes that it
  /// needs. For a quantized node it reads the buffer's first `count` words.
  Future<std::vector<std::byte>> read(NodeRef node, int64_t count);
  /// Starts every pending node.
  void flush() { run(nullptr); }
  /// Makes the next read start every pending node. After a backward pass, running only the loss would have to store its
  /// activations, and keep them for as long as gradients accumulate.
  void run_together() { runs_together_ = waiting_ > 0; }
  /// Completes when all started work is done.
  Future<> idle() { return catch_up(0); }
  /// Completes when at most `runs` plans are unfinished, or fails with the error of a plan that failed.
  Future<> catch_up(size_t runs);

  /// Why no faster device was chosen.
  std::string reason;
  /// Receives a record of each run, while a profiler is on.
  std::weak_ptr<Recording> recording;

 private:
  friend class EngineRef;
  friend class NodeRef;
  class Batch;

  void flush_if_full();
  void link(Node& node);
  void unlink(Node& node);
  size_t unfinished();
  std::shared_ptr<AsyncStatus> track(Future<> work);
  void run(Node* target);
  void execute(const Batch& batch);
  void recover(const Batch& batch);
  void check_for_nan(const NodeRef& node);

  std::shared_ptr<backend::Backend> backend_;
  Queue queue_{backend_};
  backend::Traits traits_;
  Pool pool_;
  plan::Planner planner_;
  /// The last pending node. The list is in the order of recording, so every node comes after its inputs.
  Node* last_ = nullptr;
  /// The number of pending nodes that are not set aside.
  int64_t waiting_ = 0;
  uint64_t uploaded_bytes_ = 0;
  bool runs_together_ = false;
  uint64_t serial_ = 0;
  /// The number of nodes that exist. While there are any, the engine owns itself.
  int64_t nodes_ = 0;
  std::shared_ptr<Engine> kept_open_;
  /// The work that the device has yet to finish, oldest first.
  std::deque<std::shared_ptr<AsyncStatus>> in_flight_;
};

}  // namespace everygrad::graph
