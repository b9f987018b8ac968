#include "device_model/ascend/api/recorder.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/ascend/host_work.h"
#include "device_model/verdict.h"

namespace okk::ascend {
namespace {

std::string_view Verb(bool written) { return written ? "writes" : "reads"; }

Pipe PipeOn(const Stream& stream, int number) {
  if (number < 0 || number >= kPipes) Refuse(fmt::format("{} is not a pipe", number));
  const auto pipe = static_cast<Pipe>(number);
  if (std::ranges::count(PipesOf(stream.kind), pipe) == 0) {
    Refuse(fmt::format("a {} core has no {}", KindName(stream.kind), PipeConstant(pipe)));
  }
  return pipe;
}

}  // namespace

std::string ToString(const LaunchRequest& request) {
  return fmt::format("{{cores={}, workspace_bytes={}}}", request.cores, request.workspace_bytes);
}

void Refuse(const std::string& cause) { throw KernelError(Verdict::kDeviceError, cause); }

const Stream* Recorder::core() const {
  return recording_.streams.empty() ? nullptr : &recording_.streams.back();
}

Stream& Recorder::CurrentStream() {
  if (!core()) Refuse("only a core can make this call: pass a function to cube_launch");
  return recording_.streams.back();
}

void Recorder::Launch(const LaunchRequest& request) {
  if (request_) Refuse("a kernel launches only once");
  if (!request.on_cube_cores && !request.on_vector_cores) Refuse("both functions are NULL");
  if (request.cores < 1 || request.cores > chip_.cube_cores) {
    Refuse(fmt::format("cores must be from 1 to {}", chip_.cube_cores));
  }
  if (request.workspace_bytes > kMaxWorkspaceBytes) {
    Refuse(fmt::format("the workspace holds at most {} bytes", kMaxWorkspaceBytes));
  }
  budget_.Spend(kWorkPerWorkspaceByte * request.workspace_bytes);
  request_ = request;
  recording_.cores = request.cores;
  recording_.workspace_bytes = request.workspace_bytes;
}

void Recorder::BeginCore(CoreKind kind, int id) { recording_.streams.push_back({kind, id}); }

void Recorder::EndCore(const CpuProgress& end) {
  Stream& stream = CurrentStream();
  stream.last_instructions = end.instructions - instructions_charged_;
  instructions_charged_ = 0;
  stream.commands.shrink_to_fit();
  for (const int32_t set : set_flags_) {
    if (set == 0) continue;
    Refuse(fmt::format("{}: {} ends without a cube_wait_flag for the flag that it sets here",
                       program_.Describe(stream.commands[set - 1].site), stream.name()));
  }
}

void Recorder::CheckLocal(const Region& region, bool written) const {
  const std::string_view name = SpaceName(region.space);
  if ((region.space == Space::kUb) != (core()->kind == CoreKind::kVector)) {
    Refuse(fmt::format("a {} core has no {}", KindName(core()->kind), name));
  }
  const int32_t capacity = chip_.capacity[static_cast<int>(region.space)];
  if (region.end() > capacity) {
    Refuse(fmt::format("overflow: it {} {} up to byte {}, which is {} past its {} KiB",
                       Verb(written), name, region.end(), region.end() - capacity,
                       capacity / kKiB));
  }
}

void Recorder::CheckGlobal(const Region& region, bool written) const {
  const Buffer workspace{"the workspace", recording_.workspace_bytes, Role::kWorkspace,
                         kWorkspaceStart};
  const Buffer& buffer =
      region.start >= kWorkspaceStart ? workspace : memory_.Nearest(region.start);
  if (region.start < buffer.address) {
    Refuse(fmt::format("it {} GM from {} bytes before the start of {}", Verb(written),
                       buffer.address - region.start, buffer.name));
  }
  if (region.end() > buffer.end()) {
    Refuse(fmt::format("overflow: it {} GM up to {} bytes past the end of {}, which has {}",
                       Verb(written), region.end() - buffer.end(), buffer.name, buffer.bytes));
  }
  if (written && !buffer.writable()) Refuse(fmt::format("it writes the input {}", buffer.name));
}

void Recorder::CountWork(const Command& command) {
  if (++commands_ > kMaxCommands) {
    throw KernelError(
        Verdict::kLimitExceeded,
        fmt::format("the cores together ask for more than {} commands", kMaxCommands));
  }
  budget_.Spend(HostWork(command));
}

void Recorder::Add(Command command) {
  Stream& stream = CurrentStream();
  for (const Region* region : {&command.to, &command.from, &command.second_from}) {
    if (region->rows == 0) continue;
    const bool written = region == &command.to;
    region->global() ? CheckGlobal(*region, written) : CheckLocal(*region, written);
    if (!written && Overlap(*region, command.to)) Refuse("the destination overlaps a source");
  }
  CountWork(command);
  command.site = progress_.site;
  command.instructions = static_cast<int32_t>(progress_.instructions - instructions_charged_);
  instructions_charged_ = progress_.instructions;
  stream.commands.push_back(command);
}

void Recorder::AddFlag(Operation operation, int from, int to, int id) {
  const Stream& stream = CurrentStream();
  const Pipe setter = PipeOn(stream, from);
  const Pipe waiter = PipeOn(stream, to);
  if (setter == waiter) Refuse("a flag joins two different pipes; each pipe is in order already");
  if (id < 0 || id >= kFlagsPerPipePair) {
    Refuse(fmt::format("id must be from 0 to {}", kFlagsPerPipePair - 1));
  }
  int32_t& set = set_flags_[(from * kPipes + to) * kFlagsPerPipePair + id];
  if (operation == Operation::kWaitFlag) {
    if (set == 0) {
      Refuse(
          fmt::format("deadlock: {} would wait for ever, since no earlier cube_set_flag({}, {}, "
                      "{}) is left to release it",
                      PipeConstant(waiter), PipeConstant(setter), PipeConstant(waiter), id));
    }
    Add({.operation = operation, .pipe = waiter, .set_index = set - 1});
    set = 0;
    return;
  }
  if (set != 0) {
    Refuse(fmt::format("the flag is still set from {}: a cube_wait_flag is missing",
                       program_.Describe(stream.commands[set - 1].site)));
  }
  Add({.operation = operation, .pipe = setter});
  set = static_cast<int32_t>(stream.commands.size());
}

}  // namespace okk::ascend
