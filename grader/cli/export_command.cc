#include <fmt/core.h>

#include <filesystem>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/bm1684/kit/export.h"
#include "device_model/control_cpu/source/read_source.h"
#include "device_model/verdict.h"
#include "grader/cli/commands.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

void Export(const std::string& source, const Arguments& arguments) {
  const std::vector<std::string> defines = arguments.Values("define");
  const fs::path output = arguments.Value("output").value_or("");
  std::error_code unreachable;  // WriteFile names the cause.
  const bool names_folder = !output.has_filename() || fs::is_directory(output, unreachable);
  const bm1684::KitFile file = bm1684::ExportForKit(ReadSource(source, defines), defines,
                                                    names_folder ? "" : output.filename());
  const std::string path = names_folder ? output / file.name : output;
  if (fs::exists(fs::symlink_status(path, unreachable))) {
    throw UsageError(
        fmt::format("{} exists already; choose another name with --output, or remove it", path));
  }
  WriteFile(path, file.text);
  for (const std::string& warning : file.warnings) {
    fmt::print(stderr, "warning: {}\n", Escape(warning));
  }
  fmt::print("Wrote {}, for the folder okkernel/device of the vendor's kit.\n", Escape(path));
}

ExitStatus RunExport(const Arguments& arguments) {
  const std::string& source = arguments.operands()[0];
  try {
    Export(source, arguments);
    return ExitStatus::kSuccess;
  } catch (const KernelError& error) {
    fmt::print(stderr, "{} cannot be exported as a BM1684 kernel:\n{}\n", Escape(source),
               EscapeLines(error.what()));
    return ExitStatus::kCaseFailed;
  }
}

}  // namespace

Command ExportCommand() {
  return {
      .name = "export",
      .operands = "FILE",
      .summary = "write a BM1684 kernel as one file for the vendor's kit",
      .description =
          "Joins a kernel, the files that it includes and the SDK's helpers into the one C file "
          "that the vendor's kit takes, and warns of what would fail there. It never overwrites a "
          "file.",
      .options = {{"output", "FILE",
                   "the file or folder to write to (default: ok_device_FUNCTION.c)"},
                  {"define", "MACRO=VALUE", "define a macro at the top of the file", true}},
      .run = RunExport,
  };
}

}  // namespace okk
