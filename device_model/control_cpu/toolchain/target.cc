#include "device_model/control_cpu/toolchain/target.h"

#include <sstream>

#include "base/files.h"

namespace okk {

CompileTarget Arm926Target(std::string_view sdk_folder, std::span<const CallLayout> calls) {
  CompileTarget target;
  target.sdk_folders.emplace_back("okk_api/common");
  if (!sdk_folder.empty()) target.sdk_folders.emplace_back(sdk_folder);
  std::istringstream flags(OKK_TARGET_FLAGS);
  for (std::string flag; flags >> flag;) target.flags.push_back(flag);
  for (const CallLayout& call : calls) target.calls.push_back(call.name);
  return target;
}

std::map<std::string, std::string> SdkFiles(const CompileTarget& target) {
  std::map<std::string, std::string> files;
  for (const std::string& folder : target.sdk_folders) {
    for (const auto& file : std::filesystem::directory_iterator(ResourcePath(folder))) {
      files[file.path().filename()] = ReadFile(file);
    }
  }
  return files;
}

}  // namespace okk
