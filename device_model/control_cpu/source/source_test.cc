#include "device_model/control_cpu/source/source.h"

#include <gmock/gmock.h>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

using namespace std::string_literals;

TEST(SourceTest, RefusesALineThatCanBeReadInTwoWays) {
  EXPECT_THAT(
      [] { CheckSource({"k.c", {{"k.c", "x\n// 矩 \x81\x5C\nx\n"}}}); },
      testing::ThrowsMessage<KernelError>(testing::StartsWith("k.c:2: error: the file mixes")));
}

TEST(SourceTest, RefusesPathsThatLeaveTheFolderOrCannotBeFiles) {
  for (const std::string& path :
       {"../a.h"s, "/tmp/a.h"s, "b/../../a.h"s, "b//a.h"s, "b/"s, "."s, ".."s, ""s, "a\0b"s,
        "a\nb"s, "k.c/a.h"s, "a.h.gch"s, "a.h.gch/b"s, std::string(300, 'a')}) {
    EXPECT_THROW(CheckSource({"k.c", {{"k.c", ""}, {path, ""}}}), KernelError) << path;
  }
  EXPECT_THROW(CheckSource({"k.c", {{"other.c", ""}}}), KernelError);
  EXPECT_NO_THROW(CheckSource({"k.c", {{"k.c", ""}, {"..a/b c.h", ""}}}));
}

TEST(SourceTest, LimitsTheFilesTogether) {
  Source source{"k.c", {{"k.c", std::string(kMaxSourceBytes, ' ')}}};
  for (int i = 1; i < kMaxSourceFiles; ++i) source.files[std::to_string(i)];
  EXPECT_NO_THROW(CheckSource(source));
  source.files["1"] = " ";
  EXPECT_THROW(CheckSource(source), KernelError);
  source.files["1"] = source.files["one more"];
  EXPECT_THROW(CheckSource(source), KernelError);
}

}  // namespace
}  // namespace okk
