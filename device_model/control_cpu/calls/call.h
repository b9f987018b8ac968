// How a kernel's call to the device API crosses from the emulated CPU to a device model.

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace okk {

using CodeAddress = uint32_t;

// A place in the contestant's own code. Program::Locate turns it into source lines.
struct CallSite {
  CodeAddress address = 0;
  std::array<CodeAddress, 3> callers{};  // Innermost first, and zero where there are no more.

  friend auto operator<=>(const CallSite&, const CallSite&) = default;
};

struct SourceLine {
  std::string file;  // A key of Source::files.
  int line = 0;
  std::string function;
};

// Where the CPU is, and how much it has done since the run began.
struct CpuProgress {
  CallSite site;
  int64_t instructions = 0;
};

struct ParameterLayout {
  enum class Kind {
    kWord,        // One word in Call::words.
    kDoubleWord,  // Two words, the low one first.
    kPointer,     // The pointer, then the words that it points to, which are zero if it is null.
  };
  Kind kind = Kind::kWord;
  int pointee_words = 0;
};

struct CallLayout {
  std::string name;
  std::vector<ParameterLayout> parameters;
  bool returns_value = false;  // Only such calls make the CPU wait for the device model.
};

struct Call {
  int index = 0;                    // Into the device's list of layouts.
  std::span<const uint32_t> words;  // As many as the layout says. Their values are untrusted.
  CpuProgress progress;
};

}  // namespace okk
