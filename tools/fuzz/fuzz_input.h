#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>

namespace okk {

// Turns a fuzzer's bytes into choices. Past their end, every choice is the first.
class FuzzInput {
 public:
  explicit FuzzInput(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  bool empty() const { return bytes_.empty(); }

  template <class T>
  T Take() {
    T value{};
    const size_t count = std::min(sizeof value, bytes_.size());
    if (count != 0) std::memcpy(&value, bytes_.data(), count);
    bytes_ = bytes_.subspan(count);
    return value;
  }

  uint32_t Below(uint32_t end) { return (end <= 256 ? Take<uint8_t>() : Take<uint32_t>()) % end; }
  bool OneIn(uint32_t count) { return Below(count) == count - 1; }

  template <class T>
  T OneOf(std::initializer_list<T> values) {
    return values.begin()[Below(values.size())];
  }

  // Any word, but mostly one at which a limit or an overflow is likely to lie.
  uint32_t AwkwardWord() {
    if (OneIn(4)) return Take<uint32_t>();
    const uint32_t power = 1U << Below(32);
    const uint32_t word = power + Below(3) - 1;
    return OneIn(4) ? -word : word;
  }

  // Makes a few of the words awkward, or none.
  void Damage(std::span<uint32_t> words) {
    while (!words.empty() && OneIn(3)) {
      const uint32_t place = Below(words.size());
      words[place] = AwkwardWord();
    }
  }

 private:
  std::span<const uint8_t> bytes_;
};

}  // namespace okk
