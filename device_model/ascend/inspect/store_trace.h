// Follows an element of global memory back through the copies that brought it there, to the command
// that gave it its value. It goes through the recording once, backwards, and reads no data.

#pragma once

#include <array>
#include <string>
#include <vector>

#include "device_model/ascend/command.h"
#include "device_model/control_cpu/program/program.h"

namespace okk::ascend {

class StoreTrace {
 public:
  // Commands do not keep their calls' arguments, so a traced run notes them here, in order.
  void NoteCommand(const Call& call);

  // The text of RunResult::trace, without quotes.
  std::string Of(int64_t address, const Recording& recording, const Program& program,
                 const GlobalMemory& memory) const;

 private:
  struct NotedCall {
    int index = 0;
    std::array<uint32_t, 7> words{};
  };

  std::vector<NotedCall> calls_;
};

}  // namespace okk::ascend
