// For each technique, a shape on which it should win and one on which it should not.

#pragma once

#include <string>
#include <vector>

#include "tools/cube_study/kernel.h"

namespace okk::cube_study {

struct Trial {
  std::string technique;
  Kernel without;
  Kernel with;
  std::string shape;
  bool should_win = false;
  const ascend::Spec* chip = &Chip910();
};

std::vector<Trial> Trials();

}  // namespace okk::cube_study
