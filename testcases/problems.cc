// The list of problems. A new one gets an #include and a line in AllProblems.

#include "testcases/problems.h"

#include <fmt/core.h>

#include "base/usage_error.h"
#include "testcases/avg_pool/avg_pool.h"
#include "testcases/conv2d/conv2d.h"
#include "testcases/cube_matmul/cube_matmul.h"
#include "testcases/depthwise/depthwise.h"
#include "testcases/matmul/matmul.h"
#include "testcases/reduce_sum/reduce_sum.h"
#include "testcases/rgb2bgr/rgb2bgr.h"
#include "testcases/softmax/softmax.h"
#include "testcases/transpose/transpose.h"

namespace okk {
namespace {

template <class T>
const Problem* TheProblem() {
  static const T problem;
  return &problem;
}

}  // namespace

const std::vector<const Problem*>& AllProblems() {
  static const std::vector<const Problem*> problems = {
      TheProblem<MatmulProblem>(),     TheProblem<Conv2dProblem>(),
      TheProblem<DepthwiseProblem>(),  TheProblem<SoftmaxProblem>(),
      TheProblem<CubeMatmulProblem>(), TheProblem<AvgPoolProblem>(),
      TheProblem<ReduceSumProblem>(),  TheProblem<Rgb2bgrProblem>(),
      TheProblem<TransposeProblem>(),
  };
  return problems;
}

const Problem& FindProblem(std::string_view name) {
  std::string names;
  for (const Problem* problem : AllProblems()) {
    if (problem->name() == name) return *problem;
    names += (names.empty() ? "" : ", ") + problem->name();
  }
  throw UsageError(fmt::format("there is no problem '{}'; the problems are {}", name, names));
}

}  // namespace okk
