#include "device_model/ascend/inspect/core_dumps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "device_model/ascend/execute/tile_math.h"

namespace okk::ascend {
namespace {

struct MatrixFormat {
  Space space;
  int element_bytes;
};

// As cube_dump_place_t.
constexpr std::array<MatrixFormat, 6> kMatrixFormats = {{{Space::kL1, 2},
                                                         {Space::kL0A, 2},
                                                         {Space::kL0B, 2},
                                                         {Space::kL0C, 4},
                                                         {Space::kUb, 2},
                                                         {Space::kUb, 4}}};

int64_t OffsetOfElement(const DumpRequest& request, int64_t row, int64_t column) {
  const auto [space, element_bytes] = kMatrixFormats[request.format];
  const int64_t stride = request.stride[0];
  if (space == Space::kUb) return request.address + row * stride + column * element_bytes;
  const int64_t strip = column / kCubeSide;
  int64_t line =
      strip * (space == Space::kL1 ? stride : RoundUp(request.shape[0], kCubeSide)) + row;
  if (LocalMemory::IsWidened(space)) {
    const int64_t square = row / kCubeSide * CeilDiv(request.shape[1], kCubeSide) + strip;
    line = square * kCubeSide + row % kCubeSide;
  }
  return request.address + (line * kCubeSide + column % kCubeSide) * element_bytes;
}

// Empty if the matrix can be read.
std::string FaultOfRequest(const DumpRequest& request, const Stream* core, const Spec& chip) {
  if (!core) return "only a core has local memory";
  if (request.format < 0 || request.format >= std::ssize(kMatrixFormats))
    return "there is no such place";
  const auto [space, element_bytes] = kMatrixFormats[request.format];
  if ((space == Space::kUb) != (core->kind == CoreKind::kVector))
    return fmt::format("a {} core has no {}", KindName(core->kind), SpaceName(space));
  const auto [fewest, most] = std::minmax(request.shape[0], request.shape[1]);
  if (fewest < 1 || most > DumpList::kMaxElements)
    return fmt::format("rows and columns must be from 1 to {}", DumpList::kMaxElements);
  if (request.stride[0] < 0) return "the stride is negative";
  if (space == Space::kL1 && request.stride[0] < request.shape[0])
    return "the pitch is below its rows";
  if ((request.address | (space == Space::kUb ? request.stride[0] : 0)) % element_bytes != 0)
    return fmt::format("each row must start on a multiple of {} bytes", element_bytes);
  const int64_t end =
      OffsetOfElement(request, request.shape[0] - 1, request.shape[1] - 1) + element_bytes;
  const int32_t capacity = chip.capacity[static_cast<int>(space)];
  if (end <= capacity) return "";
  return fmt::format("it ends {} bytes past the {} KiB of {}", end - capacity, capacity / kKiB,
                     SpaceName(space));
}

float ValueAt(const LocalMemory& memory, MatrixFormat format, int64_t offset) {
  const std::byte* const bytes = memory.At(format.space, offset);
  std::array<float, kCubeSide> values{};
  if (format.element_bytes == sizeof(float) || LocalMemory::IsWidened(format.space)) {
    std::memcpy(values.data(), bytes, sizeof(float));
  } else {
    std::array<Half, kCubeSide> halves{};
    std::memcpy(halves.data(), bytes, sizeof(Half));
    Widen(halves.data(), values.data(), kCubeSide);
  }
  return values[0];
}

}  // namespace

void CoreDumps::Note(const DumpRequest& request, const Stream* core, const std::string& place,
                     size_t log_bytes) {
  const std::string where = core ? fmt::format("{} on {}", place, core->name()) : place;
  if (std::string fault = FaultOfRequest(request, core, chip_); !fault.empty()) {
    return dumps_.Refuse(request, where, log_bytes, std::move(fault));
  }
  const bool wide = kMatrixFormats[request.format].element_bytes == sizeof(float);
  const Pending pending{request, dumps_.Add(request, where, log_bytes, wide ? "float32" : "float16",
                                            {request.shape[0], request.shape[1]})};
  if (!pending.dump) return;
  const std::vector<Command>& commands = core->commands;
  const auto last = std::find_if(commands.rbegin(), commands.rend(),
                                 [](const Command& command) { return command.moves_data(); });
  if (last == commands.rend()) return Fill(pending, StateOf(*core), nullptr);
  StateOf(*core).pending.emplace(commands.rend() - last - 1, pending);
}

void CoreDumps::AfterCommand(const Stream& core, const Command& command,
                             const LocalMemory& memory) {
  CoreState& state = StateOf(core);
  if (state.pending.empty()) return;
  const Region& to = command.to;
  for (int64_t row = 0; row < to.rows && !to.global(); ++row) {
    state.written[static_cast<int>(to.space)].Add(
        {to.row_start(row), to.row_start(row) + to.row_bytes});
  }
  while (const auto due = state.pending.extract(&command - core.commands.data())) {
    Fill(due.mapped(), state, &memory);
  }
}

CoreDumps::CoreState& CoreDumps::StateOf(const Stream& core) {
  const auto [entry, is_new] = cores_.try_emplace({core.kind, core.id});
  for (int space = 0; is_new && space < kLocalSpaces; ++space) {
    entry->second.written[space] = WrittenBytes(chip_.capacity[space]);
  }
  return entry->second;
}

void CoreDumps::Fill(const Pending& pending, const CoreState& core, const LocalMemory* memory) {
  using State = TensorDump::State;
  const auto& [request, dump] = pending;
  const MatrixFormat format = kMatrixFormats[request.format];
  for (int64_t row = 0; row < request.shape[0]; ++row) {
    for (int64_t column = 0; column < request.shape[1]; ++column) {
      const int64_t offset = OffsetOfElement(request, row, column);
      const bool written = memory && core.written[static_cast<int>(format.space)].Contains(
                                         {offset, offset + format.element_bytes});
      dump->states.push_back(written ? State::kWritten : State::kUnwritten);
      dump->values.push_back(written ? ValueAt(*memory, format, offset) : NAN);
    }
  }
}

}  // namespace okk::ascend
