#include "device_model/control_cpu/toolchain/installation.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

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

Installation FindToolchain() {
  const fs::path compiler = FindCompiler();
  Installation toolchain{compiler, {compiler, HostLibraryFolder(), "/etc/ld.so.cache"}};
  // Where Debian's packages, and Arm's own releases, keep the rest.
  for (const char* part : {"arm-none-eabi", "include/newlib", "lib/arm-none-eabi",
                           "lib/gcc/arm-none-eabi", "libexec/gcc/arm-none-eabi"}) {
    toolchain.readable.push_back(compiler.parent_path().parent_path() / part);
  }
  return toolchain;
}

}  // namespace

const Installation& InstalledToolchain() {
  static const Installation toolchain = FindToolchain();
  return toolchain;
}

}  // namespace okk
