#include "device_model/control_cpu/toolchain.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

fs::path FindCompiler() {
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(search_path ? search_path : "/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path compiler = fs::path(folder) / OKK_TARGET_COMPILER;
    if (access(compiler.c_str(), X_OK) != 0) continue;
    // A link to a wrapper such as ccache could not work in the jail.
    fs::path target = fs::canonical(compiler);
    if (target.filename().string().starts_with(OKK_TARGET_COMPILER)) return target;
  }
  throw UsageError(OKK_TARGET_COMPILER
                   " is not on the PATH; on Debian, install gcc-arm-none-eabi and "
                   "libnewlib-arm-none-eabi");
}

// The compiler's shared libraries and their loader lie beside this program's C library.
fs::path HostLibraryFolder() {
  Dl_info library{};
  dladdr(gnu_get_libc_version(), &library);
  return fs::canonical(library.dli_fname).parent_path();
}

Toolchain FindToolchain() {
  const fs::path compiler = FindCompiler();
  Toolchain toolchain{{compiler}, {compiler, HostLibraryFolder(), "/etc/ld.so.cache"}};
  std::istringstream flags(OKK_TARGET_FLAGS);
  for (std::string flag; flags >> flag;) toolchain.command.push_back(flag);
  // Where Debian's packages, and Arm's own releases, keep the rest.
  for (const char* part : {"arm-none-eabi", "include/newlib", "lib/arm-none-eabi",
                           "lib/gcc/arm-none-eabi", "libexec/gcc/arm-none-eabi"}) {
    toolchain.readable.push_back(compiler.parent_path().parent_path() / part);
  }
  for (const fs::path& file : fs::directory_iterator(ResourcePath("okk_api"))) {
    toolchain.api_files[file.filename()] = ReadFile(file);
  }
  return toolchain;
}

}  // namespace

const Toolchain& InstalledToolchain() {
  static const Toolchain toolchain = FindToolchain();
  return toolchain;
}

}  // namespace okk
