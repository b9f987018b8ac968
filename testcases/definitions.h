// For tests: each operator's definition, written out one element at a time, with the ways in which
// a right kernel may round and a wrong one may cheat.

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "device_model/devices.h"
#include "testcases/framework/instance.h"

namespace okk {

inline Instance Filled(const Problem& problem, const Shape& shape, const Seed& seed, Rules rules,
                       size_t set = 0) {
  Instance instance(problem, shape, MakeDevice(problem.devices().front())->Open());
  instance.Fill(seed, rules, set);
  return instance;
}

// Runs `compute` on every output element, as a kernel would.
inline Comparison CompareWith(Instance& instance, const std::function<float(int64_t)>& compute) {
  std::vector<float> output(instance.tensors()[0].elements());
  for (size_t i = 0; i < output.size(); ++i) output[i] = compute(i);
  Context& chip = instance.context();
  chip.CopyIn(chip.memory().buffers()[0].address, std::as_bytes(std::span(output)));
  return instance.Compare();
}

// The indices of a term's factors in the first and second input.
using Terms = std::vector<std::pair<int64_t, int64_t>>;

// In the order of the contest's references.
inline Terms TermsOf(const Problem& problem, const Shape& shape, int64_t index) {
  Terms terms;
  if (problem.name() == "matmul") {
    for (int64_t k = 0; k < shape[1]; ++k) {
      terms.emplace_back(index / shape[2] * shape[1] + k, k * shape[2] + index % shape[2]);
    }
    return terms;
  }
  const bool depthwise = problem.name() == "depthwise";
  const int32_t* p = &shape[depthwise ? 2 : 3];  // H, W, kernel, pad, stride, dilation.
  const int64_t channels = p[-1];
  const int64_t height = (p[0] + p[4] + p[5] - (p[2] - 1) * p[10] - 1) / p[8] + 1;
  const int64_t width = (p[1] + p[6] + p[7] - (p[3] - 1) * p[11] - 1) / p[9] + 1;
  const int64_t plane = index / width / height;
  const int64_t taps = p[2] * p[3];
  for (int64_t tap = 0; tap < taps; ++tap) {
    const int64_t y = index / width % height * p[8] + tap / p[3] * p[10] - p[4];
    const int64_t x = index % width * p[9] + tap % p[3] * p[11] - p[6];
    if (y < 0 || y >= p[0] || x < 0 || x >= p[1]) continue;
    if (depthwise) terms.emplace_back((plane * p[0] + y) * p[1] + x, plane % channels * taps + tap);
    for (int64_t c = 0; !depthwise && c < shape[1]; ++c) {
      terms.emplace_back(((plane / channels * shape[1] + c) * p[0] + y) * p[1] + x,
                         ((c / 2 * channels + plane % channels) * taps + tap) * 2 + c % 2);
    }
  }
  return terms;
}

inline float Unchanged(float value) { return value; }

template <int kBits>
float KeepSignificantBits(float value) {
  constexpr uint32_t kUnit = 1U << (24 - kBits);
  return std::bit_cast<float>((std::bit_cast<uint32_t>(value) + kUnit / 2) & ~(kUnit - 1));
}

template <class T>
std::vector<T> ProductsOf(const Instance& instance, const Terms& terms,
                          float (*round)(float) = Unchanged) {
  const std::span<const float> first = instance.View(1).As<float>();
  const std::span<const float> second = instance.View(2).As<float>();
  std::vector<T> products;
  products.reserve(terms.size());
  for (const auto& [i, j] : terms) products.push_back(T{round(first[i])} * round(second[j]));
  return products;
}

template <class T>
T InOrder(const std::vector<T>& terms) {
  return std::accumulate(terms.begin(), terms.end(), T{0});
}

inline float InChains(const std::vector<float>& terms, size_t count) {
  std::vector<float> chains(count);
  for (size_t i = 0; i < terms.size(); ++i) chains[i % count] += terms[i];
  return InOrder(chains);
}

inline float Pairwise(std::span<const float> terms) {
  if (terms.size() <= 1) return terms.empty() ? 0 : terms[0];
  return Pairwise(terms.first(terms.size() / 2)) + Pairwise(terms.subspan(terms.size() / 2));
}

// The contest's reference, in T, over the channels from `first_channel`.
template <class T>
std::vector<T> SoftmaxOf(const Instance& instance, float (*round)(float), int first_channel = 0) {
  const std::vector<int64_t>& size = instance.tensors()[1].dimensions;
  const std::span<const float> input = instance.View(1).As<float>();
  const int64_t pixels = size[2] * size[3];
  std::vector<T> output(input.size());
  for (int64_t column = 0; column < size[0] * pixels; ++column) {
    const auto at = [&](int c) {
      return (column / pixels * size[1] + c) * pixels + column % pixels;
    };
    T most = -5;
    T sum = 0;
    for (int c = 0; c < size[1]; ++c) most = std::max<T>(most, round(input[at(c)]));
    for (int c = 0; c < size[1]; ++c) output[at(c)] = std::exp(round(input[at(c)]) - most);
    for (int c = first_channel; c < size[1]; ++c) sum += output[at(c)];
    for (int c = 0; c < size[1]; ++c) output[at(c)] /= sum;
  }
  return output;
}

}  // namespace okk
