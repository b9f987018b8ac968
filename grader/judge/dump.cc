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
void SaveNpy(const std::filesystem::path& path, const TensorSpec& spec,
             std::span<const std::byte> data) {
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  constexpr int kPrefixBytes = kMagic.size() + 2;
  std::string header = fmt::format("{{'descr': '<f{}', 'fortran_order': False, 'shape': ({},)}}",
                                   data.size() / spec.elements(), fmt::join(spec.dimensions, ", "));
  header.resize(RoundUp(kPrefixBytes + header.size() + 1, 64) - kPrefixBytes, ' ');
  header.back() = '\n';

  std::ofstream file(path, std::ios::binary);
  file << kMagic << static_cast<char>(header.size()) << static_cast<char>(header.size() >> 8)
       << header;
  file.write(reinterpret_cast<const char*>(data.data()), std::ssize(data));
  if (!file.flush()) {
    throw UsageError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

}  // namespace

CaseDump::CaseDump(const std::filesystem::path& root, std::string_view problem,
                   std::string_view case_name, const Instance& instance)
    : folder_(root / WithoutSlashes(fmt::format("{}-{}", problem, case_name))),
      instance_(instance) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", folder_.string(), error.message()));
}

void CaseDump::SaveInputsAndReference() const {
  const std::vector<TensorSpec>& tensors = instance_.tensors();
  for (size_t index = 1; index < tensors.size(); ++index) {
    SaveNpy(folder_ / (tensors[index].name + ".npy"), tensors[index],
            instance_.memory().Contents<std::byte>(index));
  }
  const Reference& reference = instance_.reference();
  SaveNpy(folder_ / "reference.npy", tensors.front(), std::as_bytes(reference.values()));
  if (reference.rules() != Rules::kStrict) return;  // The other tolerance depends on the output.
  SaveNpy(folder_ / "tolerance.npy", tensors.front(), std::as_bytes(reference.tolerances()));
}

void CaseDump::SaveOutput(std::string_view solution) const {
  SaveNpy(folder_ / WithoutSlashes(fmt::format("output-{}.npy", solution)),
          instance_.tensors().front(), instance_.memory().Contents<std::byte>(0));
}

}  // namespace okk
