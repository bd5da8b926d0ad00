#include "platform/machine.h"

#include <algorithm>
#include <thread>

#ifdef __linux__
#include <sched.h>

#include <fstream>
#include <sstream>
#include <vector>
#endif

namespace everygrad::backend {

#ifdef __linux__

namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

bool lists_cpu(const std::string& controllers) { return ("," + controllers + ",").find(",cpu,") != std::string::npos; }

/// A path of mountinfo, where a backslash and three octal digits stand for a space or another separator.
std::string unescape(std::string path) {
  for (size_t at = path.find('\\'); at != std::string::npos && at + 3 < path.size(); at = path.find('\\', at + 1)) {
    const int code = 64 * (path[at + 1] - '0') + 8 * (path[at + 2] - '0') + (path[at + 3] - '0');
    path.replace(at, 4, 1, static_cast<char>(code));
  }
  return path;
}

/// The process's group in the hierarchy of v2, or in that of v1 which controls the CPU. Each line is
/// ID:CONTROLLERS:PATH.
std::optional<std::string> own_group(const std::string& root, bool is_v2) {
  std::ifstream file(root + "/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, path);) {
    if (is_v2 ? controllers.empty() : lists_cpu(controllers)) return path;
  }
  return std::nullopt;
}

/// A group with no quota has "max" in v2, and -1 in v1.
std::optional<double> quota_in(const std::string& folder, bool is_v2) {
  double quota = 0, period = 0;
  if (is_v2) {
    std::ifstream(folder + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

/// The folders of `group` and of the groups above it, in a mount that shows the group `top` at `mount_point`.
std::vector<std::string> folders_down_to(const std::string& group, const std::string& top, std::string mount_point) {
  const std::vector<std::string> names = split(group, '/'), above = split(top, '/');
  auto [rest_of_top, name] = std::ranges::mismatch(above, names);
  if (rest_of_top != above.end() || std::find(name, names.end(), "..") != names.end()) return {};
  std::vector<std::string> folders{std::move(mount_point)};
  for (; name != names.end(); ++name) folders.push_back(folders.back() + "/" + *name);
  return folders;
}

}  // namespace

std::optional<double> cpu_quota(const std::string& root) {
  std::optional<double> smallest;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // ID PARENT DEVICE TOP MOUNT_POINT OPTIONS [TAG...] - TYPE SOURCE TYPE_OPTIONS
    const std::vector<std::string> fields = split(line, ' ');
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    const bool is_v2 = type == "cgroup2";
    if (!is_v2 && !(type == "cgroup" && lists_cpu(fields.back()))) continue;
    const std::optional<std::string> group = own_group(root, is_v2);
    if (!group) continue;
    for (const std::string& folder : folders_down_to(*group, unescape(fields[3]), root + unescape(fields[4]))) {
      const std::optional<double> quota = quota_in(folder, is_v2);
      if (quota && (!smallest || *quota < *smallest)) smallest = quota;
    }
  }
  return smallest;
}

#endif

int usable_cores() {
  auto cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  // The quota is rounded down, since threads that spin would use it up, and the system would then stop them all.
  if (const std::optional<double> quota = cpu_quota(); quota && *quota < cores) cores = static_cast<int>(*quota);
#endif
  return std::max(cores, 1);
}

}  // namespace everygrad::backend
