#pragma once

#include <string>

#include "testcases/framework/problem.h"

namespace okk {

// In Markdown: the title, statement.md, and then what follows from problem.toml, so that no author
// repeats it: the struct, the tensors and the limits on a shape.
std::string StatementOf(const Problem& problem);

}  // namespace okk
