// What a run looked like in time: events on named tracks. A device schedules the events and says
// what slowed each one; the profiler only adds them up, so it needs to know no device.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/calls/call.h"

namespace okk {

using Cycles = int64_t;

struct Track {
  enum class Role { kControl, kTransfer, kCompute };

  std::string engine;  // Such as "GDMA". A device with many cores repeats it for each.
  Role role = Role::kControl;
  int core = 0;
  std::string core_kind;  // Such as "cube", where cores differ. Each kind counts from core 0.
};

// An on-chip memory that the kernel lays out itself.
struct Scratchpad {
  std::string name;
  int64_t bytes = 0;  // Of one NPU or core.
  int banks = 1;
};

struct ScratchpadUse {
  int scratchpad = 0;
  int32_t begin = 0;
  int32_t end = 0;
  bool written = false;
};

// Cycles of an event that a better-formed command would not have spent.
struct Loss {
  std::string_view cause;  // A literal that completes "line 41 ...", such as "leaves NPUs idle".
  Cycles cycles = 0;
  // A literal that completes the same sentence, and then gives the remedy. Its {0} and {1} stand
  // for the figures. Empty if the device knows no remedy.
  std::string_view advice;
  std::array<int32_t, 2> figures{};
};

// Which buffer of global memory a transfer loads or stores.
struct BufferUse {
  int buffer = -1;  // Into Timeline::buffers.
  bool written = false;
  int64_t repeated_bytes = 0;  // That earlier commands of its core have moved in that direction.
};

// A rectangle of the output matrix, in elements.
struct OutputTile {
  int32_t row = 0;
  int32_t column = 0;
  int32_t rows = 0;
  int32_t columns = 0;
};

// A figure for the whole run that the events do not add up to, such as a cache's hit rate.
struct Counter {
  std::string name;  // Such as "L2 hit rate".
  double value = 0;
  std::string unit;  // Such as "%".
};

struct Event {
  int track = 0;
  std::string_view name;  // The API call. Outlives the timeline.
  CallSite site;
  Cycles start = 0;
  Cycles end = 0;
  int64_t global_bytes = 0;       // Moved to or from global memory.
  int64_t useful_operations = 0;  // Multiply-adds or element operations that were asked for.
  int64_t padded_operations = 0;  // The same, with idle lanes and idle units counted.
  int units = 0;                  // How many of Timeline::units had work.
  std::vector<Loss> losses;
  std::vector<ScratchpadUse> scratchpad_uses;
  std::optional<OutputTile> tile;  // What it stored of the result, on a device that can tell.
  std::optional<BufferUse> buffer_use;
  Cycles setup = 0;  // The part of its time that any command pays, however small.
  int call = -1;     // Into Timeline::calls, for a command.
};

// A call's arguments, which become text only if they are shown.
struct KeptCall {
  explicit KeptCall(const Call& call)
      : index(call.index), words(call.words.begin(), call.words.end()) {}

  int index = 0;
  std::vector<uint32_t> words;
};

struct Timeline {
  std::vector<Track> tracks;
  std::vector<Scratchpad> scratchpads;
  std::string unit_name;  // What works in parallel, such as "NPU".
  int units = 1;
  std::vector<Event> events;  // In order of start on each track.
  std::vector<Counter> counters;
  std::vector<std::string> buffers;  // The names of those in global memory.
  Cycles launch = 0;                 // Before the kernel's first instruction.
  std::vector<Loss> launch_losses;   // These complete "the kernel ...".
  std::vector<KeptCall> calls;
  std::string (*describe)(const Call&) = nullptr;  // As in messages: "name(parameter=value, ...)".
};

}  // namespace okk
