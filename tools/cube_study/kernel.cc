#include "tools/cube_study/kernel.h"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "base/files.h"
#include "device_model/ascend/ascend.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "grader/judge/judge.h"
#include "testcases/problems.h"

namespace okk::cube_study {
namespace {

Source SourceOf(const std::string& file) {
  const std::filesystem::path shipped = ResourcePath("solutions/cube_matmul");
  if (std::filesystem::exists(shipped / file)) return ReadSource(shipped / file);
  Source source = ReadSource(shipped / "best.c");
  source.main = file;
  source.files[file] = ReadFile(ResourcePath("tools/cube_study/" + file));
  return source;
}

const Program& ProgramOf(const Kernel& kernel) {
  static std::map<std::string, Program> programs;
  std::string key = kernel.file;
  for (const std::string& define : kernel.defines) key += "\n" + define;
  if (!programs.contains(key)) {
    programs.emplace(key,
                     Compile(SourceOf(kernel.file), ascend::MakeAscend(Chip910())->compile_target(),
                             {kernel.defines}));
  }
  return programs.at(key);
}

}  // namespace

const Problem& CubeMatmul() { return FindProblem("cube_matmul"); }
const ascend::Spec& Chip910() { return ascend::Specs()[0]; }
const ascend::Spec& Chip950() { return ascend::Specs()[1]; }

std::vector<std::string> ShippedKernels() {
  std::vector<std::string> files;
  for (const Solution& solution : ShippedSolutions(CubeMatmul())) files.push_back(solution.name);
  return files;
}

RunResult Kernel::Run(Instance& instance, const RunOptions& options) const {
  const Program& program = ProgramOf(*this);
  return instance.Run(program, program.entries().at("cube_matmul_contest"), options);
}

double Kernel::Microseconds(std::string_view shape, const ascend::Spec& chip) const {
  Instance instance(CubeMatmul(), CubeMatmul().ParseShape(shape).shape,
                    ascend::MakeAscend(chip)->Open());
  const RunResult result = Run(instance, {.timing_only = true});
  if (!result.cycles) throw std::runtime_error(fmt::format("{}: {}", shape, result.message));
  return static_cast<double>(*result.cycles) / chip.timing.clock_mhz;
}

}  // namespace okk::cube_study
