#include "device_model/control_cpu/source.h"

#include <gmock/gmock.h>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

using namespace std::string_literals;

TEST(SourceTest, TakesTheQuotedIncludesOfItsOwnFolderAndNothingElse) {
  const std::filesystem::path folder = testing::TempDir() + "my kernels/矩阵";
  std::filesystem::create_directories(folder / "parts");
  WriteFile(folder / "Main.C",
            "\xEF\xBB\xBF#include \"okk.h\"\r\n  #\tinclude\"./parts/a b.h\" // one\r\n"
            "#include \"../outside.h\"\r\n#include \"/etc/passwd\"\r\n#include \"parts\"\r\n"
            "#include <angled.h>\r\n// #include \"comment.h\"");
  WriteFile(folder / "parts/a b.h",
            "#include \"near.h\"\n#include \"../top.h\"\n#include \"far.h\"");
  WriteFile(folder / "top.h", "#include \"Main.C\"");
  for (const char* name :
       {"parts/near.h", "near.h", "far.h", "../outside.h", "angled.h", "comment.h"}) {
    WriteFile(folder / name, "");
  }
  const Source source = ReadSource(folder / "Main.C");
  std::vector<std::string> names;
  for (const auto& file : source.files) names.push_back(file.first);
  EXPECT_THAT(names,
              testing::ElementsAre("Main.C", "far.h", "parts/a b.h", "parts/near.h", "top.h"));
  EXPECT_EQ(source.main, "Main.C");
  EXPECT_THROW(ReadSource(folder / "missing.c"), UsageError);
  EXPECT_THROW(ReadSource(folder), UsageError);
  EXPECT_THROW(ReadSource("/dev/zero"), UsageError);
}

TEST(SourceTest, EveryWayOfSavingGivesTheSameText) {
  // In GBK the last character of the comment ends in 0x5C, a backslash.
  const std::string clean = "//乘乗\nx\n";
  for (const std::string& saved :
       {clean, "\xEF\xBB\xBF//乘乗\r\nx\r\n"s, "//乘乗\rx\r"s, "//\xB3\xCB\x81\x5C\r\nx\r\n"s,
        "\xFF\xFE/\0/\0\x58\x4E\x57\x4E\r\0\n\0x\0\n\0"s,
        "\xFE\xFF\0/\0/\x4E\x58\x4E\x57\0\n\0x\0\n"s}) {
    EXPECT_EQ(CleanSourceText(saved), clean);
  }
  EXPECT_EQ(CleanSourceText("// caf\xE9\n"), "// caf\xE9\n");
}

TEST(SourceTest, RefusesPathsThatLeaveTheFolderOrCannotBeFiles) {
  for (const std::string& path :
       {"../a.h"s, "/tmp/a.h"s, "b/../../a.h"s, "b//a.h"s, "b/"s, "."s, ".."s, ""s, "a\0b"s,
        "a\nb"s, "k.c/a.h"s, std::string(300, 'a')}) {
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
