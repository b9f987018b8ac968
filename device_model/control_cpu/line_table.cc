#include "device_model/control_cpu/line_table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <filesystem>
#include <map>
#include <mutex>

#include "device_model/control_cpu/elf_file.h"

namespace okk {
namespace {

constexpr size_t kMaxScopeDepth = 256;

// The function and the inlined calls that hold the address, outermost first.
std::vector<Dwarf_Die> FunctionsAt(Dwarf_Die scope, CodeAddress address) {
  std::vector<Dwarf_Die> functions;
  for (size_t depth = 0; depth < kMaxScopeDepth; ++depth) {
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
    const char* name = dwarf_diename(&function);
    lines.push_back({SourcePath(unit, file), line, name ? name : ""});
    file = dwarf_filesrc(files, NumberOf(function, DW_AT_call_file), nullptr, nullptr);
    line = static_cast<int>(NumberOf(function, DW_AT_call_line));
  }
  return lines;
}

}  // namespace

struct LineTable::State {
  std::string bytes;
  std::set<std::string> source_files;
  std::mutex mutex;
  ElfFile elf{nullptr, elf_end};
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{nullptr, dwarf_end};
  std::map<CodeAddress, std::vector<SourceLine>> known;
};

LineTable::LineTable(std::string elf, std::set<std::string> source_files)
    : state_(new State{std::move(elf), std::move(source_files)}) {}

LineTable::~LineTable() = default;

std::vector<SourceLine> LineTable::LinesAt(CodeAddress address) const {
  State& state = *state_;
  const std::scoped_lock lock(state.mutex);
  if (!state.elf) {
    state.elf = OpenElf(state.bytes);
    state.dwarf.reset(dwarf_begin_elf(state.elf.get(), DWARF_C_READ, nullptr));
  }
  const auto [entry, is_new] = state.known.try_emplace(address);
  if (is_new && state.dwarf) {
    entry->second = ReadLines(state.dwarf.get(), address);
    std::erase_if(entry->second, [&](const SourceLine& line) {
      return line.line <= 0 || !state.source_files.contains(line.file);
    });
  }
  return entry->second;
}

}  // namespace okk
