#pragma once

#include <string>

namespace okk::bm1684 {

// C text with each OKK_DUMP and OKK_DUMP_AS taken out, since the vendor's kit has neither. One that
// a statement needs as its body becomes "(void)0". A text that defines such a macro keeps its uses.
std::string WithoutDumps(const std::string& text);

}  // namespace okk::bm1684
