#include "graph/queue.h"

namespace everygrad::graph {

using backend::Buffer;

/// One call's place in the queue. It keeps the backend alive. Destroying it starts the next call.
class Queue::Turn {
 public:
  explicit Turn(const Queue& queue) : backend(queue.backend_), wait_list_(queue.wait_list_) {
    wait_list_->turns.push_back(started_);
    if (wait_list_->turns.size() == 1) started_.resolve();
  }

  // Starting a call ends its turn, which runs this destructor again. Only the outermost one advances the queue, in a
  // loop, since recursion would overflow the stack on a long queue.
  ~Turn() {
    wait_list_->turns.pop_front();
    if (std::exchange(wait_list_->advancing, true)) return;
    while (!wait_list_->turns.empty()) {
      const Promise<> next = wait_list_->turns.front();  // A copy, since resolving it may remove it from the list.
      if (next.future().ready()) break;
      next.resolve();
    }
    wait_list_->advancing = false;
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  Future<> started() const { return started_.future(); }

  const std::shared_ptr<backend::Backend> backend;

 private:
  std::shared_ptr<WaitList> wait_list_;
  Promise<> started_;
};

void Queue::write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) {
  if (waiting() == 0) return backend_->write(buffer, dtype, elements);
  const Promise<Bytes> copy;
  copy.resolve(elements.begin(), elements.end());
  static_cast<void>(write(buffer, dtype, copy.future()));
}

Future<> Queue::write(Buffer& buffer, DType dtype, Future<Bytes> elements) {
  const Turn turn(*this);
  const std::shared_ptr<Buffer> kept = buffer.shared_from_this();
  co_await turn.started();
  const Bytes bytes = co_await elements;
  turn.backend->write(*kept, dtype, bytes);
}

Future<> Queue::run(const std::shared_ptr<backend::Executable>& executable, std::span<Buffer* const> slots,
                    std::span<const uint32_t> params, std::shared_ptr<backend::Timings> timings) {
  if (waiting() == 0 && executable->is_ready()) return executable->run(slots, params, std::move(timings));
  return run_in_turn(executable, {slots.begin(), slots.end()}, {params.begin(), params.end()}, std::move(timings));
}

Future<> Queue::run_in_turn(std::shared_ptr<backend::Executable> executable, std::vector<Buffer*> slots,
                            std::vector<uint32_t> params, std::shared_ptr<backend::Timings> timings) {
  std::optional<Future<>> running;
  {
    const Turn turn(*this);
    const std::shared_ptr<backend::Executable> compiled = std::move(executable);  // Freed before its backend.
    std::vector<std::shared_ptr<Buffer>> kept;
    kept.reserve(slots.size());
    for (Buffer* buffer : slots) kept.push_back(buffer->shared_from_this());
    co_await turn.started();
    co_await compiled->prepare();
    running = compiled->run(slots, params, std::move(timings));
  }
  co_await *running;
}

Future<Queue::Bytes> Queue::read(Buffer& buffer, DType dtype, int64_t count) {
  std::optional<Future<Bytes>> reading;
  {
    const Turn turn(*this);
    const std::shared_ptr<Buffer> kept = buffer.shared_from_this();
    co_await turn.started();
    reading = turn.backend->read(*kept, dtype, count);
  }
  co_return co_await *reading;
}

}  // namespace everygrad::graph
