#include "device_model/control_cpu/program/image.h"

#include <fmt/core.h>
#include <gelf.h>

#include <cstring>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/elf_file.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

constexpr size_t kMaxSymbolBytes = 100;

[[noreturn]] void RefuseLayout() {
  throw KernelError(Verdict::kCompileError,
                    "the linked program does not fit the CPU's memory map; remove any section "
                    "attributes and assembler directives");
}

void CheckProgramSize(std::string_view what, uint64_t bytes, uint64_t limit) {
  if (bytes <= limit) return;
  throw KernelError(
      Verdict::kLimitExceeded,
      fmt::format("the program's {} take {} bytes; the limit is {}", what, bytes, limit));
}

void LoadSegments(Elf* elf, std::string_view file, Executable& executable) {
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(elf, index, &segment); ++index) {
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_offset > file.size()) RefuseLayout();
    const std::string_view bytes = file.substr(segment.p_offset, segment.p_filesz);
    if (segment.p_vaddr == kCodeRegion.start) {
      CheckProgramSize("code and constants", bytes.size(), kCodeRegion.bytes);
      executable.code = bytes;
    } else if (segment.p_vaddr == kRamRegion.start) {
      CheckProgramSize("variables", segment.p_memsz, kRamRegion.bytes);
      CheckProgramSize("initialised variables", bytes.size(), kMaxInitialisedDataBytes);
      executable.data = bytes;
    } else {
      RefuseLayout();
    }
  }
}

struct Symbols {
  std::map<std::string_view, uint32_t> labels;  // Those of the link script among them.
  std::vector<std::pair<std::string_view, AddressWindow>> objects;
  std::vector<AddressWindow> functions;
};

Symbols ReadSymbols(Elf* elf) {
  Symbols found;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* symbols = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(symbols, index, &symbol); ++index) {
      const AddressWindow place{static_cast<uint32_t>(symbol.st_value),
                                static_cast<uint32_t>(symbol.st_size)};
      const char* text = elf_strptr(elf, header.sh_link, symbol.st_name);
      const std::string_view name(text, text ? strnlen(text, kMaxSymbolBytes) : 0);
      if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && place.bytes != 0) {
        found.functions.push_back(place);
      } else if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT) {
        found.objects.emplace_back(name, place);
      } else if (name.starts_with("okk_own_")) {
        found.labels[name] = place.start;
      }
    }
    break;
  }
  return found;
}

Variables VariablesBetween(Symbols& symbols, std::string_view start, std::string_view end) {
  const AddressWindow range{symbols.labels[start], symbols.labels[end] - symbols.labels[start]};
  Variables variables{range.bytes};
  uint32_t most = 0;
  for (const auto& [name, place] : symbols.objects) {
    if (!range.Contains(place.start) || place.bytes <= most) continue;
    most = place.bytes;
    variables.largest = name.substr(0, name.find('.'));  // gcc numbers a function's own: "table.0".
  }
  return variables;
}

void LoadSymbols(Elf* elf, Program::Image& image) {
  Symbols symbols = ReadSymbols(elf);
  image.executable.functions = std::move(symbols.functions);
  image.executable.own_code_start = symbols.labels["okk_own_code_start"];
  image.constant = VariablesBetween(symbols, "okk_own_rodata_start", "okk_own_rodata_end");
  image.initialised = VariablesBetween(symbols, "okk_own_data_start", "okk_own_data_end");
  image.zeroed = VariablesBetween(symbols, "okk_own_bss_start", "okk_own_bss_end");
}

}  // namespace

Program::Image LoadImage(std::string elf, std::set<std::string> source_files) {
  Program::Image image;
  {
    const ElfFile file = OpenElf(elf);
    GElf_Ehdr header;
    if (!gelf_getehdr(file.get(), &header)) RefuseLayout();
    image.executable.start = header.e_entry;
    LoadSegments(file.get(), elf, image.executable);
    LoadSymbols(file.get(), image);
  }
  if (image.executable.start - kCodeRegion.start >= image.executable.code.size()) RefuseLayout();
  image.lines = std::make_unique<LineTable>(std::move(elf), std::move(source_files));
  return image;
}

}  // namespace okk
