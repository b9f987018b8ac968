// A kernel's ELF file, taken apart. Inline assembly lets a contestant shape that file, so loading
// trusts nothing in it.

#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "device_model/control_cpu/emulator/protocol.h"
#include "device_model/control_cpu/process/idle_children.h"
#include "device_model/control_cpu/program/compiler_warnings.h"
#include "device_model/control_cpu/program/line_table.h"
#include "device_model/control_cpu/program/program.h"

namespace okk {

// The kernel's own global and static variables of one kind. Those of the libraries do not count.
struct Variables {
  int64_t bytes = 0;
  std::string largest;  // Its name.
  std::string place;    // Where the source declares that one, such as "k.c:12".
};

struct Program::Image {
  Executable executable;
  std::unique_ptr<LineTable> lines;
  std::vector<std::string> stubs;  // The device calls, in the order of their stubs.
  std::map<std::string, CodeAddress> entries;
  Variables constant, initialised, zeroed;
  std::vector<CompilerWarning> warnings;
  // No emulator serves two programs, since a kernel might have taken it over.
  std::unique_ptr<IdleChildren> idle_emulators = std::make_unique<IdleChildren>();
};

// Fills in the executable, its lines, and its variables but for their places. Throws KernelError.
Program::Image LoadImage(std::string elf, std::set<std::string> source_files);

}  // namespace okk
