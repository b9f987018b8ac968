#include "base/free_memory.h"

#include <gtest/gtest.h>

#include "base/files.h"

namespace okk {
namespace {

TEST(FreeMemoryTest, IsTheLeastThatLinuxAndEachGroupLeave) {
  const std::filesystem::path root = testing::TempDir() + "root";
  const auto write = [&](const std::string& name, std::string_view text) {
    std::filesystem::create_directories((root / name).parent_path());
    WriteFile(root / name, text);
  };
  write("proc/meminfo", "MemTotal: 100 kB\nMemAvailable:   10 kB\n");
  write("proc/self/cgroup", "4:memory:/old\n0::/a/b\n");
  write("sys/fs/cgroup/a/b/memory.max", "max\n");
  EXPECT_EQ(FreeMemory(root), 10240);

  write("sys/fs/cgroup/a/memory.max", "9000\n");
  write("sys/fs/cgroup/a/memory.current", "3000\n");
  write("sys/fs/cgroup/a/memory.stat", "anon 1\ninactive_file 500\n");
  EXPECT_EQ(FreeMemory(root), 6500);

  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "70\n");
  EXPECT_EQ(FreeMemory(root), 70);
}

}  // namespace
}  // namespace okk
