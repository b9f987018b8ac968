#include "device_model/ascend/ascend.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "device_model/ascend/api/api.h"
#include "device_model/ascend/snippets.h"

namespace okk::ascend {
namespace {

void ExpectDiagnoses(const std::vector<Snippet>& snippets) {
  Snippets compiled(snippets, *MakeAscend(Specs()[0]));
  for (size_t i = 0; i < snippets.size(); ++i) {
    const RunResult result = compiled.Run(i);
    SCOPED_TRACE(snippets[i].body + "\n" + result.message);
    EXPECT_EQ(result.verdict == Verdict::kPass, snippets[i].expected.empty());
    if (snippets[i].expected.empty()) continue;
    EXPECT_NE(result.message.find(snippets[i].expected), std::string::npos);
    EXPECT_NE(result.message.find(fmt::format("kernel.c:{}", kFirstLine + i)), std::string::npos);
  }
}

TEST(AscendTest, TheHeaderAndTheTableAgree) {
  const std::vector<Declaration>& declarations = Api().declarations();
  ASSERT_EQ(declarations.size(), Api().layouts().size());
  for (const CallLayout& layout : Api().layouts()) {
    const auto declared = std::ranges::find(declarations, layout.name, &Declaration::name);
    ASSERT_NE(declared, declarations.end()) << layout.name;
    EXPECT_EQ(declared->parameters.size(), layout.parameters.size()) << layout.name;
  }
}

TEST(AscendTest, RefusesIllegalCommandsWithTheirLine) { ExpectDiagnoses(IllegalCommands()); }

TEST(AscendTest, FindsRacesAndDeadlocksWithTheirLine) { ExpectDiagnoses(RacesAndDeadlocks()); }

const Event& NamedEvent(const Timeline& timeline, std::string_view name) {
  return *std::ranges::find_if(timeline.events, [&](const Event& event) {
    return event.name == name && timeline.tracks[event.track].engine != "scalar";
  });
}

TEST(AscendTest, RunsAndTimesASmallProduct) {
  Snippets snippets(
      {
          {"CUBE(1)",
           "LOAD(0); LOAD(512); THEN(MTE2, MTE1); LEFT(0); cube_l1_to_l0b(0, 512, 16, 16, 16, "
           "true); "
           "THEN(MTE1, MAC); cube_mmad(0, 0, 0, 2, 3, 2, false); THEN(MAC, FIXPIPE); "
           "cube_fixpipe(OUT + 4 * 9, 0, 2, 2, 8, CUBE_FP32)"},
          {"CUBE(1)", "LOAD(0); LEFT(0)"},
          {"VECTOR(1)", "if (core->id) WRITE(OUT); else cube_gm_to_ub(1024, IN, 1, 64, 0, 0)"},
          {"MIXED(24)", ""},
          {"", ""},
      },
      *MakeAscend(Specs()[0]));
  const std::span<uint16_t> in = snippets.Contents<uint16_t>(1);
  std::ranges::copy(std::array{0x3C00, 0x4000, 0x4200, 0x7C00}, &in[0]);  // 1, 2, 3, infinity.
  std::ranges::copy(std::array{0xBC00, 0x3800, 0x4400}, &in[16]);         // -1, 0.5, 4.
  const std::span<float> out = snippets.Contents<float>(0);

  const RunResult timed = snippets.Run(0, {.timing_only = true, .record_timeline = true});
  EXPECT_EQ(out[9], 0);
  EXPECT_EQ(snippets.Run(0).cycles, timed.cycles);
  EXPECT_EQ((std::array{out[9], out[10], out[11], out[17], out[18]}),
            (std::array{14.F, 12.F, 0.F, 12.F, 17.25F}));

  EXPECT_TRUE(snippets.buffer(0).written.Contains({9 * 4, 11 * 4}));
  EXPECT_FALSE(snippets.buffer(0).written.Contains({9 * 4, 11 * 4 + 1}));

  const Event& mmad = NamedEvent(timed.timeline, "cube_mmad");
  EXPECT_EQ(mmad.start, NamedEvent(timed.timeline, "cube_l1_to_l0b").end);
  EXPECT_EQ(mmad.end - mmad.start, Specs()[0].timing.mmad_head + 1);
  const OutputTile tile = NamedEvent(timed.timeline, "cube_fixpipe").tile.value();
  EXPECT_EQ((std::array{tile.row, tile.column, tile.rows, tile.columns}), (std::array{1, 1, 2, 2}));
  EXPECT_EQ(timed.timeline.counters.at(0).value, 50);  // The second load hits.

  const RunResult tolerated = snippets.Run(1, {.tolerate_hazards = true});
  EXPECT_EQ(tolerated.verdict, Verdict::kPass);
  EXPECT_EQ(tolerated.warnings.size(), 1);

  snippets.Run(2);
  EXPECT_EQ(snippets.Contents<uint16_t>(0)[0], 0xFFFF) << "a core saw another's UB";

  EXPECT_NEAR(snippets.Run(3).cycles.value(), (3 + 1 + 4) * 1850, 50);
  EXPECT_EQ(snippets.Run(4).message, "the kernel returned without calling cube_launch");
}

}  // namespace
}  // namespace okk::ascend
