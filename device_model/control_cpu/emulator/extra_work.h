// What emulating an instruction costs the host beyond a simple one, in the units of Budget.

#pragma once

#include <cstdint>

#include "device_model/control_cpu/emulator/instructions.h"

namespace okk {

inline constexpr uint32_t kWorkPerTranslatedInstruction = 1000;

constexpr uint16_t ExtraWork(uint32_t instruction) {
  constexpr int kPerStoredWord = 20;
  constexpr int kPerLoadedWord = 2;
  constexpr int kPerJump = 18;
  constexpr int kPerCoprocessorOperation = 30;
  return kPerStoredWord * StoredWords(instruction) + kPerLoadedWord * LoadedWords(instruction) +
         (MayJump(instruction) ? kPerJump : 0) +
         (IsCoprocessorOperation(instruction) ? kPerCoprocessorOperation : 0);
}

}  // namespace okk
