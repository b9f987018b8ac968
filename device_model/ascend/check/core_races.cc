#include "device_model/ascend/check/core_races.h"

#include <algorithm>
#include <stdexcept>

namespace okk::ascend {
namespace {

constexpr int64_t kBytesPerBit = 2;

// Calls visit(word, mask) for the bitmap's words under a region.
template <class Visit>
void ForEachWord(const Region& region, Visit visit) {
  for (int64_t row = 0; row < region.rows; ++row) {
    const int64_t begin = (region.row_start(row) - GlobalMemory::kStart) / kBytesPerBit;
    const int64_t last = begin + region.row_bytes / kBytesPerBit - 1;
    uint64_t mask = ~uint64_t{0} << begin % 64;
    for (int64_t word = begin / 64; word < last / 64; ++word, mask = ~uint64_t{0}) {
      visit(word, mask);
    }
    visit(last / 64, mask & ~uint64_t{0} >> (63 - last % 64));
  }
}

Access WriterOf(const Access& access, const Phase& phase) {
  for (const Segment& segment : phase) {
    if (segment.stream == access.stream) continue;
    for (const Command& command : segment.commands) {
      if (Overlap(command.to, *access.region)) return {segment.stream, &command, &command.to};
    }
  }
  throw std::logic_error("the bitmap holds a write that no command made");
}

// From the first to the last byte that a phase writes.
std::pair<int64_t, int64_t> WrittenRange(const Phase& phase) {
  std::pair<int64_t, int64_t> range{INT64_MAX, 0};
  for (const Segment& segment : phase) {
    for (const Command& command : segment.commands) {
      if (!command.to.global()) continue;
      range = {std::min(range.first, command.to.start), std::max(range.second, command.to.end())};
    }
  }
  return range;
}

}  // namespace

CoreRaceFinder::CoreRaceFinder() : written_(kGlobalBytes / kBytesPerBit / 8) {}

bool CoreRaceFinder::IsWritten(const Region& region) const {
  const std::span<const uint64_t> words = written_.As<uint64_t>();
  uint64_t found = 0;
  ForEachWord(region, [&](int64_t word, uint64_t mask) { found |= words[word] & mask; });
  return found != 0;
}

void CoreRaceFinder::Mark(const Segment& segment, bool written) {
  const std::span<uint64_t> words = written_.As<uint64_t>();
  for (const Command& command : segment.commands) {
    if (!command.to.global()) continue;
    ForEachWord(command.to, [&](int64_t word, uint64_t mask) {
      words[word] = written ? words[word] | mask : words[word] & ~mask;
    });
  }
}

std::optional<Race> CoreRaceFinder::Find(const Phase& phase) {
  const auto [begin, end] = WrittenRange(phase);
  // The first pass compares each core with the writes of those before it, and the second, which
  // leaves the bitmap empty again, with the writes of those after it.
  for (const bool first_pass : {true, false}) {
    for (const Segment& segment : phase) {
      if (!first_pass) Mark(segment, false);
      for (const Command& command : segment.commands) {
        const Region& region = command.global_side();
        if (!region.global() || region.start >= end || region.end() <= begin) continue;
        if (!IsWritten(region)) continue;
        const Access access{segment.stream, &command, &region};
        return Race{WriterOf(access, phase), access};
      }
      if (first_pass) Mark(segment, true);
    }
  }
  return std::nullopt;
}

}  // namespace okk::ascend
