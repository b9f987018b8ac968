// The CPU's faults, in words that name the likely mistake.

#pragma once

#include <unicorn/unicorn.h>

#include <cstdint>
#include <string>

namespace okk {

std::string BadAccessText(uc_mem_type type, uint32_t address, int bytes, uint32_t stack_pointer);
std::string BadJumpText(uint32_t address);
std::string BadInstructionText(uint32_t instruction);

}  // namespace okk
