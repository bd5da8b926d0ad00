#pragma once

#include "everygrad/distributed/mpi.h"

namespace everygrad::cli {

/// This process's place among the processes (ranks) that a launcher such as `mpirun` has started. Without a launcher
/// the process is rank 0 of 1.
class Ranks {
 public:
  /// If there are several ranks, starts MPI and silences all ranks but the first. A program that is not linked with MPI
  /// instead replaces itself with everygrad-mpi, passing on `arguments`, and throws if that program is missing.
  explicit Ranks(char** arguments);

  const train::Group& group() const { return group_; }
  bool is_first() const { return group_.rank == 0; }
  /// The CPU threads to use: the cores divided by the ranks on this machine, or 0 (all cores) for a rank that is alone.
  int threads() const { return threads_; }
  /// Calls `Mpi::broadcast`. With one rank, returns `bytes`.
  std::optional<io::Bytes> broadcast(std::optional<io::Bytes> bytes) const;
  /// Calls `Mpi::share`. With one rank, returns `storage`.
  io::Storage share(const io::Storage& storage) const;

 private:
  std::shared_ptr<distributed::Mpi> mpi_;
  train::Group group_;
  int threads_ = 0;
};

}  // namespace everygrad::cli
