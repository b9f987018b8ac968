#include "device_model/control_cpu/source/flatten.h"

#include <gmock/gmock.h>

#include "device_model/control_cpu/source/tokens.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void ExpectFlat(const std::map<std::string, std::string>& files, const std::string& expected,
                const std::vector<std::string>& defines = {}) {
  EXPECT_EQ(WithoutLayout(Flatten({"k.c", files}, defines, {{"helper.h", "helper"}})),
            WithoutLayout(expected));
}

TEST(FlattenTest, SearchesAsTheCompilerDoesAndLeavesOtherIncludes) {
  ExpectFlat(
      {{"k.c", "#include <a.h>\n# inc\\\nlude \"sub/b.h\" /* two\nlines */\n#include <helper.h>"},
       {"sub/b.h", "#include \"a.h\"\n#include \"c.h\"\n#include \"okk.h\""},
       {"sub/a.h", "near // No line end."},
       {"a.h", "far"},
       {"c.h", "beside_main"}},
      "#include <a.h>\nnear beside_main\n#include \"okk.h\"\nhelper");
}

TEST(FlattenTest, LeavesCommentsAlone) {
  const std::string text = "/*\n#include \"a.h\"\n*/\n";
  EXPECT_EQ(Flatten({"k.c", {{"k.c", text}, {"a.h", "a"}}}, {}, {}), text);
}

TEST(FlattenTest, RepeatsAFileThatAConditionMayHaveSkipped) {
  const std::string include = "#include \"a.h\"\n";
  const std::string guarded = "#ifndef OKK_INLINED_0\n#define OKK_INLINED_0\na\n#endif\n";
  ExpectFlat({{"k.c", "#if X\n" + include + "#endif\n" + include + include},
              {"a.h", "#pragma once\n" + include + "a"}},
             "#if X\n" + guarded + "#endif\n" + guarded);
}

TEST(FlattenTest, FollowsAMacroOnlyIfItsValueIsCertain) {
  const std::string one = "#define F \"a.h\"\n", other = "#define F \"b.h\"\n";
  ExpectFlat({{"k.c", one + "#include F"}, {"a.h", "a"}}, one + "a");
  ExpectFlat({{"k.c", "#include F"}, {"b.h", "b"}}, other + "#define ON 1\nb", {"F=\"b.h\"", "ON"});
  const Source unclear{"k.c",
                       {{"k.c", "#if X\n" + one + "#else\n" + other + "#endif\n#include F"}}};
  EXPECT_THAT([&] { Flatten(unclear, {}, {}); },
              ThrowsMessage<KernelError>(HasSubstr("k.c:6: error: it is unclear which file F")));
}

TEST(FlattenTest, StopsAnExplosionOfIncludes) {
  Source source{"0"};
  for (int level = 0; level < 40; ++level) {
    const std::string include = "#include \"" + std::to_string(level + 1) + "\"\n";
    source.files[std::to_string(level)] = include + include;
  }
  EXPECT_THAT([&] { Flatten(source, {}, {}); }, ThrowsMessage<KernelError>(HasSubstr("1 MiB")));
}

}  // namespace
}  // namespace okk
