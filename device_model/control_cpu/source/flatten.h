// Joins a source's files into one text. Nothing else is preprocessed, so comments, macros and
// conditions stay as their author wrote them.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// `defines` are "NAME=VALUE", and open the text. `headers` are inlined like the source's own files,
// and any other include stays. Throws KernelError if the text would be too large, or if it is
// unclear which file a macro names.
std::string Flatten(const Source& source, const std::vector<std::string>& defines,
                    const std::map<std::string, std::string>& headers);

}  // namespace okk
