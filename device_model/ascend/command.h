// What a launch recorded: for each core, its commands in program order. A command is a plain value
// whose arguments have been checked. Hazard checks, execution and timing each read it on their own.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/ascend/region.h"
#include "device_model/control_cpu/calls/call.h"

namespace okk::ascend {

enum class Pipe : uint8_t { kMac, kVec, kMte1, kMte2, kMte3, kFixpipe };  // As cube_pipe_t.
inline constexpr int kPipes = 6;
inline constexpr int kFlagsPerPipePair = 8;

constexpr int Index(Pipe pipe) { return static_cast<int>(pipe); }

// As the profile spells it, such as "mte2".
std::string_view PipeName(Pipe pipe);

// As cube.h spells it, such as "CUBE_MTE2".
std::string PipeConstant(Pipe pipe);

// One for each call that a core can make.
enum class Operation : uint8_t {
  kGmToL1Nd2Nz,
  kGmToL1,
  kL1ToL0A,
  kL1ToL0B,
  kMmad,
  kFixpipe,
  kGmToUb,
  kUbToGm,
  kVecCopy,
  kVecTranspose,
  kVecMac,
  kVecAdd,
  kVecCast,
  kSetFlag,
  kWaitFlag,
  kBarrier,
};

std::string_view CallName(Operation operation);

struct Command {
  Operation operation = Operation::kBarrier;
  Pipe pipe = Pipe::kMte2;  // That runs it. A barrier has none.
  bool transpose = false;
  bool accumulate = false;
  // The sizes of a product, in elements. Other commands keep their rows and columns in m and n.
  int32_t m = 0;
  int32_t k = 0;
  int32_t n = 0;
  int32_t dst_stride = 0;  // For fixpipe, in elements: it places even a single row in its matrix.
  int32_t set_index = 0;   // For a wait: where in the stream its set stands.
  CallSite site;
  int32_t instructions = 0;  // That the core has run since its previous command.
  Region to;
  Region from;
  Region second_from;

  bool moves_data() const { return to.rows > 0; }
  bool crosses_port() const { return to.global() || from.global(); }
  const Region& global_side() const { return to.global() ? to : from; }
};

enum class CoreKind { kCube, kVector };

std::string_view KindName(CoreKind kind);

// The pipes that a kind of core has, with the one that computes first.
const std::vector<Pipe>& PipesOf(CoreKind kind);

struct Stream {
  CoreKind kind = CoreKind::kCube;
  int id = 0;
  std::vector<Command> commands;
  int64_t last_instructions = 0;  // After the last command.

  std::string name() const;  // Such as "cube core 3".
};

struct Recording {
  int cores = 0;  // As the launch counts them.
  int64_t workspace_bytes = 0;
  std::vector<Stream> streams;  // Cube cores first.
  uint64_t behaviour = 0;       // See RunResult.
};

// The commands of one core between two barriers.
struct Segment {
  const Stream* stream = nullptr;
  std::span<const Command> commands;
};

// A segment for each core. Nothing orders the cores within a phase.
using Phase = std::vector<Segment>;

// Calls `visit` with each phase in turn. Every core must make the same number of barrier calls.
void ForEachPhase(const Recording& recording, const std::function<void(const Phase&)>& visit);

}  // namespace okk::ascend
