// Calls a handler by its name in okk.h, with the words that the control CPU would send.

#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

// The constructors are implicit, so that a test's list of arguments reads like the C call.
// NOLINTBEGIN(google-explicit-constructor)
struct TestArgument {
  TestArgument(int64_t value) : words{static_cast<uint32_t>(value)} {}
  TestArgument(const Dim4& dimensions) : TestArgument(std::optional(dimensions)) {}
  TestArgument(std::nullopt_t none) : TestArgument(std::optional<Dim4>(none)) {}
  TestArgument(const std::optional<Dim4>& pointee) : words{pointee.has_value()} {
    for (const int32_t word : std::bit_cast<std::array<int32_t, 4>>(pointee.value_or(Dim4{}))) {
      words.push_back(word);
    }
  }
  // A pointer to an x32_or_addr_t. The padding after its flag holds rubbish.
  TestArgument(bool is_address, uint32_t word) : words{1, 0xABCDEF00 | is_address, word} {}

  static TestArgument Null(int pointee_words) {
    TestArgument argument(0);
    argument.words.resize(1 + pointee_words);
    return argument;
  }

  std::vector<uint32_t> words;
};
// NOLINTEND(google-explicit-constructor)

// Returns the commands that the call issues. Throws KernelError as the handler does.
std::vector<Command> Lower(const std::string& name, const std::vector<TestArgument>& arguments);

}  // namespace okk::bm1684
