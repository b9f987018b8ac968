// For tests of the commands, through the real binary.

#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "tests/run_grader.h"

namespace okk {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using nlohmann::json;

inline testing::AssertionResult Mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
}

// Works in a folder of its own that holds rows.c, as under `bazel run`.
class GraderTest : public testing::Test {
 protected:
  GraderTest() {
    fs::create_directories(folder_);
    WriteFile(folder_ / "rows.c", ReadFile(ResourcePath("tests/testdata/rows.c")));
  }

  GraderRun Run(const Words& words, int status) const {
    GraderRun run = RunGrader(words, {"BUILD_WORKING_DIRECTORY=" + folder_.string()});
    EXPECT_EQ(run.status, status) << testing::PrintToString(words) << run.out << run.err;
    return run;
  }

  json RunJson(Words words, int status) const {
    words.emplace_back("--json");
    return json::parse(Run(words, status).out);
  }

  // Writes rows.c with one change, under another name.
  void WriteVariant(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = ReadFile(folder_ / "rows.c");
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
      text.replace(at, from.size(), to);
    }
    fs::create_directories((folder_ / name).parent_path());
    WriteFile(folder_ / name, text);
  }

  // Runs a script in the folder, with NumPy as np. Returns whether it succeeded.
  bool RunNumPy(const std::string& script) const {
    WriteFile(folder_ / "script.py", "import numpy as np\n" + script);
    return std::system(("cd '" + folder_.string() + "' && /usr/bin/python3 script.py").c_str()) ==
           0;
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / "内核 kernels" /
                           testing::UnitTest::GetInstance()->current_test_info()->name();
};

}  // namespace okk
