#include "ranks.h"

#include <algorithm>
#include <cstdlib>

#include "base/check.h"
#include "platform/machine.h"
#include "platform/process.h"
#include "report.h"

namespace everygrad::cli {
namespace {

/// The environment variables in which launchers state how many processes they have started. Slurm's variable is last,
/// since mpirun may run inside a Slurm step. Only srun sets it, whereas SLURM_NTASKS is set for a whole batch script.
constexpr const char* kSizeVariables[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE",
                                          "SLURM_STEP_NUM_TASKS"};

int64_t number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : 0;
}

/// The first of `kSizeVariables` that is set, or null.
const char* size_variable() {
  const auto* found = std::ranges::find_if(kSizeVariables, [](const char* name) { return number_in(name) > 0; });
  return found != std::end(kSizeVariables) ? *found : nullptr;
}

/// True if a launcher has started several processes. MPI is slow to start, so it is started only in that case.
bool has_several_ranks() {
  const char* variable = size_variable();
  // PMIx gives the rank, but not the number of processes.
  return variable != nullptr ? number_in(variable) > 1 : std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

#ifdef EVERYGRAD_HAS_MPI

Ranks::Ranks(char** /*arguments*/) {
  if (!has_several_ranks()) return;
  mpi_ = std::make_shared<distributed::Mpi>();
  group_ = mpi_->group();
  // Check that MPI agrees with the launcher. Under the launcher of a different MPI, each process would find itself
  // alone, and all of them would write the same file.
  const char* stated = size_variable();
  const char* variable = stated != nullptr ? stated : "PMIX_RANK";
  const int64_t number = number_in(variable);
  const bool agrees = stated != nullptr ? group_.size == number : group_.rank == number;
  check(agrees, "the launcher has set ", variable, " to ", number, ", but MPI finds rank ", group_.rank, " of ",
        group_.size,
        "; use the mpirun of the MPI that everygrad was built with, or srun with its --mpi; or to run alone, unset ",
        variable);
  const auto local_ranks = static_cast<int>(mpi_->local_size());
  if (local_ranks > 1) threads_ = std::max(platform::usable_cores() / local_ranks, 1);
  is_quiet = !is_first();
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const {
  return mpi_ ? mpi_->broadcast(std::move(bytes)) : bytes;
}

io::Storage Ranks::share(const io::Storage& storage) const { return mpi_ ? mpi_->share(storage) : storage; }

#else

Ranks::Ranks(char** arguments) {
  if (!has_several_ranks()) return;
  const std::string program = (platform::program_folder() / "everygrad-mpi").string();
  platform::replace_process(program, arguments);
  fail(ErrorKind::io, "under mpirun or srun, everygrad needs ", program, ", which is built where an MPI is found");
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const { return bytes; }
io::Storage Ranks::share(const io::Storage& storage) const { return storage; }

#endif

}  // namespace everygrad::cli
