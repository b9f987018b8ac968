// The little that the emulator must know of ARM instructions, by their encodings in the ARM
// Architecture Reference Manual, chapters A3 and C3.

#pragma once

#include <bit>
#include <cstdint>

namespace okk {

inline constexpr uint32_t kCompilersTrap = 0xE7F0'00F0;

constexpr bool IsBranch(uint32_t instruction) { return (instruction & 0x0F00'0000) == 0x0A00'0000; }

constexpr bool IsBranchWithLink(uint32_t instruction) {
  return (instruction & 0x0F00'0000) == 0x0B00'0000 || (instruction & 0x0FFF'FFF0) == 0x012F'FF30;
}

constexpr bool IsSupervisorCall(uint32_t instruction) {
  return (instruction & 0x0F00'0000) == 0x0F00'0000;
}

// How many words the instruction stores if its condition holds. A part of a word counts as one.
constexpr int StoredWords(uint32_t instruction) {
  if ((instruction & 0x0C10'0000) == 0x0400'0000) return 1;  // STR, STRB
  if ((instruction & 0x0E10'00F0) == 0x0000'00B0) return 1;  // STRH
  if ((instruction & 0x0E10'00F0) == 0x0000'00F0) return 2;  // STRD
  if ((instruction & 0x0FB0'0FF0) == 0x0100'0090) return 1;  // SWP, SWPB
  if ((instruction & 0x0E10'0000) == 0x0800'0000)
    return std::popcount(instruction & 0xFFFF);              // STM
  if ((instruction & 0x0FE0'0000) == 0x0C40'0000) return 0;  // VMOV of two registers
  if ((instruction & 0x0F30'0000) == 0x0D00'0000) return instruction & 0x100 ? 2 : 1;  // VSTR
  if ((instruction & 0x0E10'0000) == 0x0C00'0000) return instruction & 0xFF;           // VSTM
  return 0;
}

// Most loads differ from their stores in one bit, and the rest move two words at most.
constexpr int LoadedWords(uint32_t instruction) { return StoredWords(instruction ^ 0x0010'0000); }

// True of a few others too, whose field for the destination holds something else.
constexpr bool MayJump(uint32_t instruction) {
  return (instruction & 0x0E00'0000) == 0x0A00'0000 ||  // B, BL
         (instruction & 0x0800'F000) == 0x0000'F000 ||  // BX, BLX, or the PC as the destination
         (instruction & 0x0E10'8000) == 0x0810'8000;    // LDM with the PC
}

// Floating-point arithmetic, and moves to and from the floating-point unit.
constexpr bool IsCoprocessorOperation(uint32_t instruction) {
  return (instruction & 0x0F00'0000) == 0x0E00'0000;
}

}  // namespace okk
