#include "grader/judge/dump.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/usage_error.h"
#include "grader/judge/kernel_dumps.h"
#include "testcases/framework/npy.h"

namespace okk {
namespace {

std::string WithoutSlashes(std::string name) {
  std::ranges::replace(name, '/', '_');
  return name;
}

// `of_part` gives the elements of one part of the reference.
template <class T>
void SaveFromParts(const std::filesystem::path& path, const TensorSpec& tensor,
                   const Reference& reference, std::span<T> (Reference::*of_part)() const) {
  WriteNpy(path, NpyType::Of<T>(), tensor.dimensions, [&](const WriteBytes& write) {
    reference.ForEachPart(
        [&](int64_t /*first*/, const Reference& part) { write(std::as_bytes((part.*of_part)())); });
  });
}

}  // namespace

CaseDump::CaseDump(const std::filesystem::path& root, std::string_view problem,
                   std::string_view case_name, size_t set, const Instance& instance)
    : folder_(root / WithoutSlashes(fmt::format("{}-{}", problem, case_name))),
      instance_(instance) {
  if (set > 0) folder_ /= fmt::format("set-{}", set + 1);
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", folder_.string(), error.message()));
}

void CaseDump::SaveInputsAndReferences() const {
  for (size_t index = 0; index < instance_.tensors().size(); ++index) {
    const TensorSpec& tensor = instance_.tensors()[index];
    if (HoldsInput(tensor.role)) WriteNpy(folder_ / (tensor.name + ".npy"), instance_.View(index));
    if (!HoldsResult(tensor.role)) continue;
    const Reference& reference = instance_.reference(index);
    SaveFromParts(ResultFile("reference", index), tensor, reference, &Reference::values);
    // The other rules' tolerance depends on the output.
    if (reference.rules() != Rules::kStrict) continue;
    SaveFromParts(ResultFile("tolerance", index), tensor, reference, &Reference::tolerances);
  }
}

void CaseDump::SaveResults(std::string_view solution, std::span<const TensorDump> dumps) const {
  SaveKernelDumps(folder_ / WithoutSlashes(fmt::format("dumps-{}", solution)), dumps);
  for (size_t index = 0; index < instance_.tensors().size(); ++index) {
    if (!HoldsResult(instance_.tensors()[index].role)) continue;
    WriteNpy(ResultFile(fmt::format("output-{}", solution), index), instance_.View(index));
  }
}

std::filesystem::path CaseDump::ResultFile(std::string_view kind, size_t tensor) const {
  const std::vector<TensorSpec>& tensors = instance_.tensors();
  const bool several = std::ranges::count_if(tensors, HoldsResult, &TensorSpec::role) > 1;
  return folder_ /
         WithoutSlashes(fmt::format("{}{}.npy", kind, several ? "-" + tensors[tensor].name : ""));
}

}  // namespace okk
