#include "platform/machine.h"

#include <algorithm>
#include <bit>
#include <thread>

#include "platform/windows/api.h"

namespace everygrad::platform {

int usable_cores() {
  DWORD_PTR allowed = 0, all = 0;
  // The masks are 0 for a process that spans several groups of 64 processors.
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) != 0 && allowed != 0) return std::popcount(allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

uint64_t physical_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) != 0 ? status.ullTotalPhys : UINT64_MAX;
}

uint64_t usable_memory() {
  // A container limits its processes through a job.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limits = job.BasicLimitInformation.LimitFlags;
  uint64_t bytes = physical_memory();
  if ((limits & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0) bytes = std::min<uint64_t>(bytes, job.JobMemoryLimit);
  if ((limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0) bytes = std::min<uint64_t>(bytes, job.ProcessMemoryLimit);
  return bytes;
}

}  // namespace everygrad::platform
