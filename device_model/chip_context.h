// What the launches of all devices share: quoting the source in messages, and showing OKK_DUMPs.
//
// The dumps come from a run of their own, of a second build, whose writes are then undone. So they
// cannot touch the verdict, the cycles or the outputs, and only a kernel that has them pays.

#pragma once

#include <utility>

#include "device_model/context.h"
#include "device_model/control_cpu/toolchain/target.h"
#include "device_model/dump_list.h"

namespace okk {

class ChipContext : public Context {
 public:
  using Context::Context;

 private:
  virtual CompileTarget compile_target() const = 0;

  // As Context::Run. `dumps` is null unless this is the run that gathers them, of whose result only
  // the verdict and the message count.
  virtual RunResult RunOnce(const KernelCall& call, const RunOptions& options, GlobalMemory& memory,
                            DumpList* dumps) = 0;

  RunResult Run(const KernelCall& call, const RunOptions& options, GlobalMemory& memory) final;
  RunResult GatherDumps(const KernelCall& call, const RunOptions& options, GlobalMemory& memory,
                        DumpList& dumps);
};

}  // namespace okk
