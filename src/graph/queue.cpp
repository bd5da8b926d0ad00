#include "graph/queue.h"

namespace everygrad::graph {

using backend::Buffer;

/// A place in the queue, with the backend that it leads to. The next turn comes when this one is destroyed.
class Queue::Turn {
 public:
  explicit Turn(const Queue& queue) : backend(queue.backend_), line_(queue.line_) {
    line_->turns.push_back(mine_);
    if (line_->turns.size() == 1) mine_.resolve();
  }

  // In a loop, since each call that takes its turn ends it, and a long line would otherwise overflow the stack.
  ~Turn() {
    line_->turns.pop_front();
    if (std::exchange(line_->advancing, true)) return;
    while (!line_->turns.empty() && !line_->turns.front().future().ready()) Promise<>(line_->turns.front()).resolve();
    line_->advancing = false;
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  Future<> comes() const { return mine_.future(); }

  const std::shared_ptr<backend::Backend> backend;

 private:
  std::shared_ptr<Line> line_;
  Promise<> mine_;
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
  co_await turn.comes();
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
    co_await turn.comes();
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
    co_await turn.comes();
    reading = turn.backend->read(*kept, dtype, count);
  }
  co_return co_await *reading;
}

}  // namespace everygrad::graph
