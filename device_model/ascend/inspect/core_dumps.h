// Serves OKK_DUMP. A dump is noted while its core's commands are recorded, and filled when the last
// command before it has been executed.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/ascend/execute/local_memory.h"
#include "device_model/dump_list.h"
#include "device_model/written_bytes.h"

namespace okk::ascend {

class CoreDumps {
 public:
  CoreDumps(const Spec& chip, DumpList& dumps) : chip_(chip), dumps_(dumps) {}

  bool Admits() { return dumps_.Admits(); }

  // `core` is null while the launch plan runs.
  void Note(const DumpRequest& request, const Stream* core, const std::string& place,
            size_t log_bytes);

  void AfterCommand(const Stream& core, const Command& command, const LocalMemory& memory);

 private:
  struct Pending {
    DumpRequest request;
    TensorDump* dump = nullptr;
  };

  struct CoreState {
    std::array<WrittenBytes, kLocalSpaces> written;
    std::multimap<size_t, Pending> pending;  // By the position of the command that they follow.
  };

  CoreState& StateOf(const Stream& core);

  // Without `memory`, nothing is written yet.
  static void Fill(const Pending& pending, const CoreState& core, const LocalMemory* memory);

  const Spec& chip_;
  DumpList& dumps_;
  std::map<std::pair<CoreKind, int>, CoreState> cores_;
};

}  // namespace okk::ascend
