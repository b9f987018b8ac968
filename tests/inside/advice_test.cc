// Advice, against the kernel that follows it.

#include "grader/profile/advice.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "base/files.h"
#include "grader/profile/record.h"

namespace okk {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct Variant {
  std::string file;
  std::vector<std::string> defines;
  std::string from;  // A piece of the file, and what takes its place.
  std::string to;
};

Variant Steps(std::vector<std::string> defines) {
  return {"tests/inside/steps.c", std::move(defines)};
}
Variant Shipped(const std::string& path) { return {"solutions/" + path}; }
Variant Cube(const std::string& name) { return Shipped("cube_matmul/" + name); }

struct Advised {
  Cycles cycles = 0;
  Bottleneck bottleneck;
  std::vector<std::string> texts;
  std::vector<Cycles> gains;

  Cycles GainOf(std::string_view phrase) const {
    Cycles gain = 0;
    for (size_t index = 0; index < texts.size(); ++index) {
      if (texts[index].find(phrase) != std::string::npos) gain += gains[index];
    }
    return gain;
  }
};

Advised AdviseOn(const Variant& kernel, const std::string& shape) {
  GradeOptions options{.defines = kernel.defines};
  options.cases = [&](const Problem& problem) { return std::vector{problem.ParseShape(shape)}; };
  Source source = ReadSource(ResourcePath(kernel.file));
  boost::replace_first(source.files.at(source.main), kernel.from, kernel.to);
  const Recording recording = RecordCase({kernel.file, source}, options);
  EXPECT_EQ(recording.result.verdict, Verdict::kPass) << recording.result.message;
  if (!recording.result.cycles) return {};
  const Profile profile = AddUp(recording);
  Advised advised{recording.cycles(), FindBottleneck(recording, profile)};
  for (const Advice& advice : Advise(recording, profile)) {
    advised.texts.push_back(advice.text);
    advised.gains.push_back(advice.gain);
  }
  return advised;
}

struct Pair {
  std::string name;
  std::string phrase;  // Of the advice that `after` follows.
  std::string shape;
  Variant before;
  Variant after;
};

std::vector<Pair> Pairs() {
  const Variant plain = Steps({});
  const Variant evenly_staggered = {"solutions/cube_matmul/shuffle_k.c",
                                    {},
                                    "core->id % plan->steps",
                                    "core->id * plan->steps / core->count"};
  return {
      {"short_runs", "runs of only 16 bytes", "512x256x64", Steps({"LEFT_WIDTH=4"}), plain},
      {"channel_width", "Set right_cols_per_channel to 16", "256x256x1024", Steps({"WIDTH=64"}),
       plain},
      {"idle_npus", "uses 4 of 64 NPUs", "256x64x1024", Steps({"SCALE_CHANNELS=4"}),
       Steps({"SCALE_CHANNELS=64"})},
      {"few_terms", "adds only 16 terms", "1024x256x1024", Steps({"ROWS=512", "DEPTH=16"}),
       Steps({"ROWS=512"})},
      {"zeros", "output that holds zeros", "2048x4x1024", Steps({"ROWS=512", "ZERO_FIRST=1"}),
       Steps({"ROWS=512"})},
      {"one_bank", "both factors in one bank", "256x512x1024", Steps({"LEFT_BANK=0"}), plain},
      {"reloading", "same bytes of \"right\" again", "512x256x1024", Steps({"RELOAD=1"}), plain},
      {"second_buffer", "take turns. Move the next tile", "1024x128x1024", plain,
       Steps({"OVERLAP=1"})},
      {"one_step", "Cut it into about", "512x128x1024", Steps({"ROWS=512"}), Steps({"OVERLAP=1"})},
      {"long_ends", "at the ends of the run", "1536x128x1024", Steps({"OVERLAP=1", "ROWS=512"}),
       Steps({"OVERLAP=1", "ROWS=128"})},
      {"many_commands", "fewer and larger commands", "256x64x1024", Steps({"ROWS=1"}), plain},
      {"planning", "wait for the C code", "64x64x64", Steps({"PLANNING=200"}), plain},
      {"half_rate",
       "half the rate",
       "512x512x1024",
       {"testcases/matmul/starter.c"},
       Shipped("matmul/convolution.c")},
      {"few_columns", "fill only 5 of 64 NPUs", "512x512x80", Steps({"ROWS=512"}),
       Shipped("matmul/convolution.c")},
      {"cube_second_buffer", "take turns. Move the next tile", "1536x1024x1024", Cube("basic.c"),
       Cube("double_buffer.c")},
      {"cube_repack_operand", "(cube_gm_to_l1_nd2nz) moves rows that lie", "767x1024x1024:cr",
       Cube("double_buffer.c"), Cube("padding_nd.c")},
      {"cube_repack_result", "(cube_fixpipe) moves rows that lie", "2304x256x2303:rc",
       Cube("double_buffer.c"), Cube("padding_c.c")},
      {"cube_repack_to_nz", "to the workspace as NZ", "65536x15x16", Cube("double_buffer.c"),
       Cube("padding_nz.c")},
      {"cube_second_small_buffer", "in a second buffer", "65536x16x16", Cube("basic.c"),
       Cube("double_buffer.c")},
      {"cube_stagger", "start at another step", "768x2048x1024", Cube("preload.c"),
       evenly_staggered},
      {"cube_narrow_rows", "ND is NZ already", "65536x16x16", Cube("double_buffer.c"),
       Cube("small_reads.c")},
      {"cube_resident", "again on the same core", "128x512x24576", Cube("double_buffer.c"),
       Cube("resident.c")},
      {"cube_mixed_launch", "Do without the vector cores", "128x256x256:cr", Cube("padding_nd.c"),
       Cube("double_buffer.c")},
      {"cube_idle_cores", "launches 1 of the 24 cores", "128x256x256:cr", Cube("double_buffer.c"),
       Cube("best.c")},
  };
}

void PrintTo(const Pair& pair, std::ostream* out) { *out << pair.name; }

class FollowingAdvice : public testing::TestWithParam<Pair> {};

TEST_P(FollowingAdvice, GainsAboutWhatItPromises) {
  const Pair& pair = GetParam();
  const Advised before = AdviseOn(pair.before, pair.shape);
  const Advised after = AdviseOn(pair.after, pair.shape);
  const Cycles promised = before.GainOf(pair.phrase);
  const Cycles gained = before.cycles - after.cycles;
  fmt::print("{}: of {} cycles, {} promised and {} gained\n", pair.name, before.cycles, promised,
             gained);
  ASSERT_GT(promised, 0) << testing::PrintToString(before.texts);
  EXPECT_GT(gained, promised / 2);
  EXPECT_LT(gained, promised * 2);
  EXPECT_LT(after.GainOf(pair.phrase), promised / 2) << testing::PrintToString(after.texts);
}

INSTANTIATE_TEST_SUITE_P(, FollowingAdvice, testing::ValuesIn(Pairs()),
                         [](const auto& test) { return test.param.name; });

TEST(AdviceTest, WhatIsMovedOnceIsNoWaste) {
  EXPECT_THAT(AdviseOn(Cube("best.c"), "65536x16x16").texts,
              Not(Contains(HasSubstr("cube_fixpipe"))));
  EXPECT_THAT(AdviseOn(Cube("vector.c"), "1024x1x4096").texts,
              Not(Contains(HasSubstr("cube_ub_to_gm"))));
}

TEST(AdviceTest, AMixedLaunchCountsInFull) {
  const Advised advised = AdviseOn(Cube("padding_nz.c"), "65536x15x16");
  EXPECT_EQ(advised.bottleneck.name, "launch");
  EXPECT_THAT(advised.bottleneck.reason,
              HasSubstr(PercentText((3 + 1 + 4) * 1850, advised.cycles)));
  // Without the vector cores this case takes far longer.
  EXPECT_THAT(advised.texts, Not(Contains(HasSubstr("Do without"))));
}

TEST(AdviceTest, AKernelWithTwoBuffersIsNotToldToAddOne) {
  EXPECT_THAT(AdviseOn(Cube("best.c"), "65536x15x16").texts,
              Not(Contains(HasSubstr("second buffer"))));
}

TEST(AdviceTest, AWholeSumHasNoMoreTermsToTake) {
  for (const char* zero_first : {"ZERO_FIRST=0", "ZERO_FIRST=1"}) {
    const Advised advised = AdviseOn(Steps({"ROWS=512", zero_first}), "1024x4x1024");
    EXPECT_THAT(advised.texts, Not(Contains(HasSubstr("more terms"))));
    EXPECT_THAT(advised.texts, Not(Contains(HasSubstr("okk_bdc_conv2d")))) << "it would be slower";
  }
}

TEST(AdviceTest, NoSentenceComesTwice) {
  for (const char* shape : {"4x2x157x283", "79x4090x1x1", "6132x21x1x1"}) {
    const std::vector<std::string> texts = AdviseOn(Shipped("softmax/best.c"), shape).texts;
    EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), texts.size()) << shape;
  }
}

}  // namespace
}  // namespace okk
