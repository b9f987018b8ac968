#include "grader/judge/dump.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/arithmetic.h"
#include "base/usage_error.h"

namespace okk {
namespace {

std::string WithoutSlashes(std::string name) {
  std::ranges::replace(name, '/', '_');
  return name;
}

// Version 1.0 of the format: magic, header length, a Python dictionary padded to 64 bytes, data.
// `write_all` gets a function, which it calls with each run of the elements.
template <class T, class WriteAll>
void SaveNpy(const std::filesystem::path& path, const TensorSpec& spec, WriteAll write_all) {
  constexpr char kKind = !std::is_integral_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  constexpr int kPrefixBytes = kMagic.size() + 2;
  std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({},)}}",
                                   kKind, sizeof(T), fmt::join(spec.dimensions, ", "));
  header.resize(RoundUp(kPrefixBytes + header.size() + 1, 64) - kPrefixBytes, ' ');
  header.back() = '\n';

  std::ofstream file(path, std::ios::binary);
  file << kMagic << static_cast<char>(header.size()) << static_cast<char>(header.size() >> 8)
       << header;
  write_all([&file](std::span<const T> run) {
    file.write(reinterpret_cast<const char*>(run.data()), run.size_bytes());
  });
  if (!file.flush()) {
    throw UsageError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

void SaveNpy(const std::filesystem::path& path, const TensorView& tensor) {
  VisitElementType(tensor.spec->type, [&]<class T>(T /*element*/) {
    SaveNpy<T>(path, *tensor.spec, [&](auto write) { write(tensor.As<T>()); });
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
    if (HoldsInput(tensor.role)) SaveNpy(folder_ / (tensor.name + ".npy"), instance_.View(index));
    if (!HoldsResult(tensor.role)) continue;
    const Reference& reference = instance_.reference(index);
    SaveNpy<double>(ResultFile("reference", index), tensor, [&](auto write) {
      reference.ForEachPart(
          [&](int64_t /*first*/, const Reference& part) { write(part.values()); });
    });
    // The other rules' tolerance depends on the output.
    if (reference.rules() != Rules::kStrict) continue;
    SaveNpy<float>(ResultFile("tolerance", index), tensor, [&](auto write) {
      reference.ForEachPart(
          [&](int64_t /*first*/, const Reference& part) { write(part.tolerances()); });
    });
  }
}

void CaseDump::SaveResults(std::string_view solution) const {
  for (size_t index = 0; index < instance_.tensors().size(); ++index) {
    if (!HoldsResult(instance_.tensors()[index].role)) continue;
    SaveNpy(ResultFile(fmt::format("output-{}", solution), index), instance_.View(index));
  }
}

std::filesystem::path CaseDump::ResultFile(std::string_view kind, size_t tensor) const {
  const std::vector<TensorSpec>& tensors = instance_.tensors();
  const bool several = std::ranges::count_if(tensors, HoldsResult, &TensorSpec::role) > 1;
  return folder_ /
         WithoutSlashes(fmt::format("{}{}.npy", kind, several ? "-" + tensors[tensor].name : ""));
}

}  // namespace okk
