#include "device_model/control_cpu/source.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/files.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPathBytes = 255;

std::optional<std::string> ToUtf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

bool IsPlainPath(const fs::path& path) {
  const std::string& text = path.native();
  return path.has_filename() && path.is_relative() && text.size() <= kMaxPathBytes &&
         text == path.lexically_normal().native() && *path.begin() != ".." && text != "." &&
         std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; });
}

// Consumes blanks and then `token`, if that is what comes next.
bool SkipToken(std::string_view& text, std::string_view token) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with(token)) return false;
  text.remove_prefix(token.size());
  return true;
}

// Conditions are ignored, since another set of macros may take another branch.
std::vector<fs::path> QuotedIncludes(std::string_view text) {
  std::vector<fs::path> names;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (SkipToken(line, "#") && SkipToken(line, "include") && SkipToken(line, "\"")) {
      names.emplace_back(line.substr(0, line.find('"')));
    }
  }
  return names;
}

void AddFile(const fs::path& folder, const fs::path& name, Source& source) {
  const std::string& text = source.files[name] =
      CleanSourceText(ReadFile(folder / name, kMaxSourceBytes));
  for (const fs::path& include : QuotedIncludes(text)) {
    // As the compiler searches: beside the including file, then beside the main one.
    for (const fs::path& candidate : {name.parent_path() / include, include}) {
      const fs::path path = candidate.lexically_normal();
      std::error_code unreachable;
      if (!IsPlainPath(path) || !fs::is_regular_file(folder / path, unreachable)) continue;
      if (!source.files.contains(path) && source.files.size() <= kMaxSourceFiles) {
        AddFile(folder, path, source);
      }
      break;
    }
  }
}

}  // namespace

Source ReadSource(const fs::path& main_file) {
  Source source{main_file.filename()};
  AddFile(main_file.parent_path(), source.main, source);
  return source;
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
}

std::string CleanSourceText(std::string bytes) {
  // GBK cannot be left as it is: a character may end in a backslash, which would extend a comment.
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> decoded = ToUtf8(bytes, is_utf16 ? "UTF-16" : "UTF-8");
  if (!decoded) decoded = ToUtf8(bytes, "GB18030");
  std::string_view text = decoded ? *decoded : bytes;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string clean;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") clean += text[i] == '\r' ? '\n' : text[i];
  }
  return clean;
}

}  // namespace okk
