#include "device_model/control_cpu/source/source.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPathBytes = 255;

void CheckFile(const std::string& path, const std::string& text) {
  // gcc would load it as its own memory, so it could take the compiler over.
  if (path.ends_with(".gch") || path.find(".gch/") != path.npos) {
    throw KernelError(Verdict::kCompileError,
                      fmt::format("{}: error: precompiled headers are not accepted", path));
  }
  if (const int line = DecodeText(text).ambiguous_line) {
    throw KernelError(
        Verdict::kCompileError,
        fmt::format("{}:{}: error: the file mixes encodings, so the last byte of this "
                    "line may be a backslash or half of a GBK character; save the "
                    "file as UTF-8",
                    path, line));
  }
}

}  // namespace

bool IsPlainPath(const fs::path& path) {
  const std::string& text = path.native();
  return path.has_filename() && path.is_relative() && text.size() <= kMaxPathBytes &&
         text == path.lexically_normal().native() && *path.begin() != ".." && text != "." &&
         std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; });
}

void CheckSource(const Source& source) {
  if (source.files.size() > kMaxSourceFiles) {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("the source has more than {} files", kMaxSourceFiles));
  }
  int64_t bytes = 0;
  for (const auto& [path, text] : source.files) {
    bytes += std::ssize(text);
    const auto inside = source.files.lower_bound(path + "/");
    if (!IsPlainPath(path) ||
        (inside != source.files.end() && inside->first.starts_with(path + "/"))) {
      throw KernelError(Verdict::kCompileError,
                        fmt::format("'{}' is not the path of a file in the kernel's folder",
                                    path.substr(0, kMaxPathBytes)));
    }
  }
  if (bytes > kMaxSourceBytes) {
    throw KernelError(
        Verdict::kLimitExceeded,
        fmt::format("the source takes {} bytes; the limit is {}", bytes, kMaxSourceBytes));
  }
  if (!source.files.contains(source.main)) {
    throw KernelError(Verdict::kCompileError, "the main file is not among the source's files");
  }
  for (const auto& [path, text] : source.files) CheckFile(path, text);
}

}  // namespace okk
