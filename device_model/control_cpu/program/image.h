// A kernel's ELF file, taken apart. Inline assembly lets a contestant shape that file, so loading
// trusts nothing in it.

#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "device_model/control_cpu/emulator/protocol.h"
#include "device_model/control_cpu/program/line_table.h"
#include "device_model/control_cpu/program/program.h"

namespace okk {

struct Program::Image {
  Executable executable;
  std::unique_ptr<LineTable> lines;
  std::vector<std::string> stubs;  // The device calls, in the order of their stubs.
  std::map<std::string, CodeAddress> entries;
};

// Fills in the executable and its lines. Throws KernelError.
Program::Image LoadImage(std::string elf, std::set<std::string> source_files);

}  // namespace okk
