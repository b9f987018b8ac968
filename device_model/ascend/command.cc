#include "device_model/ascend/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace okk::ascend {

std::string_view PipeName(Pipe pipe) {
  constexpr std::array<std::string_view, kPipes> kNames = {"mac",  "vec",  "mte1",
                                                           "mte2", "mte3", "fixpipe"};
  return kNames[Index(pipe)];
}

std::string PipeConstant(Pipe pipe) {
  std::string constant = "CUBE_";
  for (const char letter : PipeName(pipe)) constant += static_cast<char>(std::toupper(letter));
  return constant;
}

std::string_view CallName(Operation operation) {
  static constexpr std::array kNames = {
      "cube_gm_to_l1_nd2nz", "cube_gm_to_l1",      "cube_l1_to_l0a", "cube_l1_to_l0b",
      "cube_mmad",           "cube_fixpipe",       "cube_gm_to_ub",  "cube_ub_to_gm",
      "cube_vec_copy",       "cube_vec_transpose", "cube_vec_mac",   "cube_vec_add",
      "cube_vec_cast",       "cube_set_flag",      "cube_wait_flag", "cube_barrier"};
  static_assert(kNames.size() == static_cast<size_t>(Operation::kBarrier) + 1);
  return kNames[static_cast<int>(operation)];
}

std::string_view KindName(CoreKind kind) { return kind == CoreKind::kCube ? "cube" : "vector"; }

const std::vector<Pipe>& PipesOf(CoreKind kind) {
  static const std::vector<Pipe> kCube = {Pipe::kMac, Pipe::kMte1, Pipe::kMte2, Pipe::kFixpipe};
  static const std::vector<Pipe> kVector = {Pipe::kVec, Pipe::kMte2, Pipe::kMte3};
  return kind == CoreKind::kCube ? kCube : kVector;
}

std::string Stream::name() const { return fmt::format("{} core {}", KindName(kind), id); }

void ForEachPhase(const Recording& recording, const std::function<void(const Phase&)>& visit) {
  Phase phase;
  std::vector<std::span<const Command>> rest;
  for (const Stream& stream : recording.streams) {
    phase.push_back({&stream});
    rest.emplace_back(stream.commands);
  }
  for (bool more = true; more;) {
    more = false;
    for (size_t core = 0; core < phase.size(); ++core) {
      const auto barrier = std::ranges::find(rest[core], Operation::kBarrier, &Command::operation);
      phase[core].commands = {rest[core].begin(), barrier};
      more = barrier != rest[core].end();
      if (more) rest[core] = {barrier + 1, rest[core].end()};
    }
    visit(phase);
  }
}

}  // namespace okk::ascend
