#include "device_model/bm1684/check/races.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "device_model/bm1684/check/random_commands.h"

namespace okk::bm1684 {
namespace {

// What overflows the last NPU lands nowhere.
std::set<Byte> ExistingBytes(const Tensor& tensor) {
  std::set<Byte> bytes;
  for (const Byte& byte : BytesOf(tensor)) {
    if (byte.second < RegionOf(byte.first).bytes) bytes.insert(byte);
  }
  return bytes;
}

// The brute-force model: for each byte, the steps that read it and those that write it.
class ByteUsers {
 public:
  void Add(StepId step, const Operands& operands) {
    for (const Operand& operand : operands) {
      for (const Byte& byte : ExistingBytes(*operand.tensor)) {
        (operand.written ? writers_ : readers_)[byte].insert(step);
      }
    }
  }

  bool ClashesWith(const Operand& operand) const {
    return std::ranges::any_of(ExistingBytes(*operand.tensor), [&](const Byte& byte) {
      return writers_.contains(byte) || (operand.written && readers_.contains(byte));
    });
  }

  void ExpectRace(const Clash& clash, const Race& race) const {
    std::vector<Byte> shared;
    std::ranges::set_intersection(ExistingBytes(*clash.later.tensor),
                                  ExistingBytes(race.earlier.tensor), std::back_inserter(shared));
    ASSERT_EQ(race.bytes, std::ssize(shared));
    EXPECT_EQ(race.first_address, shared.at(0).second);
    EXPECT_TRUE(clash.earlier_wrote || clash.later.written);
    EXPECT_TRUE((clash.earlier_wrote ? writers_ : readers_).at(shared[0]).count(race.earlier.step));
  }

 private:
  std::map<Byte, std::set<StepId>> readers_, writers_;
};

class RaceCrossCheck {
 public:
  explicit RaceCrossCheck(int seed) : random_(seed, 64 << seed % 6, false) {}

  void Step() {
    if (random_.OneIn(7)) {
      Control();
    } else if (random_.OneIn(3)) {
      AccessFromCpu();
    } else {
      Issue();
    }
  }

  std::map<std::string, int> seen;

 private:
  void Control() {
    random_.NextControlCall();
    if (detector_.region_start()) {
      detector_.EndParallel();
    } else if (random_.OneIn(2)) {
      detector_.Poll(random_.current());
      unpolled_ = {};
    } else {
      detector_.StartParallel(random_.current());
      in_region_.clear();
    }
  }

  void AccessFromCpu() {
    const Tensor element = random_.NextCpuAccess();
    const bool is_store = random_.OneIn(2);
    const Operand operand{"", &element, !is_store, is_store};
    const std::optional<Clash> clash = detector_.AccessFromCpu(random_.current(), operand);
    ASSERT_EQ(clash.has_value(), unpolled_.ClashesWith(operand));
    if (clash) unpolled_.ExpectRace(*clash, detector_.Trace(random_.current(), *clash));
    ++seen[clash ? "CPU race" : "CPU alone"];
  }

  void Issue() {
    const Command command = random_.NextCommand();
    const Operands operands(command);
    const Engine engine = EngineOf(command);
    const std::optional<Clash> clash = detector_.Issue(random_.current(), engine, operands);
    unpolled_.Add(random_.current(), operands);
    if (!detector_.region_start()) {
      ASSERT_FALSE(clash);
      return;
    }
    const ByteUsers& other = in_region_[engine == Engine::kBdc ? Engine::kGdma : Engine::kBdc];
    ASSERT_EQ(clash.has_value(), std::ranges::any_of(operands, [&](const Operand& operand) {
                return other.ClashesWith(operand);
              }));
    if (clash) other.ExpectRace(*clash, detector_.Trace(random_.current(), *clash));
    in_region_[engine].Add(random_.current(), operands);
    ++seen[clash ? std::string(clash->later.written ? "W" : "R") +
                       (clash->earlier_wrote ? "AW" : "AR")
                 : "apart"];
  }

  RandomCommands random_;
  RaceDetector detector_{random_, kGlobalBytes};
  ByteUsers unpolled_;
  std::map<Engine, ByteUsers> in_region_;
};

TEST(Races, AgreeWithAModelOfEveryByte) {
  std::map<std::string, int> seen;
  for (int seed = 0; seed < 36 && !HasFailure(); ++seed) {
    RaceCrossCheck check(seed);
    for (int step = 0; step < 100 && !HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      check.Step();
    }
    for (const auto& [outcome, count] : check.seen) seen[outcome] += count;
  }
  for (const char* outcome : {"RAW", "WAR", "WAW", "apart", "CPU race", "CPU alone"}) {
    EXPECT_GE(seen[outcome], 30) << outcome;
  }
}

// GDMA fills the even words from offset 0, and BDC those that start at `bdc_address`.
struct TwoEngines final : History {
  explicit TwoEngines(int64_t address) : bdc_address(address) {}

  std::vector<Command> CommandsOf(StepId step) const override {
    ++lookups;
    const auto words = [](int64_t start) {
      return LocalTensor(start, {1, 64, 8, 1}, {{0, 0, 2, 1}});
    };
    if (step % 2 == 0) return {Fill{words(0)}};
    return {Elementwise{.destination = words(bdc_address)}};
  }

  // Returns how often the detector looked back.
  int64_t RunRegion(StepId commands) {
    RaceDetector detector(*this, kGlobalBytes);
    detector.StartParallel(0);
    for (StepId step = 0; step < commands; ++step) {
      const Command command = CommandsOf(step).front();
      EXPECT_FALSE(detector.Issue(step, EngineOf(command), Operands(command)));
    }
    return lookups - commands;
  }

  int64_t bdc_address;
  mutable int64_t lookups = 0;
};

TEST(Races, NeverLookBackWhileOffsetsDiffer) { EXPECT_EQ(TwoEngines(128).RunRegion(10'000), 0); }

TEST(Races, LookBackOnceAnEngineAtInterleavedBuffers) {
  EXPECT_LE(TwoEngines(4).RunRegion(10'000), 2 * 10'000);
}

}  // namespace
}  // namespace okk::bm1684
