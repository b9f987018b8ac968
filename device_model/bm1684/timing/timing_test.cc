// Properties that keep contestants from finding a hole in the model, and the published figures that
// it must agree with.

#include <gtest/gtest.h>

#include <random>

#include "device_model/bm1684/timing/clock.h"
#include "device_model/bm1684/timing/event_details.h"

namespace okk::bm1684 {
namespace {

constexpr int kTrials = 3000;
constexpr int kKinds = 7;

const Timing kShipped;

double CyclesOf(const Command& command) { return DemandOf(command).Cycles(kShipped); }

double MicrosecondsOf(const Command& command) { return CyclesOf(command) / kCyclesPerMicrosecond; }

Tensor InDdr(const Dim4& shape, const std::optional<Dim4>& strides = {}) {
  return SystemTensor(Space::kGlobal, 0, shape, strides);
}

// Makes commands whose layout follows from the seed alone, so that their size can vary by itself.
class CommandMaker {
 public:
  explicit CommandMaker(int seed) : random_(seed) {}

  int Random(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  Dim4 Shape() { return {Random(1, 4), Random(1, 150), Random(1, 20), Random(1, 40)}; }

  Command Make(int kind, const Dim4& shape) {
    const Tensor result = LocalTensor(Address(128), shape);
    switch (kind) {
      case 0:
        return Copy{result, System(shape)};
      case 1:
        return Copy{System(shape), Random(0, 1) ? result : System(shape)};
      case 2:
        return Fill{Random(0, 1) ? result : System(shape)};
      case 3:
        return Matmul{LocalMatrix(0, shape.n, shape.c * shape.w, shape.w),
                      LocalMatrix(Address(128), shape.n, shape.h, Random(1, 64)),
                      LocalMatrix(0, shape.h, shape.c * shape.w, shape.w), std::nullopt,
                      shape.c * shape.w};
      case 4: {
        const int channels = Random(1, 200);
        return Convolution{result, Strided({shape.n, channels, shape.h, shape.w}),
                           CompactTensor(0, {(channels + 1) / 2, shape.c, 1, 1}, 8), std::nullopt,
                           RandomWindow()};
      }
      case 5:
        return Pooling{.output = result, .input = Strided(shape), .window = RandomWindow()};
      default:
        return Elementwise{static_cast<Elementwise::Operation>(Random(0, 26)),
                           Strided(shape),
                           {{{Strided(shape)}}}};
    }
  }

 private:
  int64_t Address(int alignment) { return Random(0, 63) * kNpuBytes + Random(0, 99) * alignment; }

  // Any of its strides may be zero.
  Dim4 Strides(const Dim4& shape, int w) {
    const int h = Random(0, 5) == 0 ? 0 : (shape.w + Random(0, 1) * Random(0, 40)) * w;
    const int c = Random(0, 5) == 0 ? 0 : shape.h * h + Random(0, 1) * Random(0, 40);
    return {Random(0, 1) * (shape.c * c + Random(0, 1) * Random(0, 40)), c, h, w};
  }

  Tensor System(const Dim4& shape) {
    const auto space = static_cast<Space>(Random(0, 1) ? 1 : Random(0, 3));
    return SystemTensor(space, Random(0, 1) * Random(0, 99) * 4, shape, Strides(shape, 1));
  }

  Tensor Strided(const Dim4& shape) {
    return LocalTensor(Address(4), shape, Strides(shape, Random(0, 3)));
  }

  Window RandomWindow() { return {{Random(1, 3), Random(1, 3)}, {Random(1, 3), Random(1, 3)}}; }

  std::mt19937 random_;
};

TEST(TimingTest, NothingBeatsThePeakRatesOrThePorts) {
  const double best_burst = std::min(kShipped.prices[kReadBurst], kShipped.prices[kWriteBurst]);
  for (int trial = 0; trial < kTrials; ++trial) {
    CommandMaker maker(trial);
    const Command command = maker.Make(trial % kKinds, maker.Shape());
    Event event;
    AddDetails(command, DemandOf(command), 0, kShipped, event);
    const double cycles = CyclesOf(command) - kShipped.prices[kBdcSetup];
    const int per_lane = std::holds_alternative<Convolution>(command) ? 2 : 1;
    ASSERT_LE(event.useful_operations, cycles * kNpus * kLanes * per_lane) << trial;
    ASSERT_LE(event.useful_operations, event.padded_operations) << trial;
    ASSERT_LE(event.global_bytes, cycles / best_burst * kBurstBytes) << trial;
    const Tensor& result = *Operands(command).begin()->tensor;
    const int port_bytes = kBurstBytes * (EngineOf(command) == Engine::kBdc ? kNpus : 1);
    ASSERT_LE(result.elements() * result.element_bytes, cycles * port_bytes) << trial;
    Cycles lost = 0;
    for (const Loss& loss : event.losses) lost += loss.cycles;
    ASSERT_LE(lost, CyclesOf(command)) << trial;
  }
}

// Sixteen floats more leave every run aligned as it was.
TEST(TimingTest, MoreWorkIsNeverCheaper) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const Dim4 shape = CommandMaker(-trial).Shape();
    const double cycles = CyclesOf(CommandMaker(trial).Make(trial % kKinds, shape));
    for (int32_t Dim4::* dimension : {&Dim4::n, &Dim4::c, &Dim4::h, &Dim4::w}) {
      Dim4 larger = shape;
      larger.*dimension += 16;
      ASSERT_GE(CyclesOf(CommandMaker(trial).Make(trial % kKinds, larger)), cycles)
          << trial << ": " << ToString(shape) << " to " << ToString(larger);
    }
  }
}

double EndOf(const std::vector<Demand>& demands, bool parallel, const Timing& timing) {
  Clock clock(timing);
  clock.Advance({Step::Kind::kStartParallel});
  if (!parallel) clock.Advance({Step::Kind::kEndParallel});
  for (const Demand& demand : demands) clock.Advance({Step::Kind::kCommand, 10, &demand});
  return clock.end();
}

TEST(TimingTest, AParallelRegionLiesBetweenItsBusierEngineAndTheSeries) {
  Timing without_conflicts;
  without_conflicts.engine_conflict = 0;
  for (int trial = 0; trial < kTrials / 10; ++trial) {
    CommandMaker maker(trial);
    std::vector<Demand> demands(maker.Random(1, 12));
    double busy[2] = {};
    for (Demand& demand : demands) {
      demand = DemandOf(maker.Make(maker.Random(0, kKinds - 1), maker.Shape()));
      busy[demand.engine == Engine::kBdc] += demand.Cycles(kShipped);
    }
    const double parallel = EndOf(demands, true, without_conflicts);
    ASSERT_LE(parallel, EndOf(demands, false, kShipped)) << trial;
    ASSERT_GE(parallel, kShipped.launch + std::max(busy[0], busy[1])) << trial;
    ASSERT_GE(EndOf(demands, true, kShipped), parallel) << trial;
  }
}

TEST(TimingTest, AFullQueueHoldsUpTheOtherEnginesCommands) {
  const Demand compute = DemandOf(Elementwise{.destination = LocalTensor(0, {1, 1, 999, 999})});
  const Demand load = DemandOf(Fill{InDdr({1, 3, 999, 999})});
  const auto too_many = static_cast<size_t>(kShipped.queue_depth) + 1;
  std::vector<Demand> grouped(too_many, compute);
  grouped.resize(2 * too_many, load);
  std::vector<Demand> alternating;
  for (size_t i = 0; i < too_many; ++i) alternating.insert(alternating.end(), {compute, load});
  EXPECT_GT(EndOf(grouped, true, kShipped), EndOf(alternating, true, kShipped) + 50000);
}

TEST(TimingTest, AgreesWithFiguresFromTheContestsBoards) {
  Clock empty(kShipped);
  empty.Advance({Step::Kind::kPoll, 60});  // About the instructions of an empty kernel.
  EXPECT_NEAR(empty.end() / kCyclesPerMicrosecond, 32, 3);

  const Dim4 large{1, 64, 128, 1024};
  const double kilobytes = 4e-3 * large.elements();
  const double read_rate = kilobytes / MicrosecondsOf(Copy{LocalTensor(0, large), InDdr(large)});
  const double write_rate = kilobytes / MicrosecondsOf(Copy{InDdr(large), LocalTensor(0, large)});
  EXPECT_GE(read_rate, 27.2);
  EXPECT_GE(write_rate, 24.9);
  // Transposition 14 copies 8 MiB in long runs.
  const Tensor whole = InDdr({1, 64, 128, 256});
  const double copying = EndOf({DemandOf(Copy{whole, whole})}, false, kShipped);
  EXPECT_NEAR(kShipped.OnHostClock(copying / kCyclesPerMicrosecond, Host::kSecond), 762, 50);

  const Dim4 floats{1, 1000, 1000, 1};
  const Tensor every_third = InDdr(floats, Dim4{0, 3000, 3, 1});
  EXPECT_NEAR(MicrosecondsOf(Copy{every_third, every_third}) / 1000, 6.4, 1.6);
  // Transpositions 4 and 2, which read floats that lie 196 and 4 apart.
  EXPECT_NEAR(MicrosecondsOf(Copy{InDdr(floats), InDdr(floats, Dim4{0, 1, 196, 1})}) / 1000, 3.7,
              0.3);
  EXPECT_NEAR(MicrosecondsOf(Copy{InDdr(floats), InDdr(floats, Dim4{0, 1, 4, 1})}) / 1000, 4.9,
              0.3);

  // In TFLOPS, a command lies between the best whole kernel on the boards and the published peak.
  const Tensor square = LocalMatrix(0, 1024, 1024, 16);
  const Matmul matmul{square, LocalMatrix(4 * kBankBytes, 1024, 1024, 16), square};
  const double matmul_rate = 2e-6 * 1024 * 1024 * 1024 / MicrosecondsOf(matmul);
  EXPECT_GT(matmul_rate, 0.92);
  EXPECT_LT(matmul_rate, 2.2 / 2);
  const Tensor image = LocalTensor(0, {1, 128, 50, 50});
  const Convolution convolution{
      image, image, CompactTensor(kBankBytes, {64, 128, 3, 3}, 8), std::nullopt, {{3}, {3}}};
  const double convolution_rate = 2e-6 * image.elements() * 128 * 9 / MicrosecondsOf(convolution);
  EXPECT_GT(convolution_rate, 1.91);
  EXPECT_LT(convolution_rate, 2.2);

  const Demand tiny = DemandOf(Elementwise{});
  Clock clock(kShipped);
  clock.Advance({Step::Kind::kCommand, 24, &tiny});  // The instructions of a tight loop.
  const double first = clock.end();
  clock.Advance({Step::Kind::kCommand, 24, &tiny});
  EXPECT_NEAR((clock.end() - first) / kCyclesPerMicrosecond, 3.6, 0.4);
}

TEST(TimingTest, OnlyALongRunSeesTheHostWakeLate) {
  for (const Host host : {Host::kFirst, Host::kSecond}) {
    EXPECT_NEAR(kShipped.OnHostClock(50, host), 50, 0.5);
    EXPECT_NEAR(kShipped.OnHostClock(1000, host), 1000 + kShipped.host_waking, 0.5);
  }
  Timing sleepier;
  sleepier.host_waking *= 2;
  const std::vector<Demand> long_run = {DemandOf(Fill{InDdr({1, 9, 999, 999})})};
  EXPECT_EQ(EndOf(long_run, false, sleepier), EndOf(long_run, false, kShipped));
}

TEST(TimingTest, BdcMovesNothingBetweenNpusFasterThanGdma) {
  for (int trial = 0; trial < kTrials / 10; ++trial) {
    CommandMaker maker(trial);
    const Dim4 shape = maker.Shape();
    const Tensor to = LocalTensor(0, shape);
    const Tensor from = LocalTensor(maker.Random(1, 63) * kNpuBytes, shape);
    const double by_gdma = CyclesOf(Copy{to, from}) - kShipped.prices[kGdmaSetup];
    ASSERT_GE(CyclesOf(Elementwise{.destination = to, .sources = {{{from}}}}), by_gdma) << trial;
    ASSERT_GE(CyclesOf(Pooling{.output = to, .input = from}), by_gdma) << trial;
    ASSERT_EQ(DemandOf(Pooling{.output = from, .input = from}).counts[kNpuCrossing], 0);
  }
}

TEST(TimingTest, UnmeasuredWaysToShuffleFloatsAreNoBargain) {
  const Dim4 floats{1, 64, 1000, 1};
  const Dim4 scattered{0, 1, 64, 1};
  const double measured = CyclesOf(Copy{InDdr(floats), InDdr(floats, scattered)});
  const Tensor local = LocalTensor(0, floats, scattered);
  EXPECT_GE(CyclesOf(Copy{InDdr(floats), local}), 0.95 * measured);  // It reads no DDR.
  EXPECT_GE(CyclesOf(Copy{LocalTensor(kBankBytes, floats), local}), measured);
  EXPECT_GE(CyclesOf(Copy{InDdr(floats, scattered), InDdr(floats)}), measured);
  EXPECT_GE(CyclesOf(Copy{SystemTensor(Space::kL2, 0, floats, scattered), local}),
            CyclesOf(Copy{InDdr(floats, scattered), local}));

  const Tensor row = LocalTensor(0, {1, 1, 1, 1000});
  const auto copy_with_stride = [&](int stride) {
    const Tensor source = LocalTensor(kBankBytes, row.shape, Dim4{0, 0, 0, stride});
    return CyclesOf(Elementwise{.destination = row, .sources = {{{source}}}});
  };
  EXPECT_GE(copy_with_stride(-1), copy_with_stride(kLanes));
}

TEST(TimingTest, FunctionsTakeAsManyHardwareCommandsAsTheVendorCounts) {
  using enum Elementwise::Operation;
  for (const auto& [operation, commands] : {std::pair{kExp, 7},
                                            {kSigmoid, 10},
                                            {kTaylorExp, 2},
                                            {kTanh, 11},
                                            {kSquareRoot, 2},
                                            {kDivide, 1}}) {
    EXPECT_EQ(DemandOf(Elementwise{operation}).hardware_commands, commands);
  }
}

// The examples of docs/contestant/timing.md.
TEST(TimingTest, CountsAreAsWorkedOutByHand) {
  const Tensor matrix = LocalMatrix(0, 100, 96, 24);
  const PerCharge load = DemandOf(Copy{matrix, InDdr(matrix.shape, Dim4{1000, 24, 24, 1})}).counts;
  PerCharge expected{};
  expected[kGdmaSetup] = 1;
  expected[kReadBurst] = 800;
  expected[kPartialBurst] = 400;
  expected[kRealignedBurst] = 300;
  expected[kDdrJump] = 100;
  EXPECT_EQ(load, expected);

  const Matmul product{LocalMatrix(2 * kBankBytes, 10, 96, 24),
                       LocalMatrix(kBankBytes, 10, 100, 32), matrix};
  expected = {};
  expected[kBdcSetup] = 1;
  expected[kResult] = 20;
  expected[kMatmulStep] = 2000;
  EXPECT_EQ(DemandOf(product).counts, expected);
}

}  // namespace
}  // namespace okk::bm1684
