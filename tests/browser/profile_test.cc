// Needs Chromium on the PATH, so it runs only when named: bazel test //tests/browser:profile_test

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "tests/browser/run_chromium.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

TEST(ProfileInBrowser, ZoomsAndLeadsToTheSourceAt300000Commands) {
  const std::filesystem::path folder = testing::TempDir();
  const GraderRun run =
      RunGrader({"profile", ResourcePath("tests/testdata/rows.c"), "--shape", "100000x16x16",
                 "--define", "ROWS=1", "--html", folder / "p.html"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  // A browser that only dumps the page paints no frames, so a timer stands in for them.
  WriteFile(folder / "p.html",
            fmt::format(R"({}<script>requestAnimationFrame = setTimeout;</script>)"
                        R"(<script type="module">{}</script>)",
                        ReadFile(folder / "p.html"),
                        ReadFile(ResourcePath("tests/browser/profile_test.js"))));
  const std::string page = PageAfterChromium((folder / "p.html").string(),
                                             "--window-size=1200,900 --virtual-time-budget=5000");
  const size_t title = page.find("<title>");
  EXPECT_EQ(page.substr(title, page.find("</title>") - title), "<title>all well");
}

}  // namespace
}  // namespace okk
