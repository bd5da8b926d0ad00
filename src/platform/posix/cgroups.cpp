#include "platform/posix/cgroups.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>
#include <vector>

namespace everygrad::platform {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

bool lists(const std::string& controllers, const std::string& controller) {
  return ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
}

/// Decodes a path from mountinfo, which writes a space or another separator as a backslash and three octal digits.
std::string unescape(std::string path) {
  for (size_t at = path.find('\\'); at != std::string::npos && at + 3 < path.size(); at = path.find('\\', at + 1)) {
    const int code = 64 * (path[at + 1] - '0') + 8 * (path[at + 2] - '0') + (path[at + 3] - '0');
    path.replace(at, 4, 1, static_cast<char>(code));
  }
  return path;
}

/// The path of the process's group: in the v2 tree, or in the v1 tree of a controller.
std::optional<std::string> own_group(const std::string& root, const std::string& controller, bool is_v2) {
  // Each line is ID:CONTROLLERS:PATH. The line for v2 lists no controllers.
  std::ifstream file(root + "/proc/self/cgroup");
  std::string id, controllers, path;
  while (std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, path)) {
    if (is_v2 ? controllers.empty() : lists(controllers, controller)) return path;
  }
  return std::nullopt;
}

/// The quota, in cores, of the group in `folder`. The file of a group with no quota holds "max" in v2, and -1 in v1.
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

/// The folders of the groups from `top` down to `group`, given that `top` is mounted at `mount_point`. Empty if `group`
/// is not inside `top`.
std::vector<std::string> folders_down_to(const std::string& group, const std::string& top, std::string mount_point) {
  const std::vector<std::string> group_names = split(group, '/');
  const std::vector<std::string> top_names = split(top, '/');
  auto [rest_of_top, name] = std::ranges::mismatch(top_names, group_names);
  if (rest_of_top != top_names.end()) return {};
  if (std::find(name, group_names.end(), "..") != group_names.end()) return {};
  std::vector<std::string> folders{std::move(mount_point)};
  for (; name != group_names.end(); ++name) folders.push_back(folders.back() + "/" + *name);
  return folders;
}

std::optional<double> memory_in(const std::string& folder, bool is_v2) {
  double bytes = 0;
  std::ifstream(folder + (is_v2 ? "/memory.max" : "/memory.limit_in_bytes")) >> bytes;
  return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

/// The smallest limit that `read` finds in the process's group and its ancestors.
std::optional<double> smallest_limit(const std::string& root, const std::string& controller,
                                     std::optional<double> (*read)(const std::string&, bool)) {
  std::optional<double> smallest;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // ID PARENT DEVICE TOP MOUNT_POINT OPTIONS [TAG...] - TYPE SOURCE TYPE_OPTIONS
    const std::vector<std::string> fields = split(line, ' ');
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    const bool is_v2 = type == "cgroup2";
    if (!is_v2 && !(type == "cgroup" && lists(fields.back(), controller))) continue;
    const std::optional<std::string> group = own_group(root, controller, is_v2);
    if (!group) continue;
    for (const std::string& folder : folders_down_to(*group, unescape(fields[3]), root + unescape(fields[4]))) {
      const std::optional<double> limit = read(folder, is_v2);
      if (limit && (!smallest || *limit < *smallest)) smallest = limit;
    }
  }
  return smallest;
}

}  // namespace

std::optional<double> cpu_quota(const std::string& root) { return smallest_limit(root, "cpu", quota_in); }
std::optional<double> memory_quota(const std::string& root) { return smallest_limit(root, "memory", memory_in); }

}  // namespace everygrad::platform
