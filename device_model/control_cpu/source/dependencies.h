#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// The files that the preprocessor opens or misses. It is given nothing but the source and the SDK.
// The list ends where preprocessing does, and compiling will say why. Throws as RunToolchain.
std::vector<std::string> ListDependencies(const Source& source,
                                          const std::vector<std::string>& defines);

// The prerequisites of a rule that `gcc -M` wrote.
std::vector<std::string> ParseMakeRule(std::string_view rule);

}  // namespace okk
