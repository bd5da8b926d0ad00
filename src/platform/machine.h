// How many threads this process can keep busy.
#pragma once

#include <optional>
#include <string>

namespace everygrad::backend {

/// The cores that the process may run on, or its quota of CPU time if that is less. At least 1.
int usable_cores();

#ifdef __linux__
/// The smallest quota, in cores, of the process's control group and of the groups above it. It reads cgroup v1 and v2.
/// `root` goes before every path, such as /proc/self/cgroup.
std::optional<double> cpu_quota(const std::string& root = "");
#endif

}  // namespace everygrad::backend
