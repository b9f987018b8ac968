// Needs Chromium on the PATH, so it runs only when named: bazel test //grader/profile:browser_test

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "device_model/host/files.h"
#include "grader/run_grader.h"

namespace okk {
namespace {

TEST(ProfileInBrowser, ZoomsAndLeadsToTheSourceAt300000Commands) {
  const std::filesystem::path folder = testing::TempDir();
  const GraderRun run =
      RunGrader({"profile", ResourcePath("grader/testdata/rows.c"), "--shape", "100000x16x16",
                 "--define", "ROWS=1", "--html", folder / "p.html"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  // A browser that only dumps the page paints no frames, so a timer stands in for them.
  WriteFile(folder / "p.html",
            fmt::format(R"({}<script>requestAnimationFrame = setTimeout;</script>)"
                        R"(<script type="module">{}</script>)",
                        ReadFile(folder / "p.html"),
                        ReadFile(ResourcePath("grader/profile/browser_check.js"))));
  const std::string command = fmt::format(
      "cd '{}' && HOME=. chromium --headless {} --disable-gpu --disable-quic --no-first-run "
      "--disable-background-networking --disable-component-update --disable-sync "
      "--user-data-dir=browser --window-size=1200,900 --virtual-time-budget=5000 --dump-dom p.html "
      ">after.html",
      folder.string(), geteuid() == 0 ? "--no-sandbox" : "");
  ASSERT_EQ(std::system(command.c_str()), 0);
  const std::string page = ReadFile(folder / "after.html");
  const size_t title = page.find("<title>");
  EXPECT_EQ(page.substr(title, page.find("</title>") - title), "<title>all well");
}

}  // namespace
}  // namespace okk
