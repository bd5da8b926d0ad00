#include "everygrad/distributed/mpi.h"

#include <mpi.h>

#include <algorithm>

namespace everygrad::distributed {
namespace {

/// MPI counts in ints.
constexpr size_t kMostAtOnce = size_t{1} << 28;

/// Until all have come, a coordinator goes on serving its workers. Only the sum itself blocks.
std::function<bool()> all_reduce(std::span<float> values) {
  MPI_Request arrival = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &arrival);
  return [arrival, values]() mutable {
    int have_come = 0;
    MPI_Test(&arrival, &have_come, MPI_STATUS_IGNORE);
    for (size_t first = 0; have_come != 0 && first < values.size(); first += kMostAtOnce) {
      const auto count = static_cast<int>(std::min(kMostAtOnce, values.size() - first));
      MPI_Allreduce(MPI_IN_PLACE, &values[first], count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
    }
    return have_come != 0;
  };
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine outlives its caller's arguments.
Future<std::optional<io::Bytes>> load_for_all(const Mpi* mpi, io::Storage storage, std::string name) {
  std::optional<io::Bytes> bytes;
  if (storage.load) bytes = co_await storage.load(name);
  co_return mpi->broadcast(std::move(bytes));
}

Future<> save_nothing(const std::string& /*name*/, const io::Bytes& /*bytes*/) { co_return; }

}  // namespace

Mpi::Mpi() {
  int is_initialised = 0, provided = 0;
  MPI_Initialized(&is_initialised);
  was_initialised_ = is_initialised != 0;
  if (!was_initialised_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_size_);
  MPI_Comm_free(&machine);
}

Mpi::~Mpi() {
  if (!was_initialised_ && std::uncaught_exceptions() == 0) MPI_Finalize();
}

train::Group Mpi::group() const { return {rank_, size_, all_reduce}; }

std::optional<io::Bytes> Mpi::broadcast(std::optional<io::Bytes> bytes) const {
  int64_t size = bytes ? std::ssize(*bytes) : -1;
  MPI_Bcast(&size, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);
  if (size < 0) return std::nullopt;
  if (rank_ != 0) bytes.emplace(size);
  for (size_t first = 0; first < bytes->size(); first += kMostAtOnce) {
    MPI_Bcast(&(*bytes)[first], static_cast<int>(std::min(kMostAtOnce, bytes->size() - first)), MPI_BYTE, 0,
              MPI_COMM_WORLD);
  }
  return bytes;
}

io::Storage Mpi::share(const io::Storage& storage) const {
  if (!broadcast(storage.save ? std::optional(io::Bytes()) : std::nullopt)) return {};
  const io::Storage own = rank_ == 0 ? storage : io::Storage();
  return {own.save ? own.save : save_nothing,
          [this, own](const std::string& name) { return load_for_all(this, own, name); }, own.claim};
}

}  // namespace everygrad::distributed
