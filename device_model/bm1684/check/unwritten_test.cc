#include "device_model/bm1684/check/unwritten.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "device_model/bm1684/check/random_commands.h"

namespace okk::bm1684 {
namespace {

constexpr ByteRange kOutput{4032, 4400};

// What a byte is to a step that reads it: clean, or the first step that read unwritten memory
// for it.
using Reader = StepId;
constexpr Reader kClean = UINT32_MAX;

// The brute-force model: it follows each term of each result.
class TaintModel {
 public:
  Reader Read(const Byte& byte, StepId step) const {
    const auto [space, address] = byte;
    if (space == Space::kGlobal && !kOutput.Overlaps({address, address + 1})) return kClean;
    if (address >= RegionOf(space).bytes) return kClean;
    const auto found = written_.find(byte);
    return found == written_.end() ? step : found->second;
  }

  void Issue(StepId step, const Command& command) {
    step_ = step;
    std::visit([this](const auto& kind) { Follow(kind); }, command);
    for (const auto& [byte, reader] : results_) written_[byte] = reader;
    results_.clear();
  }

 private:
  Reader Read(const Tensor& tensor, const Dim4& index, int first = 0, int bytes = 8) const {
    const std::vector<Byte> element = BytesOf(tensor, index);
    Reader reader = kClean;
    for (int i = first; i < std::min<int>(first + bytes, element.size()); ++i) {
      reader = std::min(reader, Read(element[i], step_));
    }
    return reader;
  }

  // `terms` takes an index and a byte within the element.
  void Compute(const Tensor& result, const std::function<Reader(const Dim4&, int)>& terms) {
    ForEachIndex(result, [&](const Dim4& index) {
      int place = 0;
      for (const Byte& byte : BytesOf(result, index)) results_[byte] = terms(index, place++);
    });
  }

  // Over the taps of the window at `place`, on channel `c`.
  Reader ReadWindow(const Tensor& input, const Window& window, const Dim4& place, int32_t c,
                    const std::function<Reader(int32_t, int32_t)>& weight) const {
    Reader reader = kClean;
    for (int32_t i = 0; i < window.h.size; ++i) {
      for (int32_t j = 0; j < window.w.size; ++j) {
        const int32_t h = place.h * window.h.stride + i * window.h.dilation - window.h.padding;
        const int32_t w = place.w * window.w.stride + j * window.w.dilation - window.w.padding;
        const bool inside = h >= 0 && h < input.shape.h && w >= 0 && w < input.shape.w;
        reader =
            std::min({reader, weight(i, j), inside ? Read(input, {place.n, c, h, w}) : kClean});
      }
    }
    return reader;
  }

  void Follow(const Fill& fill) {
    Compute(fill.destination, [](const Dim4&, int) { return kClean; });
  }

  void Follow(const Copy& copy) {
    const std::vector<Byte> to = BytesOf(copy.destination), from = BytesOf(copy.source);
    for (size_t i = 0; i < to.size(); ++i) written_[to[i]] = Read(from[i], step_);
  }

  void Follow(const Matmul& matmul) {
    Compute(matmul.output, [&](const Dim4& at, int) {
      Reader reader = std::min(matmul.accumulate ? Read(matmul.output, at) : kClean,
                               matmul.bias ? Read(*matmul.bias, {0, at.c, 0, at.w}) : kClean);
      const int32_t width = matmul.left.shape.w;
      for (int32_t k = 0; k < matmul.right.shape.n; ++k) {
        reader = std::min({reader, Read(matmul.left, {at.n, k / width, 0, k % width}),
                           Read(matmul.right, {k, at.c, 0, at.w})});
      }
      return reader;
    });
  }

  void Follow(const Convolution& command) {
    Compute(command.output, [&](const Dim4& at, int) {
      Reader reader = std::min(command.accumulate ? Read(command.output, at) : kClean,
                               command.bias ? Read(*command.bias, {0, at.c, 0, 0}) : kClean);
      for (int32_t c = 0; c < command.input.shape.c; ++c) {
        const auto weight = [&](int32_t i, int32_t j) {
          return Read(command.weights, {c / 2, at.c, i, j}, c % 2 * 4, 4);
        };
        reader = std::min(reader, ReadWindow(command.input, command.window, at, c, weight));
      }
      return reader;
    });
  }

  void Follow(const Pooling& pooling) {
    Compute(pooling.output, [&](const Dim4& at, int) {
      const auto weight = [&](int32_t i, int32_t j) {
        return pooling.weights ? Read(*pooling.weights, {0, at.c, i, j}) : kClean;
      };
      return std::min(pooling.bias ? Read(*pooling.bias, {0, at.c, 0, 0}) : kClean,
                      ReadWindow(pooling.input, pooling.window, at, at.c, weight));
    });
  }

  void Follow(const Elementwise& command) {
    using enum Elementwise::Operation;
    const auto operation = command.operation;
    const ElementSource &a = command.sources[0], &b = command.sources[1];
    const auto terms = [&](const Dim4& at, int byte) {
      if (operation == kAnd && !b.tensor && b.constant == 0) return kClean;
      if (operation == kXor && a.tensor == b.tensor) return kClean;
      if (operation == kInt8ToFloat) return Read(*a.tensor, at, 0, 1);
      const bool bytewise = operation == kCopy || operation == kAnd || operation == kXor;
      const auto read = [&](const std::optional<Tensor>& tensor) {
        return !tensor ? kClean : bytewise ? Read(*tensor, at, byte, 1) : Read(*tensor, at);
      };
      return std::min({read(a.tensor), read(b.tensor),
                       operation == kMultiplyAdd ? read(command.destination) : kClean});
    };
    Compute(command.destination, terms);
    if (command.work) Compute(*command.work, terms);
  }

  void Follow(const FixedPoint& command) {
    Compute(command.destination, [&](const Dim4& at, int byte) {
      const int32_t n = at.n * command.packing.per_word() + byte * 8 / command.packing.bits;
      if (n >= command.batch) return kClean;
      const auto read = [&](const Tensor& words, const Packing& packing) {
        const int size = packing.bits / 8;
        return Read(words, {n * size / 4, at.c, at.h, at.w}, n * size % 4, size);
      };
      return std::min(
          read(*command.sources[0].words.tensor, command.sources[0].packing),
          command.reads_destination() ? read(command.destination, command.packing) : kClean);
    });
  }

  StepId step_ = 0;
  std::map<Byte, Reader> written_;
  std::map<Byte, Reader> results_;
};

class TaintCrossCheck {
 public:
  TaintCrossCheck(int seed, bool whole_words)
      : random_(seed, 64 << seed % 4, whole_words), whole_words_(whole_words) {}

  // Most inputs are first filled but for a few elements, or else nearly all would be tainted.
  void Step() {
    const Command command = random_.NextCommand();
    for (const Operand& operand : Operands(command)) {
      if (!operand.read || random_.OneIn(5)) continue;
      const int holes = random_.Between(0, 1) * random_.Between(2, 60);
      if (holes == 0) Issue(Fill{*operand.tensor});
      ForEachIndex(*operand.tensor, [&](const Dim4& index) {
        if (holes == 0 || random_.OneIn(holes)) return;
        const int size = operand.tensor->element_bytes;
        const auto [space, address] = BytesOf(*operand.tensor, index).front();
        const bool half_pair = size == 8 && random_.OneIn(holes);
        Issue(Fill{SystemTensor(space, address, {}, {}, half_pair ? 4 : size)});
      });
    }
    Issue(command);
    for (const Operand& operand : Operands(command)) {
      for (const Byte& byte : BytesOf(*operand.tensor)) {
        if (!testing::Test::HasFailure()) Compare(byte);
      }
    }
  }

  void CompareOutput() {
    int64_t derived = 0;
    for (int64_t address = kOutput.begin; address < kOutput.end; ++address) {
      derived += model_.Read({Space::kGlobal, address}, step_) < step_ ? 1 : 0;
    }
    EXPECT_EQ(tracker_.FindInOutput(step_, kOutput).value_or(TaintedBytes{}).bytes, derived);
  }

  int64_t clean_bytes = 0;
  int64_t derived_bytes = 0;

 private:
  void Issue(const Command& command) {
    tracker_.Issue(step_, command, Operands(command));
    model_.Issue(step_++, command);
  }

  void Compare(const Byte& byte) {
    const Reader expected = model_.Read(byte, step_);
    const auto found =
        tracker_.LoadFromCpu(step_, SystemTensor(byte.first, byte.second, {}, {}, 1));
    ASSERT_EQ(found.has_value(), expected != kClean) << "at " << byte.second;
    clean_bytes += expected == kClean ? 1 : 0;
    derived_bytes += expected < step_ ? 1 : 0;
    // The bytes of a word share one origin, unless they were never written.
    if (found && (whole_words_ || expected == step_)) {
      ASSERT_EQ(found->origin.reader(), expected) << "at " << byte.second;
    }
  }

  RandomCommands random_;
  bool whole_words_;
  Budget budget_;
  UnwrittenTracker tracker_{kOutput, budget_};
  TaintModel model_;
  StepId step_ = 0;
};

class Unwritten : public testing::TestWithParam<bool> {};

TEST_P(Unwritten, AgreesWithAModelOfEveryTerm) {
  int64_t clean_bytes = 0, derived_bytes = 0;
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    TaintCrossCheck check(seed, GetParam());
    for (int step = 0; step < 12 && !HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      check.Step();
    }
    check.CompareOutput();
    clean_bytes += check.clean_bytes;
    derived_bytes += check.derived_bytes;
  }
  EXPECT_GT(clean_bytes, 50'000);
  EXPECT_GT(derived_bytes, 20'000);
}

INSTANTIATE_TEST_SUITE_P(WholeWords, Unwritten, testing::Bool());

TEST(TaintMapTest, RefusesToSpendGigabytesOnOrigins) {
  TaintMap map(Space::kGlobal, {0, 8 * kGiB});
  const Origin origin(5, Space::kGlobal, 7 * kGiB);
  map.Taint({6 * kGiB, 6 * kGiB + 4}, origin);
  int found = 0;
  map.ForEachTaint({6 * kGiB, 6 * kGiB + 4}, 9, [&](ByteRange /*bytes*/, Origin kept) {
    found += kept.reader() == 5 && kept.address() == 7 * kGiB ? 1 : 0;
  });
  EXPECT_EQ(found, 1);
  EXPECT_THROW(map.Taint({0, kGiB}, origin), KernelError);
}

}  // namespace
}  // namespace okk::bm1684
