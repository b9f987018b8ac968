#pragma once

#include <libelf.h>

#include <memory>
#include <string>

namespace okk {

using ElfFile = std::unique_ptr<Elf, int (*)(Elf*)>;

// `bytes` must outlive the result. libelf takes a null result as it takes any other bad file.
inline ElfFile OpenElf(std::string& bytes) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  return {elf_memory(bytes.data(), bytes.size()), elf_end};
}

}  // namespace okk
