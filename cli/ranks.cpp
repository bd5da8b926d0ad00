#include "ranks.h"

#include <algorithm>
#include <cstdlib>

#include "base/check.h"
#include "platform/machine.h"
#include "platform/process.h"
#include "report.h"

namespace everygrad::cli {
namespace {

/// The variables in which launchers state how many processes they have started. Slurm's is last, since an mpirun may
/// run inside one of its steps. Unlike SLURM_NTASKS, it is set only by srun, and not for a whole batch script.
constexpr const char* kSizeVariables[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE",
                                          "SLURM_STEP_NUM_TASKS"};

int64_t number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : 0;
}

/// The first of those that is set, or null.
const char* size_variable() {
  const auto* found = std::ranges::find_if(kSizeVariables, [](const char* name) { return number_in(name) > 0; });
  return found != std::end(kSizeVariables) ? *found : nullptr;
}

/// MPI takes a while to start, so it is left alone unless a launcher says that there are others.
bool is_one_of_several() {
  const char* variable = size_variable();
  // PMIx states only the rank.
  return variable != nullptr ? number_in(variable) > 1 : std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

#ifdef EVERYGRAD_HAS_MPI

Ranks::Ranks(char** /*arguments*/) {
  if (!is_one_of_several()) return;
  mpi_ = std::make_shared<distributed::Mpi>();
  group_ = mpi_->group();
  // Under another MPI's launcher each process is a group of its own, and all of them would write one file.
  const char* stated = size_variable();
  const char* variable = stated != nullptr ? stated : "PMIX_RANK";
  const int64_t number = number_in(variable);
  check(stated != nullptr ? group_.size == number : group_.rank == number, "the launcher has set ", variable, " to ",
        number, ", but MPI finds rank ", group_.rank, " of ", group_.size,
        "; use the mpirun of the MPI that everygrad was built with, or srun with its --mpi; or to run alone, unset ",
        variable);
  const auto sharing = static_cast<int>(mpi_->local_size());
  if (sharing > 1) threads_ = std::max(platform::usable_cores() / sharing, 1);
  is_quiet = !is_first();
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const {
  return mpi_ ? mpi_->broadcast(std::move(bytes)) : bytes;
}

io::Storage Ranks::share(const io::Storage& storage) const { return mpi_ ? mpi_->share(storage) : storage; }

#else

Ranks::Ranks(char** arguments) {
  if (!is_one_of_several()) return;
  const std::string program = platform::program_folder() / "everygrad-mpi";
  platform::replace_process(program, arguments);
  fail(ErrorKind::io, "under mpirun or srun, everygrad needs ", program, ", which is built where an MPI is found");
}

std::optional<io::Bytes> Ranks::broadcast(std::optional<io::Bytes> bytes) const { return bytes; }
io::Storage Ranks::share(const io::Storage& storage) const { return storage; }

#endif

}  // namespace everygrad::cli
