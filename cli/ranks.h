// This process among those that `mpirun` has started; or alone, as rank 0 of 1.
#pragma once

#include "everygrad/distributed/mpi.h"

namespace everygrad::cli {

class Ranks {
 public:
  /// With several, it silences all but the first. A program with no MPI then becomes everygrad-mpi, with the same
  /// arguments, or throws.
  explicit Ranks(char** arguments);

  const train::Group& group() const { return group_; }
  bool is_first() const { return group_.rank == 0; }
  /// This process's share of the machine's cores, or 0 for all.
  int threads() const { return threads_; }
  /// These two are those of `Mpi`.
  std::optional<io::Bytes> broadcast(std::optional<io::Bytes> bytes) const;
  io::Storage share(const io::Storage& storage) const;

 private:
  std::shared_ptr<distributed::Mpi> mpi_;
  train::Group group_;
  int threads_ = 0;
};

}  // namespace everygrad::cli
