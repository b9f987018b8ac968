#include "grader/profile/profile.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "grader/profile/advice.h"
#include "grader/profile/page.h"
#include "grader/profile/roofline.h"
#include "grader/profile/summary.h"
#include "grader/report/language.h"

namespace okk {
namespace {

enum { kCpu, kDma, kAlu, kTracksPerCore };

// A site is its own line number.
Recording RecordingOf(Cycles cycles, std::vector<Event> events, int cores = 1) {
  Recording recording = {
      .result = {.solution = "k.c", .cycles = cycles, .microseconds = cycles / 100.0},
      .timeline = {.scratchpads = {{"local memory", 1000}},
                   .unit_name = "NPU",
                   .units = 64,
                   .events = std::move(events)},
      .least_work = {.bytes = 100, .macs = 100},
      .bound = {.launch = 10, .memory = 10},
      .peaks = {.bytes_per_cycle = 10, .macs_per_cycle = 100},
      .locate = [](CallSite site) { return std::vector{SourceLine{"k.c", int(site.address)}}; }};
  for (int core = 0; core < cores; ++core) {
    const std::string kind = cores == 1 ? "" : "cube";
    recording.timeline.tracks.push_back({"CPU", Track::Role::kControl, core, kind});
    recording.timeline.tracks.push_back({"DMA", Track::Role::kTransfer, core, kind});
    recording.timeline.tracks.push_back({"ALU", Track::Role::kCompute, core, kind});
  }
  return recording;
}

Event EventOn(int track, Cycles start, Cycles end, CodeAddress line = 1) {
  return {.track = track, .name = "call", .site = {line}, .start = start, .end = end};
}

// The text and the gain of each piece of advice.
std::vector<std::pair<std::string, Cycles>> AdviceFor(const Recording& recording) {
  const Profile profile = AddUp(recording);
  std::vector<std::pair<std::string, Cycles>> advice;
  for (const Advice& item : Advise(recording, profile)) advice.emplace_back(item.text, item.gain);
  return advice;
}

std::string BottleneckOf(const Recording& recording) {
  return FindBottleneck(recording, AddUp(recording)).name;
}

TEST(AddUp, AgreesWithCountingEveryCycleAndByte) {
  constexpr int kCycles = 300;
  constexpr int kCores = 2;
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<Event> events;
    std::array<std::array<int, kCycles>, kCores> busy = {};  // A bit for each engine.
    std::array<bool, 1000> touched = {};
    for (int track = 0; track < kCores * kTracksPerCore; ++track) {
      for (int time = random() % 50; time < kCycles - 40; time += random() % 20) {
        Event event = EventOn(track, time, time + random() % 40, random() % 5);
        for (; time < event.end; ++time) busy[track / 3][time] |= 1 << track % 3;
        const int begin = random() % 950;
        const int end = begin + random() % 50;
        event.scratchpad_uses = {{0, begin, end}};
        std::fill(touched.begin() + begin, touched.begin() + end, true);
        events.push_back(event);
      }
    }
    std::array<double, 8> cycles = {};
    for (const auto& core : busy) {
      for (const int engines : core) cycles[engines] += 1.0 / kCores;
    }
    const Profile profile = AddUp(RecordingOf(kCycles, events, kCores));
    EXPECT_EQ(profile.overlap.idle, cycles[0]);
    EXPECT_EQ(profile.overlap.control_only, cycles[1]);
    EXPECT_EQ(profile.overlap.transfer_only, cycles[2] + cycles[3]);
    EXPECT_EQ(profile.overlap.compute_only, cycles[4] + cycles[5]);
    EXPECT_EQ(profile.overlap.transfer_and_compute, cycles[6] + cycles[7]);
    EXPECT_EQ(profile.engines[kAlu].cycles, cycles[4] + cycles[5] + cycles[6] + cycles[7]);
    EXPECT_EQ(profile.scratchpad_bytes[0], std::ranges::count(touched, true));
    for (size_t index = 0; index < events.size(); ++index) {
      const LineUsage& line = profile.lines[profile.line_of_event[index]];
      EXPECT_EQ(line.callers[0].line, events[index].site.address);
      EXPECT_EQ(line.engine, events[index].track % kTracksPerCore);
    }
  }
}

TEST(AddUp, TellsPathsToOneCallApart) {
  Recording recording = RecordingOf(
      100, {EventOn(kDma, 0, 30, 7), EventOn(kDma, 30, 50, 8), EventOn(kDma, 50, 60, 9)});
  recording.locate = [](CallSite site) {
    const SourceLine caller = {site.address == 7 ? "tile.h" : "k.c", int(site.address)};
    return std::vector<SourceLine>{{"tile.h", site.address == 9 ? 2 : 1}, {"tile.h", 5}, caller};
  };
  const Profile profile = AddUp(recording);
  EXPECT_EQ(profile.lines.at(0).place, "tile.h:1 from 7");
  EXPECT_EQ(profile.lines.at(1).place, "tile.h:1 from k.c:8");
  EXPECT_EQ(profile.lines.at(2).place, "tile.h:2");
  EXPECT_EQ(profile.lines.at(2).Path(), "tile.h:2 from tile.h:5 from k.c:9");
}

// Loads of 30 cycles, each followed by 70 of computing. `buffers` take turns.
Recording TakingTurns(int steps, int buffers) {
  std::vector<Event> events;
  for (int step = 0; step < steps; ++step) {
    events.push_back(EventOn(kDma, 10 + 100 * step, 40 + 100 * step));
    events.back().global_bytes = 10;
    events.back().scratchpad_uses = {{0, step % buffers * 10, step % buffers * 10 + 10, true}};
    events.push_back(EventOn(kAlu, 40 + 100 * step, 110 + 100 * step));
  }
  return RecordingOf(10 + 100 * steps, events);
}

TEST(Advise, OverlapHidesAllOfTheShorterEngineButOneStep) {
  const auto advice = AdviceFor(TakingTurns(10, 1));
  ASSERT_EQ(advice.size(), 1);
  EXPECT_TRUE(advice[0].first.starts_with("DMA and ALU take turns. Move the next tile"));
  EXPECT_EQ(advice[0].second, 270);

  EXPECT_TRUE(
      AdviceFor(TakingTurns(10, 2)).at(0).first.starts_with("DMA and ALU take turns, although"));
  EXPECT_TRUE(
      AdviceFor(TakingTurns(1, 1)).at(0).first.starts_with("DMA and ALU take turns, because"));
}

TEST(Advise, ALossCountsOnlyUntilAnotherEngineIsTheLimit) {
  Event transfer = EventOn(kDma, 10, 610);
  transfer.losses = {{.cause = "is hidden", .cycles = 500, .advice = "is hidden"}};
  Event compute = EventOn(kAlu, 10, 1010, 41);
  compute.losses = {
      {.cause = "idles", .cycles = 620, .advice = "uses {0} NPUs. Use more", .figures = {5}},
      {.cause = "has no remedy", .cycles = 300}};
  const auto advice = AdviceFor(RecordingOf(1010, {transfer, compute}));
  ASSERT_EQ(advice.size(), 1);
  EXPECT_EQ(advice[0].first, "k.c:41 (call) uses 5 NPUs. Use more.");
  EXPECT_EQ(advice[0].second, 400);
}

TEST(Advise, JoinsThePathsThatLeadToOneCall) {
  std::vector events = {EventOn(kAlu, 10, 510, 1), EventOn(kAlu, 510, 1010, 2)};
  for (Event& event : events) event.losses = {{.cause = "idles", .cycles = 100, .advice = "idles"}};
  Recording recording = RecordingOf(1010, events);
  recording.locate = [](CallSite site) {
    return std::vector<SourceLine>{{"k.c", 9}, {"k.c", int(site.address)}};
  };
  EXPECT_EQ(AdviceFor(recording),
            (std::vector<std::pair<std::string, Cycles>>{{"k.c:9 (call) idles.", 200}}));
}

TEST(Advise, NamesRepeatedLoadsAndUnevenCores) {
  Event transfer = EventOn(kDma, 10, 1010, 7);
  transfer.global_bytes = 400;
  transfer.buffer_use = {.buffer = 0, .repeated_bytes = 300};
  Recording repeating = RecordingOf(1010, {transfer});
  repeating.timeline.buffers = {"a"};
  const auto traffic = AdviceFor(repeating);
  ASSERT_EQ(traffic.size(), 1);
  EXPECT_NE(traffic[0].first.find("75% of what it loads is a repeat"), std::string::npos);
  EXPECT_EQ(traffic[0].second, 750);

  std::vector events = {EventOn(kAlu, 10, 1010), EventOn(kTracksPerCore + kAlu, 10, 210)};
  for (Event& event : events) event.padded_operations = event.end - event.start;
  const auto balance = AdviceFor(RecordingOf(1010, events, 2));
  ASSERT_EQ(balance.size(), 1);
  EXPECT_EQ(balance[0].second, 400);
}

TEST(FindBottleneck, BlamesTheCpuOnlyWhenTheEnginesWaitForIt) {
  EXPECT_EQ(BottleneckOf(RecordingOf(110, {EventOn(kCpu, 10, 105), EventOn(kAlu, 50, 110)})),
            "CPU");
  EXPECT_EQ(BottleneckOf(RecordingOf(
                110, {EventOn(kCpu, 10, 100), EventOn(kDma, 12, 30), EventOn(kAlu, 30, 110)})),
            "ALU");
  EXPECT_EQ(BottleneckOf(RecordingOf(15, {EventOn(kDma, 10, 15)})), "launch");
}

TEST(EngineSections, GiveEachKindOfCoreItsMeanMicroseconds) {
  const Recording recording =
      RecordingOf(1000, {EventOn(kAlu, 0, 900), EventOn(kTracksPerCore + kAlu, 0, 300)}, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "\nµs     10.00  0.00  0.00  6.00\n",
                      ProfileText(recording, AddUp(recording), Colour::kOff));
}

// A kernel that moves 50 bytes, and whose commands ask for 700 operations in 100 cycles.
Recording Working() {
  std::vector events = {EventOn(kDma, 10, 50), EventOn(kAlu, 50, 100)};
  events[0].global_bytes = 50;
  events[1].useful_operations = 700;
  return RecordingOf(100, events);
}

TEST(DrawRoofline, PlotsOnlyWorkThatWasCounted) {
  Recording recording = Working();
  const auto picture = [&] { return DrawRoofline(recording, AddUp(recording)).picture; };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ">2.00 per byte<", picture());
  recording.least_work.macs = 0;
  recording.result.problem = "softmax";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ">14.0 per byte<", picture());
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "multiply-adds", picture());
  recording.timeline.events[1].useful_operations = 0;
  EXPECT_EQ(picture(), "");
}

TEST(DrawRoofline, KeepsItsLabelsApartAndInThePicture) {
  std::mt19937 random(1);
  const auto up_to = [&](double most) {
    return std::llround(std::pow(most, std::uniform_real_distribution()(random)));
  };
  for (int round = 0; round < 200; ++round) {
    Recording recording = Working();
    recording.least_work = {.bytes = up_to(1e8), .macs = up_to(1e10)};
    recording.bound = {.launch = up_to(1e4),
                       .memory = recording.least_work.bytes / 10,
                       .compute = recording.least_work.macs / 100};
    recording.result.cycles = recording.bound.total() * up_to(round % 2 == 0 ? 2 : 1000);
    recording.timeline.events[0].global_bytes = recording.least_work.bytes * up_to(10);
    const std::string svg = DrawRoofline(recording, AddUp(recording)).picture;
    SCOPED_TRACE(svg);
    std::vector<std::array<double, 3>> lines;  // Left, right and baseline.
    for (size_t at = 0; (at = svg.find("<text class=\"label", at + 1)) != std::string::npos;) {
      const double x = std::stod(svg.substr(svg.find("x=\"", at) + 3));
      const double y = std::stod(svg.substr(svg.find("y=\"", at) + 3));
      const size_t text = svg.find('>', at) + 1;
      const double width = 6.0 * (svg.find('<', text) - text);
      const double left = svg.compare(text - 5, 3, "end") == 0 ? x - width : x;
      ASSERT_TRUE(left > 50 && left + width < 360 && y > 30 && y < 234);
      for (const auto& [from, to, baseline] : lines)
        ASSERT_TRUE(to < left || from > left + width || std::abs(baseline - y) > 11);
      lines.push_back({left, left + width, y});
    }
    ASSERT_EQ(lines.size(), 6);
  }
}

TEST(ProfilePage, HasOnlyTheScriptAndStyleThatAPolicyCanHash) {
  const Recording recording = Working();
  for (const Language language : {Language::kEnglish, Language::kChinese}) {
    const Speaking speaking(language);
    std::string page = ProfilePage(recording, AddUp(recording), {"k.c", {{"k.c", "x"}}}, {});
    for (const std::string& part : {"<style>" + ProfileStyle() + "</style>",
                                    "<script type=\"module\">" + ProfileScript() + "</script>",
                                    std::string(R"(<script id="run" type="application/json">)")}) {
      ASSERT_TRUE(page.contains(part));
      page.erase(page.find(part), part.size());
    }
    for (const char* other : {"<script", "<style", "style=", " onclick", "src=", "href="})
      EXPECT_PRED_FORMAT2(testing::IsNotSubstring, other, page);
  }
}

TEST(ProfilePage, KeepsNamesAndSourceAsText) {
  const std::string markup = "</script><img src=x>";
  Recording recording = RecordingOf(100, {EventOn(kDma, 10, 50), EventOn(kAlu, 50, 100)});
  recording.result.solution = markup;
  recording.result.message = recording.result.log = recording.result.shape = markup;
  recording.result.warnings = {markup};
  recording.timeline.events[1].losses = {{"is slow", 40}};
  recording.locate = [&](CallSite) { return std::vector{SourceLine{markup, 1}}; };
  const std::string page =
      ProfilePage(recording, AddUp(recording), {markup, {{markup, markup}}}, {.defines = {markup}});
  EXPECT_EQ(page.find("<img"), std::string::npos);
  EXPECT_NE(page.find("&#60;img src=x&#62;</code>"), std::string::npos);
}

}  // namespace
}  // namespace okk
