#include "device_model/ascend/execute/executor.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/pages.h"
#include "base/parallel.h"
#include "base/spares.h"
#include "device_model/ascend/execute/tile_math.h"

namespace okk::ascend {
namespace {

constexpr int kSquare = kCubeSide * kCubeSide;

// A command's regions as host pointers.
struct Operands {
  std::byte* to;
  const std::byte* from;
  const std::byte* second_from;
};

const Half* Halves(const std::byte* bytes) { return reinterpret_cast<const Half*>(bytes); }
Half* Halves(std::byte* bytes) { return reinterpret_cast<Half*>(bytes); }
const float* FloatsAt(const std::byte* bytes) { return reinterpret_cast<const float*>(bytes); }
float* FloatsAt(std::byte* bytes) { return reinterpret_cast<float*>(bytes); }

void CopyRows(const Command& command, const Operands& at) {
  const int32_t bytes = command.from.row_bytes;
  for (int64_t row = 0; row < command.from.rows; ++row) {
    std::byte* const to = at.to + row * command.to.stride;
    std::memcpy(to, at.from + row * command.from.stride, bytes);
    std::memset(to + bytes, 0, command.to.row_bytes - bytes);
  }
}

void ConvertToNz(const Command& command, const Operands& at) {
  // Rows far apart defeat the host's prefetcher, and strips a power of two apart its cache, unless
  // a few rows go to each strip together.
  constexpr int64_t kRowsTogether = 8;
  const Region source = command.from;
  const int64_t strip_stride = command.to.stride;
  const int64_t whole_strips = source.row_bytes / kBlockBytes;
  const int64_t tail_bytes = source.row_bytes % kBlockBytes;
  for (int64_t first = 0; first < source.rows; first += kRowsTogether) {
    const int64_t end = std::min<int64_t>(first + kRowsTogether, source.rows);
    for (int64_t strip = 0; strip < whole_strips; ++strip) {
      for (int64_t row = first; row < end; ++row) {
        std::memcpy(at.to + strip * strip_stride + row * kBlockBytes,
                    at.from + row * source.stride + strip * kBlockBytes, kBlockBytes);
      }
    }
  }
  for (int64_t row = 0; tail_bytes > 0 && row < source.rows; ++row) {
    std::byte* const to = at.to + whole_strips * strip_stride + row * kBlockBytes;
    std::memset(to, 0, kBlockBytes);
    std::memcpy(to, at.from + row * source.stride + whole_strips * kBlockBytes, tail_bytes);
  }
}

// Strides are in elements. `rows` is at most 16.
void TransposeSquare(const Half* from, int64_t from_stride, int64_t rows, Half* to,
                     int64_t to_stride) {
  for (int64_t row = 0; row < rows; ++row) {
#pragma GCC unroll 16
    for (int column = 0; column < kCubeSide; ++column) {
      to[column * to_stride + row] = from[row * from_stride + column];
    }
  }
}

void LoadOperandTile(const Command& command, const Operands& at) {
  const int64_t source_rows = command.from.row_bytes / kBlockBytes;
  const int64_t squares_in_row = CeilDiv(command.n, kCubeSide);
  for (int64_t strip = 0; strip < command.from.rows; ++strip) {
    for (int64_t band = 0; band * kCubeSide < source_rows; ++band) {
      const Half* from = Halves(at.from + strip * command.from.stride) + band * kSquare;
      const int64_t rows = std::min<int64_t>(kCubeSide, source_rows - band * kCubeSide);
      if (command.transpose) {
        Half square[kSquare] = {};
        TransposeSquare(from, kCubeSide, rows, square, kCubeSide);
        Widen(square, FloatsAt(at.to) + (strip * squares_in_row + band) * kSquare, kSquare);
      } else {
        Widen(from, FloatsAt(at.to) + (band * squares_in_row + strip) * kSquare, rows * kCubeSide);
      }
    }
  }
}

void StoreResultTile(const Command& command, const Operands& at) {
  const int64_t strip_size = RoundUp(command.m, kCubeSide) * kCubeSide;
  const int64_t columns = RoundUp(command.n, kCubeSide);
  const bool narrow = command.to.row_bytes == command.n * static_cast<int>(sizeof(Half));
  std::vector<float> floats(columns);
  std::vector<Half> halves(columns);
  for (int64_t row = 0; row < command.m; ++row) {
    for (int64_t strip = 0; strip * kCubeSide < columns; ++strip) {
      std::memcpy(&floats[strip * kCubeSide],
                  FloatsAt(at.from) + strip * strip_size + row * kCubeSide,
                  kCubeSide * sizeof(float));
    }
    if (narrow) Narrow(floats.data(), halves.data(), columns);
    std::memcpy(at.to + row * command.to.stride,
                narrow ? static_cast<const void*>(halves.data()) : floats.data(),
                command.to.row_bytes);
  }
}

void TransposeInUb(const Command& command, const Operands& at) {
  const int64_t from_stride = command.from.stride / sizeof(Half);
  const int64_t to_stride = command.to.stride / sizeof(Half);
  for (int64_t row = 0; row < command.from.rows; row += kCubeSide) {
    for (int64_t column = 0; column < command.to.rows; column += kCubeSide) {
      TransposeSquare(Halves(at.from) + row * from_stride + column, from_stride, kCubeSide,
                      Halves(at.to) + column * to_stride + row, to_stride);
    }
  }
}

void MultiplyRows(const Command& command, const Operands& at) {
  for (int64_t first = 0; first < command.k; first += kCubeSide) {
    const int64_t rows = std::min<int64_t>(kCubeSide, command.k - first);
    Half scalars[kCubeSide] = {};
    float scales[kCubeSide];
    std::copy_n(Halves(at.second_from) + first, rows, scalars);
    Widen(scalars, scales, kCubeSide);
    for (int64_t row = 0; row < rows; ++row) {
      AddScaled(Halves(at.from + (first + row) * command.from.stride), scales[row], FloatsAt(at.to),
                command.n);
    }
  }
}

void ExecuteCommand(const Command& command, const Operands& at) {
  using enum Operation;
  if ((command.operation == kMmad || command.operation == kVecMac) && !command.accumulate) {
    std::memset(at.to, 0, command.to.row_bytes);
  }
  switch (command.operation) {
    case kGmToL1Nd2Nz:
      return ConvertToNz(command, at);
    case kGmToL1:
    case kGmToUb:
    case kUbToGm:
    case kVecCopy:
      return CopyRows(command, at);
    case kL1ToL0A:
    case kL1ToL0B:
      return LoadOperandTile(command, at);
    case kMmad:
      return AddProduct({FloatsAt(at.from), FloatsAt(at.second_from), FloatsAt(at.to), command.m,
                         command.k, command.n});
    case kFixpipe:
      return StoreResultTile(command, at);
    case kVecTranspose:
      return TransposeInUb(command, at);
    case kVecMac:
      return MultiplyRows(command, at);
    case kVecAdd:
      std::transform(FloatsAt(at.from), FloatsAt(at.from) + command.n, FloatsAt(at.to),
                     FloatsAt(at.to), std::plus());
      return;
    case kVecCast:
      return Narrow(FloatsAt(at.from), Halves(at.to), command.n);
    case kSetFlag:
    case kWaitFlag:
    case kBarrier:
      return;
  }
}

class Executor {
 public:
  Executor(const Recording& recording, const Spec& chip, GlobalMemory& memory,
           const AfterCommand& after)
      : chip_(chip), memory_(memory), after_(after), workspace_(recording.workspace_bytes) {
    for (const Stream& stream : recording.streams) {
      cores_.push_back({std::ranges::count_if(stream.commands, &Command::moves_data)});
    }
  }

  void RunInTurn(const Phase& phase) {
    RunCores(phase, 0, std::ssize(phase));
    NoteWritten(phase);
  }

  void RunSideBySide(const Phase& phase) {
    constexpr int64_t kPieceOutputBytes = 512 * kKiB;
    int64_t bytes = 0;
    for (const Segment& segment : phase) {
      for (const Command& command : segment.commands) bytes += command.to.bytes();
    }
    ParallelFor(std::ssize(phase), Grain(kPieceOutputBytes, bytes / std::ssize(phase)),
                [&](int64_t begin, int64_t end) { RunCores(phase, begin, end); });
    NoteWritten(phase);
  }

 private:
  // Fresh pages are slow, so a core has local memory only from its first command to its last.
  struct CoreState {
    int64_t commands_left = 0;
    std::unique_ptr<LocalMemory> local;
  };

  void RunCores(const Phase& phase, int64_t begin, int64_t end) {
    for (int64_t core = begin; core < end; ++core) {
      for (const Command& command : phase[core].commands) {
        if (command.moves_data()) Run(command, *phase[core].stream, cores_[core]);
      }
    }
  }

  void Run(const Command& command, const Stream& stream, CoreState& core) {
    if (!core.local) {
      core.local = spares_.Take().value_or(nullptr);
      if (!core.local) core.local = std::make_unique<LocalMemory>(chip_);
      core.local->Poison(stream.kind);
    }
    const auto at = [&](const Region& region) {
      if (!region.global()) return core.local->At(region.space, region.start);
      return region.start < kWorkspaceStart ? memory_.At(region.start)
                                            : workspace_.data() + (region.start - kWorkspaceStart);
    };
    ExecuteCommand(command, {at(command.to), at(command.from), at(command.second_from)});
    if (after_) after_(stream, command, *core.local);
    if (--core.commands_left == 0) spares_.Keep(std::move(core.local));
  }

  void NoteWritten(const Phase& phase) {
    for (const Segment& segment : phase) {
      for (const Command& command : segment.commands) {
        if (command.to.global() && command.to.start < kWorkspaceStart) NoteWritten(command.to);
      }
    }
  }

  void NoteWritten(const Region& region) {
    Buffer& buffer = memory_.Holder(region.start, region.end() - region.start);
    for (int64_t row = 0; row < region.rows; ++row) {
      const int64_t begin = region.row_start(row) - buffer.address;
      buffer.written.Add({begin, begin + region.row_bytes});
    }
  }

  const Spec& chip_;
  GlobalMemory& memory_;
  const AfterCommand& after_;
  Pages workspace_;
  std::vector<CoreState> cores_;
  Spares<std::unique_ptr<LocalMemory>> spares_;
};

}  // namespace

void Execute(const Recording& recording, const Spec& chip, GlobalMemory& memory,
             const AfterCommand& after) {
  Executor executor(recording, chip, memory, after);
  ForEachPhase(recording, [&executor](const Phase& phase) { executor.RunInTurn(phase); });
}

void ExecuteWithoutRaces(const Recording& recording, const Spec& chip, GlobalMemory& memory) {
  const AfterCommand nothing;
  Executor executor(recording, chip, memory, nothing);
  ForEachPhase(recording, [&executor](const Phase& phase) { executor.RunSideBySide(phase); });
}

}  // namespace okk::ascend
