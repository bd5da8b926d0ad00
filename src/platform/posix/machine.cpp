#include "platform/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "platform/posix/cgroups.h"

namespace everygrad::platform {

int usable_cores() {
  auto cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  // The quota is rounded down. Otherwise threads that spin would use it up, and the kernel would pause all of them.
  const std::optional<double> quota = cpu_quota();
  if (quota && *quota < cores) cores = static_cast<int>(*quota);
#endif
  return std::max(cores, 1);
}

uint64_t physical_memory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  if (pages <= 0) return UINT64_MAX;
  return static_cast<uint64_t>(pages) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

uint64_t usable_memory() {
  uint64_t bytes = physical_memory();
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<uint64_t>(bytes, limit.rlim_cur);
  const std::optional<double> quota = memory_quota();
  return quota && *quota < static_cast<double>(bytes) ? static_cast<uint64_t>(*quota) : bytes;
}

}  // namespace everygrad::platform
