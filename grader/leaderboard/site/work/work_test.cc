#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <random>

#include "grader/leaderboard/site/work/includes.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/site/work/line_marks.h"
#include "grader/leaderboard/site/work/zipped_source.h"

namespace okk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

const std::string kKernel = "#include \"okk.h\"\nOKKERNEL_FUNC_REGISTER(k)\n";

std::string Zip(const Files& files) {
  std::string zip(kMiB, '\0');
  size_t bytes = 0;
  archive* const writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, zip.data(), zip.size(), &bytes);
  for (const auto& [name, text] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return zip.substr(0, bytes);
}

std::string RefusalOfUpload(const std::string& name, const std::string& bytes) try {
  SolutionsOfForm({{"solution", name, bytes}});
  return "accepted";
} catch (const UsageError& error) {
  return error.what();
}

TEST(ZipTest, TakesAFolderAsExplorerAndFinderZipIt) {
  const Source source = SourceOfZip(Zip({{"work/k.c", "#include \"part.c\"\n"},
                                         {"work/part.c", kKernel},
                                         {"work/sub/\xBF\xE9.h", "gbk"},
                                         {"work/notes.pdf", std::string(4 * kMiB, 'x')},
                                         {"__MACOSX/work/._k.c", "twin"}}));
  EXPECT_EQ(source.main, "k.c");
  EXPECT_THAT(source.files, ElementsAre(testing::Key("k.c"), testing::Key("part.c"),
                                        testing::Pair("sub/块.h", "gbk")));
}

TEST(IntakeTest, RefusesWhatCannotBeAKernelWithItsCause) {
  const std::vector<std::array<std::string, 3>> uploads = {
      {"k.c", "", "k.c is empty"},
      {"k.c", "\xEF\xBB\xBF\r\n", "k.c is empty"},
      {"k.h", "int x;", "k.h is a header"},
      {"k.rar", std::string("Rar!\x1A\x07\0\xCF\x90s", 10), "k.rar is not C source"},
      {"k.ZIP", "PK", "cannot be read"},
      {"k.zip", Zip({{"a.txt", "x"}}), "holds no .c file"},
      {"k.zip", Zip({{"a.c", kKernel}, {"b.c", kKernel}, {"c.c", "int x;"}}),
       "several kernels (a.c, b.c)"},
      {"k.zip", Zip({{"a.c", std::string(50 * kMiB, ' ')}}), "1024 KiB in all"},
      {"k.zip", Zip({{"a.c", kKernel}, {"../b.h", ""}}), "is not the path of a file"},
      {"k.zip", Zip({{"a.c", kKernel}}), "accepted"},
  };
  for (const auto& [name, bytes, cause] : uploads)
    EXPECT_THAT(RefusalOfUpload(name, bytes), HasSubstr(cause));
}

TEST(IntakeTest, NamesEveryMissingHeaderAndNoOther) {
  const Source source = {
      "k.c",
      {{"k.c",
        "#include \"a.h\"\n#include \"okk.h\"\n#include \"stdio.h\"\n#include \"sub/b.h\"\n"
        "#if 0\n#include \"never.h\"\n#endif\n// #include \"comment.h\"\n"},
       {"sub/b.h",
        "#ifndef B\n#define B\n#include \"c.h\"\n#include \"d e.h\"\n#include \"b.h\"\n#endif\n"},
       {"sub/c.h", ""},
       {"unused.h", "#include \"unreached.h\"\n"}}};
  EXPECT_THAT(MissingHeaders(source), ElementsAre("a.h", "d e.h"));
}

// Anything but a source or a UsageError ends the test.
TEST(ZipTest, ADamagedZipIsRefusedOrGivesTheSameTexts) {
  const std::string zip = Zip({{"k.c", kKernel}, {"t.h", "int x;"}});
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 300; ++i) {
    std::string damaged = zip;
    damaged[random() % damaged.size()] ^= static_cast<char>(1 + random() % 255);
    try {
      for (const auto& [name, text] : SourceOfZip(damaged).files)
        EXPECT_THAT(text, testing::AnyOf(kKernel, "int x;")) << name;
    } catch (const UsageError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(LineMarksTest, FindsThePlacesInTheSourceAlone) {
  const CaseResult result = {
      .message =
          "on input set 2 of 3 (sparse): t.h:2 from k.c:9: a race\n    2 | k.c:1: quoted\n"
          "k.c:3:7: error: no\nk.c:4:1: note: here\nokk.h:5: elsewhere\nk.c: no line",
      .warnings = {"k.c:6: unused variable"}};
  EXPECT_THAT(LineMarksOf(result, {"k.c", "t.h"}),
              ElementsAre(LineMark{"t.h", 2, true, "a race"}, LineMark{"k.c", 3, true, "error: no"},
                          LineMark{"k.c", 4, false, "note: here"},
                          LineMark{"k.c", 6, false, "unused variable"}));
}

}  // namespace
}  // namespace okk
