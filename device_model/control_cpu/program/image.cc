#include "device_model/control_cpu/program/image.h"

#include <fmt/core.h>
#include <gelf.h>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/elf_file.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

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

void LoadSymbols(Elf* elf, Executable& executable) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* symbols = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(symbols, index, &symbol); ++index) {
      const auto address = static_cast<CodeAddress>(symbol.st_value);
      const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
      if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size != 0) {
        executable.functions.push_back({address, static_cast<uint32_t>(symbol.st_size)});
      } else if (name && name == std::string_view("okk_own_code_start")) {
        executable.own_code_start = address;
      }
    }
    return;
  }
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
    LoadSymbols(file.get(), image.executable);
  }
  if (image.executable.start - kCodeRegion.start >= image.executable.code.size()) RefuseLayout();
  image.lines = std::make_unique<LineTable>(std::move(elf), std::move(source_files));
  return image;
}

}  // namespace okk
