// Linux limits the CPU time and the memory of a container through control groups (cgroups). The groups form a tree,
// which is mounted as a file system with a folder for each group.
#pragma once

#include <optional>
#include <string>

namespace everygrad::platform {

/// The smallest CPU quota, in cores, of the process's cgroup and its ancestors. Reads both cgroup v1 and v2.
/// `root` is prepended to every path, such as /proc/self/cgroup, so that tests can supply their own files.
std::optional<double> cpu_quota(const std::string& root = "");
/// The same for the limit on memory, in bytes.
std::optional<double> memory_quota(const std::string& root = "");

}  // namespace everygrad::platform
