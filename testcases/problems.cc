#include "testcases/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/files.h"
#include "base/usage_error.h"
#include "testcases/avg_pool/avg_pool.h"
#include "testcases/conv2d/conv2d.h"
#include "testcases/cube_matmul/cube_matmul.h"
#include "testcases/depthwise/depthwise.h"
#include "testcases/framework/python/python_problem.h"
#include "testcases/matmul/matmul.h"
#include "testcases/reduce_sum/reduce_sum.h"
#include "testcases/rgb2bgr/rgb2bgr.h"
#include "testcases/softmax/softmax.h"
#include "testcases/transpose/transpose.h"

namespace okk {
namespace {

struct CompiledReference {
  std::string_view name;
  std::unique_ptr<Problem> (*make)(ProblemFolder);
};

template <class T>
std::unique_ptr<Problem> Make(ProblemFolder folder) {
  return std::make_unique<T>(std::move(folder));
}

constexpr std::array<CompiledReference, 9> kCompiledReferences = {{
    {"matmul", Make<MatmulProblem>},
    {"conv2d", Make<Conv2dProblem>},
    {"depthwise", Make<DepthwiseProblem>},
    {"softmax", Make<SoftmaxProblem>},
    {"cube_matmul", Make<CubeMatmulProblem>},
    {"avg_pool", Make<AvgPoolProblem>},
    {"reduce_sum", Make<ReduceSumProblem>},
    {"rgb2bgr", Make<Rgb2bgrProblem>},
    {"transpose", Make<TransposeProblem>},
}};

ProblemFolder ShippedFolder(std::string_view name) {
  return ReadProblemFolder(ResourcePath("testcases") / name);
}

// A copy of a compiled problem may have other cases, but its reference relies on the definition.
std::unique_ptr<Problem> MakeProblem(ProblemFolder folder) {
  if (folder.Has(kReferenceFile)) return MakePythonProblem(std::move(folder));
  const auto* compiled =
      std::ranges::find(kCompiledReferences, folder.name, &CompiledReference::name);
  if (compiled == kCompiledReferences.end())
    throw UsageError(fmt::format("{} is missing", folder.PathOf(kReferenceFile)));
  if (folder.Text(kDefinitionFile) != ShippedFolder(folder.name).Text(kDefinitionFile)) {
    throw UsageError(fmt::format(
        "{} is not the one that this grader's compiled reference is for; use the grader's version "
        "that the folder came from, or add a reference.py",
        folder.PathOf(kDefinitionFile)));
  }
  return compiled->make(std::move(folder));
}

// Returns the kept problem that has this folder, or else keeps what `make` gives.
template <class Maker>
const Problem& Kept(ProblemFolder folder, Maker make) {
  // Never destroyed: a thread may outlive main().
  static auto* const kept = new std::vector<std::unique_ptr<Problem>>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (const std::unique_ptr<Problem>& problem : *kept) {
    if (problem->folder() == folder) return *problem;
  }
  return *kept->emplace_back(make(std::move(folder)));
}

}  // namespace

const std::vector<const Problem*>& CompiledProblems() {
  static const std::vector<const Problem*> problems = [] {
    std::vector<const Problem*> all;
    all.reserve(kCompiledReferences.size());
    for (const auto& [name, make] : kCompiledReferences)
      all.push_back(&Kept(ShippedFolder(name), make));
    return all;
  }();
  return problems;
}

const std::vector<const Problem*>& AllProblems() {
  static const std::vector<const Problem*> problems = [] {
    std::vector<const Problem*> all = CompiledProblems();
    using Entries = std::filesystem::directory_iterator;
    for (const std::filesystem::path& path :
         std::set<std::filesystem::path>(Entries(ResourcePath("testcases/practice")), Entries()))
      all.push_back(&Kept(ReadProblemFolder(path), MakePythonProblem));
    return all;
  }();
  return problems;
}

const Problem& FindProblem(std::string_view name) {
  std::vector<std::string> names;
  if (IsIdentifier(name)) {
    for (const Problem* problem : AllProblems()) {
      if (names.emplace_back(problem->name()) == name) return *problem;
    }
  }
  std::error_code unreachable;
  if (names.empty() || std::filesystem::is_directory(name, unreachable))
    return LoadProblem(ReadProblemFolder(name));
  throw UsageError(fmt::format("there is no problem or folder '{}'; the problems are {}", name,
                               fmt::join(names, ", ")));
}

const Problem& LoadProblem(ProblemFolder folder) {
  return Kept(std::move(folder), [](ProblemFolder files) {
    std::unique_ptr<Problem> problem = MakeProblem(std::move(files));
    problem->ParseShape(problem->ExampleShape());
    problem->Cases();
    for (const std::string_view file : {kStatementFile, kStarterFile}) problem->folder().Text(file);
    return problem;
  });
}

}  // namespace okk
