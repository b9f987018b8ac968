#include "device_model/bm1684/kit/export.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/kit/build_warnings.h"
#include "device_model/bm1684/kit/without_dumps.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/control_cpu/source/flatten.h"

namespace okk::bm1684 {
namespace {

constexpr std::array<std::string_view, 3> kKitHeaders{"bm_atomic.h", "bmlib_runtime.h", "okk.h"};

std::map<std::string, std::string> HeadersThatTheKitLacks() {
  std::map<std::string, std::string> headers = SdkFiles(OkkTarget());
  std::erase_if(headers, [](const auto& file) {
    return !file.first.ends_with(".h") || std::ranges::count(kKitHeaders, file.first) > 0;
  });
  headers["okk_kernel.h"] = "#include \"okk.h\"\n";  // The kit declares those things there.
  return headers;
}

// Taking the name of the kit's template lets the file replace it.
std::string KitName(const Source& source, const Program& program) {
  std::vector<std::string> functions;
  for (const auto& [function, entry] : program.entries()) {
    if (function.ends_with("_contest") && function.find('/') == function.npos)
      functions.push_back(function);
  }
  const std::string stem = std::filesystem::path(source.main).stem();
  return fmt::format("ok_device_{}.c", functions.size() == 1 ? functions.front() : stem);
}

}  // namespace

KitFile ExportForKit(const Source& source, const std::vector<std::string>& defines,
                     const std::string& name) {
  const Program original = Compile(source, OkkTarget(), {defines});
  KitFile file{name.empty() ? KitName(source, original) : name,
               WithoutDumps(Flatten(source, defines, HeadersThatTheKitLacks()))};
  const Program joined = Compile({file.name, {{file.name, file.text}}}, OkkTarget());
  file.warnings = BuildWarnings(joined);
  if (joined.image().executable.code != original.image().executable.code) {
    file.warnings.push_back(fmt::format(
        "{} compiles to other code than {}, as it will if that uses assert, __FILE__ or __LINE__; "
        "grade it too",
        file.name, source.main));
  }
  return file;
}

}  // namespace okk::bm1684
