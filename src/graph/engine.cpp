#include "graph/engine.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "base/check.h"
#include "base/clock.h"

namespace everygrad::graph {
namespace {

/// The engine flushes by itself when this many nodes are pending, or when more than this many bytes have been uploaded
/// since the last flush. A flush in mid-step must store all that is still referenced, so from a backward pass on, the
/// limit is above the size of a large language model's step.
constexpr int64_t kMaxWaitingNodes = 16384, kMaxStepNodes = 131072;
constexpr uint64_t kMaxUploadedBytes = uint64_t{256} << 20;
constexpr size_t kMaxInFlight = 2;

/// The list is never destroyed, since a static tensor may keep its engine open after other statics are gone.
std::vector<Engine*>& open_engines() {
  static auto* engines = new std::vector<Engine*>;
  return *engines;
}

backend::Traits restrict(backend::Traits traits, uint64_t memory_budget, const Restrictions& restrictions) {
  if (memory_budget != 0) traits.memory = memory_budget;
  traits.max_buffer_bytes = std::min(traits.max_buffer_bytes, restrictions.max_buffer_bytes);
  if (restrictions.loop_only) {
    traits.gemm = traits.rows = traits.scatter = false;
    traits.max_attention_size = 0;
  }
  return traits;
}

Future<> read_and_validate(Future<std::vector<std::byte>> reading, std::function<void(int32_t)> validate) {
  const std::vector<std::byte> bytes = co_await reading;
  int32_t status = 0;
  std::memcpy(&status, bytes.data(), sizeof status);
  validate(status);
}

Future<> fail_on_nan(Future<std::vector<std::byte>> reading, DType dtype, std::string call) {
  const std::vector<std::byte> bytes = co_await reading;
  for (size_t i = 0; i < bytes.size() / element_size(dtype); ++i) {
    if (std::isnan(load_element(dtype, bytes, i))) throw Error(ErrorKind::invalid_argument, call + ": produced NaN");
  }
}

bool has_node(const Output& output) { return output.node != nullptr; }

/// Takes a node out of its operation's list of outputs.
void leave_siblings(Node& node) {
  if (!node.outputs) return;
  std::ranges::find(*node.outputs, &node, &Output::node)->node = nullptr;
  node.outputs.reset();
}

/// Turns a pending node into a copy of `old`.
void revert(Node& node, Node* old) {
  leave_siblings(node);
  node.inputs = {NodeRef(old)};
  node.operation = {.dims = node.size};
  node.operation.operands.emplace_back().strides = 1;
}

}  // namespace

EngineRef::EngineRef(Engine& engine) : engine_(&engine) {
  if (engine.nodes_++ == 0) engine.kept_open_ = engine.shared_from_this();
}

EngineRef::~EngineRef() {
  if (--engine_->nodes_ == 0) engine_->kept_open_.reset();
}

NodeRef::~NodeRef() {
  if (node_ == nullptr || --node_->references > 0) return;
  // Nodes to be deleted are chained through `next`, which they no longer need.
  Node* dead = nullptr;
  const auto queue_for_deletion = [&](Node* node) {
    if (node->pending) node->engine->unlink(*node);
    node->next = std::exchange(dead, node);
  };
  queue_for_deletion(node_);
  while (dead != nullptr) {
    const std::unique_ptr<Node> node(std::exchange(dead, dead->next));
    for (NodeRef& input : node->inputs) {
      Node* released = std::exchange(input.node_, nullptr);
      if (released != nullptr && --released->references == 0) queue_for_deletion(released);
    }
  }
}

/// Collects the pending nodes that run together, and describes them as a trace.
class Engine::Batch {
 public:
  /// Takes `target` and the pending nodes that it needs. With no target, it takes every node that is not set aside,
  /// from `last` backwards.
  Batch(Node* last, Node* target) {
    if (target != nullptr) select(*target);
    // A node comes after its inputs in the list, so one backward pass finds them all.
    std::vector<Node*> operations;
    for (Node* node = target != nullptr ? target : last; node != nullptr; node = node->previous) {
      if (target == nullptr && !node->set_aside) select(*node);
      if (!std::exchange(node->selected, false)) continue;
      operations.push_back(node);
      use_inputs(*node);
      --unvisited_;
      if (target != nullptr && unvisited_ == 0) break;
    }
    inputs = nodes.size();
    nodes.reserve(inputs + operations.size());
    trace.entries.reserve(inputs + operations.size());
    for (Node* node : nodes) trace.add(describe(*node));
    std::ranges::reverse(operations);
    for (Node* node : operations) add_operation(*node);
  }

  /// One for each entry of the trace. It is null for an output that no node waits for.
  std::vector<Node*> nodes;
  /// How many nodes, at the front, are already computed.
  size_t inputs = 0;
  plan::Trace trace;

 private:
  /// Marks the operation of a pending node as needed. Of several outputs, the earliest in the list carries the mark.
  void select(Node& node) {
    Node& first = node.outputs ? *std::ranges::find_if(*node.outputs, has_node)->node : node;
    if (!std::exchange(first.selected, true)) ++unvisited_;
  }

  /// Counts the references that `node` and its siblings hold, and adds their inputs to the batch.
  void use_inputs(const Node& node) {
    const int holders = node.outputs ? static_cast<int>(std::ranges::count_if(*node.outputs, has_node)) : 1;
    for (const NodeRef& input : node.inputs) {
      if (!input) continue;
      if (input->pending) {
        select(*input);
      } else if (input->uses == 0) {
        nodes.push_back(input.get());
      }
      input->uses += holders;
    }
  }

  /// The entry for `node`, as the next one of the trace, without its inputs.
  plan::Entry describe(Node& node) const {
    node.entry = static_cast<int>(trace.entries.size());
    const bool is_held_outside = node.references > std::exchange(node.uses, 0);
    return {.operation = node.pending ? &node.operation : nullptr,
            .dtype = node.dtype,
            .size = node.size,
            .quantization = node.quantization,
            .live = is_held_outside || node.validate != nullptr || node.buffer.is_borrowed(),
            .state = node.replaces != 0,
            .caller = node.caller};
  }

  /// Adds an entry for each output of the operation of `node`.
  void add_operation(Node& node) {
    const Output only{&node, node.dtype, node.size};
    const std::span<const Output> outputs = node.outputs ? std::span<const Output>(*node.outputs) : std::span(&only, 1);
    int output_index = 0;
    for (const auto& [output, dtype, size] : outputs) {
      plan::Entry entry =
          output != nullptr
              ? describe(*output)
              : plan::Entry{.operation = &node.operation, .dtype = dtype, .size = size, .caller = node.caller};
      entry.output_index = output_index++;
      if (entry.starts_operation()) {
        for (const NodeRef& input : node.inputs) entry.inputs.emplace_back() = input ? input->entry : backend::kNone;
      }
      trace.add(std::move(entry));
      nodes.push_back(output);
    }
  }

  /// How many selected operations the backward pass has yet to reach.
  int64_t unvisited_ = 0;
};

Engine::Engine(std::unique_ptr<backend::Backend> backend, uint64_t memory_budget, const Restrictions& restrictions)
    : backend_(std::move(backend)),
      traits_(restrict(backend_->traits(), memory_budget, restrictions)),
      pool_(*backend_, traits_),
      planner_(*backend_, traits_, !restrictions.unfused) {
  open_engines().push_back(this);
}

Engine::~Engine() { std::erase(open_engines(), this); }

std::vector<std::shared_ptr<Engine>> Engine::all() {
  std::vector<std::shared_ptr<Engine>> engines;
  for (Engine* engine : open_engines()) engines.push_back(engine->shared_from_this());
  return engines;
}

bool Engine::wait_for_any() {
  return std::ranges::any_of(all(), [](const std::shared_ptr<Engine>& engine) { return engine->backend().wait(); });
}

MemoryStats Engine::memory() const {
  MemoryStats stats = pool_.stats();
  stats.plans_built = planner_.built();
  stats.plans_reused = planner_.reused();
  return stats;
}

NodeRef Engine::make(DType dtype, int64_t size) {
  NodeRef node(new Node(*this));
  node->dtype = dtype;
  node->size = size;
  node->serial = ++serial_;
  if (!is_floating(dtype)) {
    const DTypeInfo& info = dtype_info(dtype);
    node->range = {static_cast<int64_t>(info.lowest), static_cast<int64_t>(info.highest)};
  }
  return node;
}

void Engine::flush_if_full() {
  if (waiting_ >= (runs_together_ ? kMaxStepNodes : kMaxWaitingNodes)) flush();
}

void Engine::record(const NodeRef& node) {
  if (node->size == 0) {
    node->inputs.clear();
    return;
  }
  flush_if_full();
  link(*node);
  if (debug_mode) check_for_nan(node);
}

void Engine::record(const plan::Operation& operation, const plan::InputList<NodeRef>& inputs,
                    std::span<const NodeRef> outputs) {
  // Nothing may run until all siblings are in the list.
  flush_if_full();
  const auto siblings = std::make_shared<std::vector<Output>>();
  siblings->reserve(outputs.size());
  for (const NodeRef& node : outputs) {
    node->operation = operation;
    node->inputs = inputs;
    node->outputs = siblings;
    siblings->push_back({node.get(), node->dtype, node->size});
    link(*node);
  }
  if (!debug_mode) return;
  for (const NodeRef& node : outputs) check_for_nan(node);
}

void Engine::link(Node& node) {
  node.pending = true;
  node.caller = Call::caller();
  node.previous = std::exchange(last_, &node);
  if (node.previous != nullptr) node.previous->next = &node;
  ++waiting_;
}

void Engine::unlink(Node& node) {
  if (node.next != nullptr) {
    node.next->previous = node.previous;
  } else {
    last_ = node.previous;
  }
  if (node.previous != nullptr) node.previous->next = node.next;
  node.pending = false;
  leave_siblings(node);
  if (!node.set_aside) --waiting_;
  if (waiting_ == 0) runs_together_ = false;
}

void Engine::check_for_nan(const NodeRef& node) {
  run(node.get());
  if (!is_floating(node->dtype)) return;
  const char* call = Call::current() != nullptr ? Call::current() : "an op";
  Future<std::vector<std::byte>> reading = queue_.read(*node->buffer.get(), node->dtype, node->size);
  const auto status = AsyncStatus::of(fail_on_nan(std::move(reading), node->dtype, call));
  while (!status->settled() && wait_for_any()) {
  }
  if (status->failed()) status->outcome().get();
  node->deferred_errors.add(status);
}

NodeRef Engine::upload(DType dtype, std::span<const std::byte> elements) {
  NodeRef node = make(dtype, static_cast<int64_t>(elements.size() / element_size(dtype)));
  if (node->size == 0) return node;
  if (uploaded_bytes_ > kMaxUploadedBytes) flush();
  node->buffer = pool_.take(traits_.bytes(dtype, node->size));
  queue_.write(*node->buffer.get(), dtype, elements);
  uploaded_bytes_ += elements.size();
  return node;
}

NodeRef Engine::upload(DType dtype, int64_t size, Future<std::vector<std::byte>> elements) {
  if (elements.ready()) return upload(dtype, elements.get());
  NodeRef node = make(dtype, size);
  node->buffer = pool_.take(traits_.bytes(dtype, size));
  node->deferred_errors.add(track(queue_.write(*node->buffer.get(), dtype, std::move(elements))));
  return node;
}

Future<std::vector<std::byte>> Engine::read(NodeRef node, int64_t count) {
  if (count == 0) co_return {};
  if (node->pending && runs_together_) flush();
  if (node->pending) run(node.get());
  const DType stored = node->is_quantized() ? DType::int32 : node->dtype;
  Future<std::vector<std::byte>> reading = queue_.read(*node->buffer.get(), stored, count);
  Future<> errors = node->deferred_errors.outcome();
  const std::shared_ptr<Engine> stays_open = shared_from_this();
  node = {};  // The backend runs calls in order, so later work may already reuse or overwrite the buffer.
  co_await errors;
  co_return co_await reading;
}

size_t Engine::unfinished() {
  while (!in_flight_.empty() && in_flight_.front()->settled()) in_flight_.pop_front();
  return in_flight_.size();
}

std::shared_ptr<AsyncStatus> Engine::track(Future<> work) {
  return in_flight_.emplace_back(AsyncStatus::of(std::move(work)));
}

Future<> Engine::catch_up(size_t runs) {
  const std::shared_ptr<Engine> stays_open = shared_from_this();
  const std::vector<std::shared_ptr<AsyncStatus>> awaited(
      in_flight_.begin(), in_flight_.end() - static_cast<ptrdiff_t>(std::min(runs, in_flight_.size())));
  unfinished();
  for (const std::shared_ptr<AsyncStatus>& run : awaited) co_await run->outcome();
}

void Engine::run(Node* target) {
  if (target == nullptr) {
    uploaded_bytes_ = 0;
    runs_together_ = false;
    if (waiting_ == 0) return;
  }
  // Where the host can block, it waits here so that it does not run far ahead of the device.
  while (unfinished() >= kMaxInFlight && wait_for_any()) {
  }
  if (target != nullptr && !target->pending) return;
  const Batch batch(last_, target);
  try {
    execute(batch);
  } catch (const std::bad_alloc&) {
    recover(batch);
    fail(ErrorKind::out_of_memory, "out of memory: no working memory is left, with ", format_bytes(pool_.stats().bytes),
         " in tensors");
  } catch (const Error&) {
    recover(batch);
    throw;
  }
}

void Engine::execute(const Batch& batch) {
  const std::shared_ptr<Recording> profile = recording.lock();
  const double asked = profile ? now() : 0;
  const uint64_t built = planner_.built();
  const plan::Plan& plan = planner_.plan(batch.trace);
  std::vector<PooledBuffer> reserved(plan.slots.bytes.size());
  std::vector<backend::Buffer*> buffers(reserved.size());
  // Every buffer is reserved before the first kernel starts, so running out of memory changes nothing.
  for (size_t slot = 0; slot < reserved.size(); ++slot) {
    if (slot >= batch.inputs) reserved[slot] = pool_.take(plan.slots.bytes[slot]);
    buffers[slot] = slot < batch.inputs ? batch.nodes[slot]->buffer.get() : reserved[slot].get();
  }
  std::shared_ptr<backend::Timings> timings;
  if (profile) {
    timings = std::make_shared<backend::Timings>();
    profile->runs.push_back(
        {asked, now(), built == planner_.built(), plan.works, plan::name_kernels(plan.works, batch.trace), timings});
  }
  const std::shared_ptr<AsyncStatus> outcome = track(queue_.run(plan.executable, buffers, batch.trace.params, timings));

  std::vector<NodeRef> results;
  for (size_t i = batch.inputs; i < batch.nodes.size(); ++i) {
    if (batch.nodes[i] == nullptr) continue;
    Node& node = *batch.nodes[i];
    for (const NodeRef& input : node.inputs) {
      if (input && !input->deferred_errors.empty()) node.deferred_errors.add(input->deferred_errors);
    }
    if (!batch.trace.entries[i].live) continue;
    const auto slot = static_cast<size_t>(plan.slots.of_array[i]);
    node.buffer = std::move(slot < batch.inputs ? batch.nodes[slot]->buffer : reserved[slot]);
    node.deferred_errors.add(outcome);
    if (node.validate) {
      Future<std::vector<std::byte>> status = queue_.read(*node.buffer.get(), node.dtype, 1);
      node.deferred_errors.add(AsyncStatus::of(read_and_validate(std::move(status), std::exchange(node.validate, {}))));
    }
    results.emplace_back(&node);
  }
  // This comes last, since clearing the inputs frees the nodes that are not results.
  for (const NodeRef& node : results) {
    unlink(*node);
    node->inputs.clear();
    node->replaces = 0;
  }
}

// Cleans up after a batch could not start. Its nodes stay pending, so nothing is lost, but they are set aside: only a
// read tries them again. Training state that depends on them goes back to its old value, or no later step could run.
void Engine::recover(const Batch& batch) {
  std::vector<NodeRef> pending;
  std::map<uint64_t, NodeRef> by_serial;
  for (Node* node = last_; node != nullptr; node = node->previous) {
    pending.emplace_back(node);
    for (const NodeRef& input : node->inputs) {
      if (input) by_serial[input->serial] = input;
    }
  }
  const auto set_aside = [&](Node& node) {
    if (!node.set_aside) --waiting_;
    node.set_aside = true;
  };
  for (size_t i = batch.inputs; i < batch.nodes.size(); ++i) {
    if (batch.nodes[i] != nullptr) set_aside(*batch.nodes[i]);
  }
  std::ranges::reverse(pending);
  for (const NodeRef& node : pending) {
    const auto failed = [](const NodeRef& input) { return input && input->pending && input->set_aside; };
    if (std::ranges::any_of(node->inputs, failed)) set_aside(*node);
    const auto old = by_serial.find(node->replaces);
    if (node->set_aside && old != by_serial.end()) revert(*node, old->second.get());
  }
}

}  // namespace everygrad::graph

namespace everygrad {

void detail::block_until(const bool& done) {
  while (!done) {
    if (!graph::Engine::wait_for_any()) {
      fail(ErrorKind::device,
           "this host cannot block until the device is done: use read() with co_await or a callback");
    }
  }
}

}  // namespace everygrad
