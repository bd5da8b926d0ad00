// The CPU quota of a container, read from the files that Linux gives.
#include "platform/posix/cgroups.h"

#include <gtest/gtest.h>

#include "support/scratch.h"

namespace everygrad::testing {
namespace {

class CpuQuota : public ::testing::Test, public Scratch {
 protected:
  void mount_v2(const std::string& group) const {
    write("proc/self/cgroup", "0::" + group + "\n");
    write("proc/self/mountinfo",
          "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
          "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  }

  std::optional<double> quota() const { return platform::cpu_quota(path()); }
};

TEST_F(CpuQuota, IsAbsentWithNoFilesOrNoLimit) {
  EXPECT_EQ(quota(), std::nullopt);
  mount_v2("/");
  EXPECT_EQ(quota(), std::nullopt);
  for (const char* text : {"max 100000\n", "", "garbled\n", "50000 0\n"}) {
    write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(quota(), std::nullopt) << text;
  }
}

TEST_F(CpuQuota, IsReadInAContainerWithItsOwnNamespace) {
  mount_v2("/");
  write("sys/fs/cgroup/cpu.max", "250000 100000\n");
  EXPECT_EQ(quota(), 2.5);
  // A process outside the namespace's root is not under that quota.
  mount_v2("/../other");
  EXPECT_EQ(quota(), std::nullopt);
}

TEST_F(CpuQuota, IsTheSmallestOfNestedGroups) {
  mount_v2("/pods/pod:1/job");
  write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  write("sys/fs/cgroup/pods/pod:1/cpu.max", "150000 50000\n");
  write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/pods/neighbour/cpu.max", "100000 100000\n");
  EXPECT_EQ(quota(), 3);
  write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "50000 100000\n");
  EXPECT_EQ(quota(), 0.5);
}

TEST_F(CpuQuota, IsReadFromVersionOneWhereAMountShowsPartOfTheTree) {
  write("proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/abc/job\n0::/\n");
  write("proc/self/mountinfo",
        "31 30 0:27 / /groups/cpuset rw - cgroup cgroup rw,cpuset\n"
        "32 30 0:28 /docker/abc /groups/cpu\\040time rw - cgroup cgroup rw,cpu,cpuacct\n"
        "33 30 0:28 /docker/ab /groups/other rw - cgroup cgroup rw,cpu,cpuacct\n"
        "34 30 0:29 / /groups/unified rw - cgroup2 cgroup2 rw\n");
  const auto limit = [&](const std::string& folder, const std::string& microseconds) {
    write(folder + "/cpu.cfs_quota_us", microseconds + "\n");
    write(folder + "/cpu.cfs_period_us", "100000\n");
  };
  limit("groups/other", "100000");
  limit("groups/cpu time", "400000");
  limit("groups/cpu time/job", "-1");
  EXPECT_EQ(quota(), 4);
  limit("groups/cpu time/job", "200000");
  EXPECT_EQ(quota(), 2);
}

}  // namespace
}  // namespace everygrad::testing
