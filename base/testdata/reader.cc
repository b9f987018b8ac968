// A shared library that prints one of the grader's resources.

#include <cstdio>

#include "base/files.h"

extern "C" [[gnu::visibility("default")]] void PrintResource() {
  std::fputs(okk::ReadFile(okk::ResourcePath("base/testdata/resource.txt")).c_str(), stdout);
}
