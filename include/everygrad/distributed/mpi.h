// A process group of the processes that `mpirun` started. Link the optional CMake target everygrad::mpi.
#pragma once

#include "everygrad/train.h"

namespace everygrad::distributed {

/// Keeps MPI initialised for this object's lifetime. If MPI was already initialised, it is left so.
class Mpi {
 public:
  Mpi();
  Mpi(const Mpi&) = delete;
  Mpi& operator=(const Mpi&) = delete;
  /// During exception unwinding, does not wait for the other processes, so that `mpirun` terminates them.
  ~Mpi();

  /// Returns the group to pass to a Trainer, a job or a Coordinator.
  train::Group group() const;
  /// Returns the number of processes on this machine.
  int64_t local_size() const { return local_size_; }
  /// Returns rank 0's `bytes` on every process. All processes must call it.
  std::optional<io::Bytes> broadcast(std::optional<io::Bytes> bytes) const;
  /// Shares rank 0's storage: only rank 0 saves, and what it loads is broadcast. All processes must call it.
  io::Storage share(const io::Storage& storage) const;

 private:
  int rank_ = 0, size_ = 1, local_size_ = 1;
  bool was_initialised_ = false;
};

}  // namespace everygrad::distributed
