// The processes that `mpirun` has started, as one group. It is the optional CMake target everygrad::mpi.
#pragma once

#include "everygrad/train.h"

namespace everygrad::distributed {

/// MPI is initialised while one lives. If it was before, it is left so.
class Mpi {
 public:
  Mpi();
  Mpi(const Mpi&) = delete;
  Mpi& operator=(const Mpi&) = delete;
  /// After an exception it does not wait for the others, so that `mpirun` ends them.
  ~Mpi();

  /// For a Trainer, a job or a Coordinator.
  train::Group group() const;
  /// How many of the processes share this machine.
  int64_t local_size() const { return local_size_; }
  /// Gives every process what rank 0 has. All must call it.
  std::optional<io::Bytes> broadcast(std::optional<io::Bytes> bytes) const;
  /// Rank 0's storage, for all: only that rank saves, and what it loads goes to each. All must call it.
  io::Storage share(const io::Storage& storage) const;

 private:
  int rank_ = 0, size_ = 1, local_size_ = 1;
  bool was_initialised_ = false;
};

}  // namespace everygrad::distributed
