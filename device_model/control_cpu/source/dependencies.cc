#include "device_model/control_cpu/source/dependencies.h"

#include "base/files.h"
#include "device_model/control_cpu/toolchain/toolchain.h"
#include "device_model/host_fault.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

// A source is gathered before its problem is known, and must be whole for whichever it turns out to
// be.
CompileTarget AnyDevice() {
  CompileTarget target = Arm926Target();
  target.sdk_folders.clear();
  for (const auto& folder : std::filesystem::directory_iterator(ResourcePath("okk_api"))) {
    if (folder.is_directory()) target.sdk_folders.push_back("okk_api" / folder.path().filename());
  }
  return target;
}

}  // namespace

std::vector<std::string> ListDependencies(const Source& source,
                                          const std::vector<std::string>& defines) {
  const CompileTarget target = AnyDevice();
  ToolchainJob job{source.main, source.files, SdkFiles(target), defines, target.flags};
  job.flags.insert(job.flags.end(),
                   {"-w", "-M", "-MG", "-MT", "rule", "-MF", std::string(kProductPath)});
  try {
    CheckSource(source);
    return ParseMakeRule(RetryHostFaults([&] { return RunToolchain(job); }).product);
  } catch (const KernelError&) {
    return {};
  }
}

std::vector<std::string> ParseMakeRule(std::string_view rule) {
  std::vector<std::string> words(1);
  for (size_t i = 0; i < rule.size(); ++i) {
    const std::string_view pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      words.back() += rule[++i];
    } else if (rule[i] != ' ' && rule[i] != '\n' && pair != "\\\n") {
      words.back() += rule[i];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  words.erase(words.begin());  // The target.
  std::erase(words, "");
  return words;
}

}  // namespace okk
