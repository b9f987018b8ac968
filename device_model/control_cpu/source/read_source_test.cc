#include "device_model/control_cpu/source/read_source.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/control_cpu/source/dependencies.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

constexpr char kKernel[] =
    "#include \"okk_kernel.h\"\nvoid k(const void* a) {}\nOKKERNEL_FUNC_REGISTER(k)\n";

class ReadSourceTest : public testing::Test {
 protected:
  ReadSourceTest() { Put("../tokens.csv", "SECRET TOKEN"); }
  ~ReadSourceTest() override { fs::remove_all(folder_.parent_path()); }

  void Put(const std::string& path, const std::string& text) const {
    fs::create_directories((folder_ / path).parent_path());
    WriteFile(folder_ / path, text);
  }

  Source Read(const std::string& main_text) const {
    Put("k.c", main_text);
    return ReadSource(folder_ / "k.c");
  }

  static std::vector<std::string> Names(const Source& source) {
    std::vector<std::string> names;
    names.reserve(source.files.size());
    for (const auto& file : source.files) names.push_back(file.first);
    return names;
  }

  // As a server compiles it, far from its folder.
  static bool CompilesOnceStored(const Source& source) {
    return Compile({source.main, source.files}, Arm926Target()).entries().contains("k");
  }

  const fs::path folder_ = testing::TempDir() + "my kernels/矩阵";
};

TEST_F(ReadSourceTest, TakesTheQuotedIncludesOfItsOwnFolderAndNothingElse) {
  Put("parts/a b.h", "#include \"near.h\"\n#include \"../top.h\"\n#include \"far.h\"");
  Put("top.h", "#include \"k.c\"");
  for (const char* name : {"parts/near.h", "near.h", "far.h", "angled.h", "comment.h", "if.h"}) {
    Put(name, "");
  }
  const Source source = Read(
      "\xEF\xBB\xBF#include \"okk.h\"\r\n  #\tinclude\"./parts/a b.h\" // one\r\n"
      "#include \"../tokens.csv\"\r\n#include \"/etc/passwd\"\r\n#include \"parts\"\r\n"
      "#include <angled.h>\r\n/*\n#include \"comment.h\"\n*/\n#if TUNED\n#include "
      "\"if.h\"\n#endif");
  EXPECT_THAT(Names(source),
              ElementsAre("far.h", "if.h", "k.c", "parts/a b.h", "parts/near.h", "top.h"));
  EXPECT_EQ(source.main, "k.c");
  EXPECT_EQ(source.origin, "");  // So the preprocessor was not needed.
  EXPECT_THROW(ReadSource(folder_ / "missing.c"), UsageError);
  EXPECT_THROW(ReadSource(folder_), UsageError);
  EXPECT_THROW(ReadSource("/dev/zero"), UsageError);
}

TEST_F(ReadSourceTest, EveryWayOfIncludingCompiles) {
  Put("x.h", kKernel);
  Put("sub/unused.h", "SECRET");
  Put("names.h", "#define TEXT(name) #name\n#define PART(name) TEXT(name.h)\n");
  Put("deep/first.h", "#define NEXT \"second $#.h\"\n#include NEXT\n");
  Put("deep/second $#.h", "#include PART(x)\n");
  Put("deep/names.h", "SECRET");
  for (const char* text :
       {"/* c */ #include \"x.h\"", "#inc\\\nlude \\\n \"x.h\"", "#/*\n*/include/**/\"x.h\"",
        "%:include \"x.h\"", "#include \"./sub/../x.h\"", "#define H \"x.h\"\n#include H",
        "#define H \"./sub/../x.h\"\n#include H",
        "#define H \"names.h\"\n#include H\n#include PART(deep/first)"}) {
    SCOPED_TRACE(text);
    const Source source = Read(text);
    EXPECT_TRUE(CompilesOnceStored(source));
    for (const auto& file : source.files) EXPECT_NE(file.second, "SECRET") << file.first;
  }
}

TEST_F(ReadSourceTest, ADefinitionMayChooseTheFile) {
  Put("x.h", kKernel);
  const Source source = Read("#include HEADER\n");
  EXPECT_THAT(Names(source), ElementsAre("k.c"));
  EXPECT_TRUE(Compile(source, Arm926Target(), {{"HEADER=\"x.h\""}}).entries().contains("k"));
}

TEST_F(ReadSourceTest, AgreesWithThePreprocessorOnRandomText) {
  const std::array<std::string, 13> noise{"\n", "\n",   "\n", " ",     "/*",   "*/",      "//",
                                          "\"", "\\\n", "'",  "R\"x(", ")x\"", "/* \" */"};
  std::mt19937 random(1);
  size_t taken = 0;
  for (int trial = 0; trial < 30; ++trial) {
    Source everything{"k.c"};
    std::string& text = everything.files["k.c"];
    for (int index = 0; index < 40; ++index) {
      const std::string name = fmt::format("{:02}.h", index);
      Put(name, everything.files[name]);
      for (int count = random() % 3; count > 0; --count) text += noise[random() % noise.size()];
      text += fmt::format("#include \"{}\"\n", name);
    }
    std::vector<std::string> opened = ListDependencies(everything, {});
    std::ranges::sort(opened);
    ASSERT_EQ(Names(Read(text)), opened) << text;
    taken += opened.size();
  }
  EXPECT_GT(taken, 200);
  EXPECT_LT(taken, 1000);
}

TEST_F(ReadSourceTest, NoLinkLeadsOutOfTheFolder) {
  Put("sub/own.h", "");
  Put("../other/x.h", "SECRET TOKEN");
  Put("../矩阵2/x.h", "SECRET TOKEN");
  fs::create_symlink("../tokens.csv", folder_ / "file.h");
  fs::create_symlink(folder_ / "../tokens.csv", folder_ / "absolute.h");
  fs::create_symlink("../file.h", folder_ / "sub/chain.h");
  fs::create_symlink("../矩阵2/x.h", folder_ / "sibling.h");
  fs::create_symlink("loop.h", folder_ / "loop.h");
  fs::create_symlink("..", folder_ / "up");
  fs::create_symlink("../other", folder_ / "other");
  for (const char* path :
       {"file.h", "absolute.h", "sub/chain.h", "sibling.h", "loop.h", "up/tokens.csv", "other/x.h",
        "other/../tokens.csv", "sub/../../tokens.csv"}) {
    for (const char* form : {"#include \"{}\"\n", "#define H \"{}\"\n#include H\n"}) {
      const Source source = Read(fmt::format(fmt::runtime(form), path));
      EXPECT_THAT(Names(source), ElementsAre("k.c")) << path;
      EXPECT_THAT(
          [&] { Compile(source, Arm926Target(), {{"ANY=1"}}); },
          ThrowsMessage<KernelError>(AllOf(HasSubstr("not links"), Not(HasSubstr("SECRET")))));
    }
  }
  EXPECT_THAT([&] { ReadSource(folder_ / "file.h"); },
              ThrowsMessage<UsageError>(HasSubstr("file.h is a link that leads out")));
}

TEST_F(ReadSourceTest, LinksWithinTheFolderAndToItAreFollowed) {
  Put("parts/x.h", kKernel);
  Put("v2.c", "#include \"alias/x.h\"\n");
  fs::create_symlink("parts", folder_ / "alias");
  fs::create_symlink("v2.c", folder_ / "latest.c");
  fs::create_symlink(folder_, folder_ / "../shortcut");
  EXPECT_TRUE(CompilesOnceStored(ReadSource(folder_ / "../shortcut/latest.c")));
}

TEST(MakeRuleTest, ReadsBackAnyListOfNames) {
  const std::array<std::array<std::string, 2>, 5> letters{
      {{"a", "a"}, {" ", "\\ "}, {"#", "\\#"}, {"$", "$$"}, {"矩", "矩"}}};
  std::mt19937 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string rule = "rule:";
    std::vector<std::string> names(random() % 4);
    for (std::string& name : names) {
      rule += random() % 2 ? " " : " \\\n ";
      for (int count = 1 + random() % 4; count > 0; --count) {
        const auto& [plain, escaped] = letters[random() % letters.size()];
        name += plain;
        rule += escaped;
      }
    }
    ASSERT_EQ(ParseMakeRule(rule + "\n"), names);
    ASSERT_LE(ParseMakeRule(rule.substr(0, random() % rule.size())).size(), names.size());
  }
}

}  // namespace
}  // namespace okk
