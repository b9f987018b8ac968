#include "base/files.h"

#include <gtest/gtest.h>

namespace okk {
namespace {

namespace fs = std::filesystem;

TEST(FilesTest, AFolderHoldsOnlyWhatLiesBelowIt) {
  EXPECT_TRUE(IsWithin("/a/b", "/a/b"));
  EXPECT_TRUE(IsWithin("/a/b/c/d", "/a/b"));
  EXPECT_TRUE(IsWithin("/a", "/"));
  for (const char* path : {"/a/bc", "/a", "/c/a/b", ""})
    EXPECT_FALSE(IsWithin(path, "/a/b")) << path;
  EXPECT_FALSE(IsWithin("/a", ""));
}

// What a program that knows nothing of the grader finds through the library, when it loads it by a
// relative path and then goes elsewhere.
std::string FoundByStranger(const fs::path& directory, const fs::path& library) {
  const fs::path answer = testing::TempDir() + "answer";
  const std::string command = "cd '" + directory.string() + "' && env -i '" +
                              ResourcePath("base/testdata/stranger").string() + "' '" +
                              library.string() + "' >'" + answer.string() + "'";
  EXPECT_EQ(std::system(command.c_str()), 0);
  return ReadFile(answer);
}

TEST(FilesTest, ASharedLibraryFindsTheResourcesOfItsOwnInstallation) {
  const fs::path prefix = testing::TempDir() + "some prefix";
  fs::create_directories(prefix / "lib/okk-grader/base/testdata");
  WriteFile(prefix / "lib/okk-grader/base/testdata/resource.txt", "installed");
  fs::copy_file(ResourcePath("base/testdata/libreader.so"), prefix / "lib/libreader.so");
  fs::create_symlink(prefix / "lib/libreader.so", prefix / "link.so");
  EXPECT_EQ(FoundByStranger(prefix, "lib/libreader.so"), "installed");
  EXPECT_EQ(FoundByStranger(prefix, "./link.so"), "installed");
}

TEST(FilesTest, ASharedLibraryFindsTheRunfilesThatItIsAmong) {
  EXPECT_EQ(FoundByStranger(ResourcePath("base"), "testdata/libreader.so"), "built\n");
}

}  // namespace
}  // namespace okk
