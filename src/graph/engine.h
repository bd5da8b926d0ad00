// Eager outside, lazy inside. An op only records a node here. The nodes run together, as one plan, at the end of an
// optimizer step, on a read, or when too many have piled up.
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

  /// Every open engine.
  static std::vector<std::shared_ptr<Engine>> all();
  /// As `Backend::wait`, for whichever device has work outstanding.
  static bool wait_for_any();
  /// See `set_debug_mode`.
  static inline bool debug_mode = false;

  backend::Backend& backend() const { return *backend_; }
  const backend::Traits& traits() const { return traits_; }
  Pool& pool() { return pool_; }
  MemoryStats memory() const;

  /// A node for the caller to describe and `record`. With a size of 0 it is complete as it is.
  NodeRef make(DType dtype, int64_t size);
  void record(const NodeRef& node);
  /// Records one operation with any number of outputs. Those are new nodes from `make`, and none may be empty.
  void record(const plan::Operation& operation, const plan::InputList<NodeRef>& inputs,
              std::span<const NodeRef> outputs);
  NodeRef upload(DType dtype, std::span<const std::byte> elements);
  /// As `upload`, for `size` elements that may arrive later. This device's work then waits for them, but not the
  /// caller.
  NodeRef upload(DType dtype, int64_t size, Future<std::vector<std::byte>> elements);

  /// The first `count` elements of `node`, which is computed first along with all that it needs.
  Future<std::vector<std::byte>> read(NodeRef node, int64_t count);
  /// Starts every pending node.
  void flush() { run(nullptr); }
  /// Makes the next read start every pending node. Running only the loss of a backward pass would have to store its
  /// activations, and keep them for as long as gradients accumulate.
  void run_together() { runs_together_ = waiting_ > 0; }
  /// Ready once all started work is done.
  Future<> idle() { return catch_up(0); }
  /// Ready once at most `runs` plans are unfinished, or with the error of one that failed.
  Future<> catch_up(size_t runs);

  /// Why no faster device was chosen.
  std::string reason;
  /// Where to note each run, while a profiler is on.
  std::weak_ptr<Recording> recording;

 private:
  friend class NodeRef;
  class Batch;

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
  /// The end of the list of pending nodes, which are in the order of their recording and so in an order that can run.
  Node* last_ = nullptr;
  int64_t waiting_ = 0;
  uint64_t uploaded_bytes_ = 0;
  bool runs_together_ = false;
  uint64_t serial_ = 0;
  /// The work that the device has yet to finish, oldest first.
  std::deque<std::shared_ptr<AsyncStatus>> in_flight_;
};

}  // namespace everygrad::graph
