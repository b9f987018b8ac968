// Finds the source lines of code addresses in a kernel's DWARF. Inline assembly can write any DWARF
// that it likes, so this happens in a confined process whose death costs only the lines.
//
// It receives the ELF file, and then answers each address with a count of lines and the lines.

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <filesystem>

#include "device_model/control_cpu/calls/call.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/process/restrictions.h"
#include "device_model/control_cpu/program/elf_file.h"

namespace okk {
namespace {

// The function and the inlined calls that hold the address, outermost first.
std::vector<Dwarf_Die> FunctionsAt(Dwarf_Die scope, CodeAddress address) {
  std::vector<Dwarf_Die> functions;
  for (int depth = 0; depth < kMaxScopeDepth; ++depth) {
    int missing = dwarf_child(&scope, &scope);
    while (!missing && dwarf_haspc(&scope, address) <= 0) missing = dwarf_siblingof(&scope, &scope);
    if (missing) break;
    if (dwarf_tag(&scope) != DW_TAG_lexical_block) functions.push_back(scope);
  }
  return functions;
}

Dwarf_Word NumberOf(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
  return value;
}

// The path as the compiler was given it, which is relative to the main file's folder.
std::string SourcePath(Dwarf_Die& unit, const char* file) {
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  if (!folder || !file) return "";
  return (std::filesystem::path(folder) / file).lexically_normal().lexically_relative(folder);
}

std::vector<SourceLine> ReadLines(Dwarf* dwarf, CodeAddress address) {
  Dwarf_Die unit;
  Dwarf_Files* files = nullptr;
  if (!dwarf_addrdie(dwarf, address, &unit) || dwarf_getsrcfiles(&unit, &files, nullptr)) return {};
  Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
  const char* file = dwarf_linesrc(row, nullptr, nullptr);
  int line = 0;
  dwarf_lineno(row, &line);

  std::vector<SourceLine> lines;
  std::vector<Dwarf_Die> functions = FunctionsAt(unit, address);
  for (; !functions.empty(); functions.pop_back()) {
    Dwarf_Die& function = functions.back();
    const std::string name = dwarf_diename(&function) ? dwarf_diename(&function) : "";
    // gcc may split off a function's cold part and inline it back, as if the function called
    // itself.
    if (lines.empty() || lines.back().function != name) {
      lines.push_back({SourcePath(unit, file), line, name});
    }
    file = dwarf_filesrc(files, NumberOf(function, DW_AT_call_file), nullptr, nullptr);
    line = static_cast<int>(NumberOf(function, DW_AT_call_line));
  }
  return lines;
}

[[noreturn]] void ServeLines() {
  Channel grader = ConnectToParent();
  AllowOnlyComputing(kMaxLineLookupCpuSeconds);
  auto bytes = grader.ReadList<std::string>();
  const ElfFile elf = OpenElf(bytes);
  Dwarf* dwarf = dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr);
  while (true) {
    const std::vector<SourceLine> lines = ReadLines(dwarf, grader.Read<CodeAddress>());
    grader.Write<uint32_t>(lines.size());
    for (const SourceLine& line : lines) {
      grader.WriteList(line.file);
      grader.Write(line.line);
      grader.WriteList(line.function);
    }
  }
}

}  // namespace
}  // namespace okk

int main() { okk::ServeParent(okk::ServeLines); }
