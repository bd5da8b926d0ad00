#include "ranks.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/check.h"
#include "inputs.h"
#include "report.h"

namespace everygrad::cli {
namespace {

/// MPI takes a while to start, so it is left alone unless a launcher says that there are others.
bool is_one_of_several() {
  const auto is_above_one = [](const char* name) {
    const char* size = std::getenv(name);
    return size != nullptr && std::string_view(size) != "1";
  };
  return is_above_one("PMI_SIZE") || is_above_one("OMPI_COMM_WORLD_SIZE") || std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

#ifdef EVERYGRAD_HAS_MPI

Ranks::Ranks(char** /*arguments*/) {
  if (!is_one_of_several()) return;
  mpi_ = std::make_shared<distributed::Mpi>();
  group_ = mpi_->group();
  // Each would take itself for the first, and all would write one file.
  check(group_.size > 1 || std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr,
        "this mpirun is not that of the MPI which everygrad was built with");
  const auto sharing = static_cast<int>(mpi_->local_size());
  if (sharing > 1) threads_ = std::max(static_cast<int>(std::thread::hardware_concurrency()) / sharing, 1);
  is_quiet = !is_first();
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const {
  return mpi_ ? mpi_->broadcast(std::move(bytes)) : bytes;
}

io::Storage Ranks::share(const io::Storage& storage) const { return mpi_ ? mpi_->share(storage) : storage; }

#else

Ranks::Ranks(char** arguments) {
  if (!is_one_of_several()) return;
  const std::string program = program_folder() / "everygrad-mpi";
  execv(program.c_str(), arguments);
  fail(ErrorKind::io, "under mpirun, everygrad needs ", program, ", which is built where an MPI is found");
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const { return bytes; }
io::Storage Ranks::share(const io::Storage& storage) const { return storage; }

#endif

}  // namespace everygrad::cli
