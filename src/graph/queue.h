// Keeps a device's writes, runs and reads in order when one of them has to wait for a pipeline to compile, or for data
// from another device. While no call is waiting, each goes straight to the backend.
#pragma once

#include <deque>

#include "backends/backend.h"

namespace everygrad::graph {

class Queue {
 public:
  using Bytes = std::vector<std::byte>;

  explicit Queue(std::shared_ptr<backend::Backend> backend) : backend_(std::move(backend)) {}

  void write(backend::Buffer& buffer, DType dtype, std::span<const std::byte> elements);
  /// Writes elements that have yet to arrive. Fails if `elements` fails.
  Future<> write(backend::Buffer& buffer, DType dtype, Future<Bytes> elements);
  Future<> run(const std::shared_ptr<backend::Executable>& executable, std::span<backend::Buffer* const> slots,
               std::span<const uint32_t> params, std::shared_ptr<backend::Timings> timings);
  Future<Bytes> read(backend::Buffer& buffer, DType dtype, int64_t count);

 private:
  class Turn;
  struct WaitList {
    /// One for each call that has not yet reached the backend.
    std::deque<Promise<>> turns;
    bool advancing = false;
  };

  size_t waiting() const { return wait_list_->turns.size(); }
  Future<> run_in_turn(std::shared_ptr<backend::Executable> executable, std::vector<backend::Buffer*> slots,
                       std::vector<uint32_t> params, std::shared_ptr<backend::Timings> timings);

  // Waiting calls share ownership of these two, so they may outlive the queue.
  std::shared_ptr<backend::Backend> backend_;
  std::shared_ptr<WaitList> wait_list_ = std::make_shared<WaitList>();
};

}  // namespace everygrad::graph
