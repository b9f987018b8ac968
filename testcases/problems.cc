#include "testcases/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

// Each is read when it is first wanted, because reading all takes as long as a small case does.
const Problem& ShippedProblem(std::string_view name) {
  static auto* const read = new std::map<std::string, const Problem*, std::less<>>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (const auto found = read->find(name); found != read->end()) return *found->second;
  const auto* compiled = std::ranges::find(kCompiledReferences, name, &CompiledReference::name);
  const Problem* problem =
      compiled != kCompiledReferences.end()
          ? &Kept(ShippedFolder(name), compiled->make)
          : &Kept(ReadProblemFolder(ResourcePath("testcases/practice") / name), MakePythonProblem);
  read->emplace(name, problem);
  return *problem;
}

std::vector<const Problem*> FirstShippedProblems(size_t count) {
  std::vector<const Problem*> problems(count);
  for (size_t index = 0; index < count; ++index)
    problems[index] = &ShippedProblem(ShippedProblemNames()[index]);
  return problems;
}

}  // namespace

const std::vector<std::string>& ShippedProblemNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(kCompiledReferences.size());
    std::ranges::transform(kCompiledReferences, all.begin(), &CompiledReference::name);
    using Entries = std::filesystem::directory_iterator;
    for (const std::filesystem::path& path :
         std::set<std::filesystem::path>(Entries(ResourcePath("testcases/practice")), Entries()))
      all.push_back(path.filename());
    return all;
  }();
  return names;
}

const std::vector<const Problem*>& CompiledProblems() {
  static const std::vector<const Problem*> problems =
      FirstShippedProblems(kCompiledReferences.size());
  return problems;
}

const std::vector<const Problem*>& AllProblems() {
  static const std::vector<const Problem*> problems =
      FirstShippedProblems(ShippedProblemNames().size());
  return problems;
}

const Problem& FindProblem(std::string_view name) {
  if (std::ranges::contains(ShippedProblemNames(), name)) return ShippedProblem(name);
  std::error_code unreachable;
  if (!IsIdentifier(name) || std::filesystem::is_directory(name, unreachable))
    return LoadProblem(ReadProblemFolder(name));
  throw UsageError(fmt::format("there is no problem or folder '{}'; the problems are {}", name,
                               fmt::join(ShippedProblemNames(), ", ")));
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
