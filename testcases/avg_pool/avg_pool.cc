#include "testcases/avg_pool/avg_pool.h"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/parallel.h"
#include "testcases/framework/products/sum_bound.h"

namespace okk {
namespace {

constexpr double kPoolThreshold = 1e-4;

// The window's travel down or across an image.
struct PoolAxis {
  PoolAxis(const Shape& shape, int axis)
      : size(shape[2 + axis]),
        kernel(shape[4 + axis]),
        pad_before(shape[6 + 2 * axis]),
        padded(size + pad_before + shape[7 + 2 * axis]),
        stride(shape[10 + axis]),
        counts_padding(shape[13] != 0) {
    outputs = (shape[12] != 0 ? CeilDiv(padded - kernel, stride) : (padded - kernel) / stride) + 1;
  }

  // The pixels of the image under one place of the window.
  int64_t First(int64_t output) const { return std::max<int64_t>(output * stride - pad_before, 0); }
  int64_t End(int64_t output) const {
    return std::min(output * stride - pad_before + kernel, size);
  }
  int64_t Pixels(int64_t output) const { return End(output) - First(output); }

  int64_t Divisor(int64_t output) const {
    return counts_padding ? std::min(kernel, padded - output * stride) : Pixels(output);
  }

  int64_t size, kernel, pad_before, padded, stride;
  bool counts_padding;
  int64_t outputs = 0;
};

// Of a mean of so many terms that are not zero: see docs/contestant/rules.md.
double RelativeTolerance(int64_t terms) { return 0x1p-24 * (16 + 3 * std::sqrt(terms)); }

// Sums in T, in the contest's order. Calls store(index, mean, terms that are not zero) on any
// thread.
template <class T, class Store>
void AverageWindows(const Shape& shape, std::span<const float> input, Store store) {
  const PoolAxis down(shape, 0), across(shape, 1);
  const int64_t grain = Grain(1 << 18, across.outputs * down.kernel * across.kernel);
  ParallelFor(down.outputs * shape[0] * shape[1], grain, [&](int64_t begin, int64_t end) {
    for (int64_t line = begin, index = begin * across.outputs; line < end; ++line) {
      const int64_t plane = line / down.outputs * down.size * across.size;
      const int64_t y = line % down.outputs;
      for (int64_t x = 0; x < across.outputs; ++x) {
        T sum = 0;
        int64_t terms = 0;
        for (int64_t row = down.First(y); row < down.End(y); ++row) {
          for (const float term :
               input.subspan(plane + row * across.size + across.First(x), across.Pixels(x))) {
            sum += term;
            terms += term != 0 ? 1 : 0;
          }
        }
        store(index++, sum / static_cast<T>(down.Divisor(y) * across.Divisor(x)), terms);
      }
    }
  });
}

}  // namespace

Work AvgPoolProblem::LeastWork(const Shape& shape) const {
  int64_t pixels_read = int64_t{shape[0]} * shape[1];
  int64_t additions = pixels_read;
  for (const PoolAxis& axis : {PoolAxis(shape, 0), PoolAxis(shape, 1)}) {
    int64_t distinct = 0;
    int64_t all = 0;
    for (int64_t output = 0; output < axis.outputs; ++output) {
      distinct +=
          axis.End(output) - std::max(axis.First(output), output > 0 ? axis.End(output - 1) : 0);
      all += axis.Pixels(output);
    }
    pixels_read *= distinct;
    additions *= all;
  }
  return {.bytes = Tensors(shape)[0].bytes() + 4 * pixels_read, .macs = additions};
}

std::vector<InputSet> AvgPoolProblem::InputSets(const Shape& shape) const {
  int64_t terms = 1;
  double separate_windows = 1.0 * shape[0] * shape[1];
  for (const PoolAxis& axis : {PoolAxis(shape, 0), PoolAxis(shape, 1)}) {
    terms *= std::min(axis.kernel, axis.size);
    separate_windows *= std::max<int64_t>(1, axis.size / (axis.kernel + axis.stride));
  }
  const auto miss_rounding = [&](int64_t count) {
    return std::pow(std::erf(RelativeTolerance(count) * std::sqrt(count / 2.0) / 1.8e-4),
                    separate_windows);
  };
  // A term hides below two tolerances of the sum, which is about half the number of terms.
  std::vector<InputSet> sets(
      TriesToCatch(std::pow(RelativeTolerance(terms) * (terms + 1), separate_windows)));
  InputSet short_sums;
  if (terms > kSparseTerms) short_sums = {"sparse", {.density = 1.0F * kSparseTerms / terms}};
  for (double miss = std::pow(miss_rounding(terms), sets.size()); miss > kLuckyPassChance;
       miss *= miss_rounding(std::min(terms, kSparseTerms))) {
    sets.push_back(short_sums);
  }
  return sets;
}

std::vector<Reference> AvgPoolProblem::Solve(const Shape& shape, const Inputs& inputs,
                                             Rules rules) const {
  const int64_t outputs = Tensors(shape)[0].elements();
  const std::span<const float> input = inputs["input"].As<float>();
  Reference reference = rules == Rules::kStrict ? Reference::StrictUnfilled(outputs)
                                                : Reference::Contest2022(outputs, kPoolThreshold);
  if (rules == Rules::kStrict) {
    AverageWindows<double>(shape, input, [&](int64_t index, double mean, int64_t terms) {
      reference.values()[index] = mean;
      reference.tolerances()[index] = static_cast<float>(mean * RelativeTolerance(terms));
    });
  } else {
    AverageWindows<float>(shape, input, [&](int64_t index, float mean, int64_t /*terms*/) {
      reference.values()[index] = mean;
    });
  }
  return std::move(reference).Alone();
}

}  // namespace okk
